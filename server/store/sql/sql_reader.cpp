#include "server/store/sql/sql_reader.hpp"

#include <algorithm>
#include <future>
#include <limits>
#include <unordered_set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/store/codec/record_format.hpp"

namespace othello::store {
namespace {

using runtime::Reply;

/// Beyond this many waiting, a read fails at once.
constexpr std::size_t longest_queue = 65'536;

std::vector<GameRecord> records_in(const Sql::Rows& rows) {
  std::vector<GameRecord> records;
  for (const Row& row : rows) {
    std::string_view bytes = row.bytes(0);
    records.push_back(take_record(bytes));
  }
  return records;
}

/// Those of the query's games in which the player had that colour, as far as `games` has them.
Sql::Rows rows_as(Sql& sql, Color color, const runtime::GameQuery& query) {
  if (!query.finished)
    return sql.run(
        fmt::format("SELECT record FROM games INDEXED BY unfinished_as_{0} WHERE {0} = ?1 AND phase < 3",
                    word(color)),
        query.player);
  const auto before = query.before.value_or(runtime::Bookmark{game::WallTime::max(), {}});
  return sql.run(
      fmt::format("SELECT record FROM games INDEXED BY {1}_as_{0} WHERE {0} = ?1 AND phase = 3 {2} "
                  "AND (updated_at, code) < (?2, ?3) ORDER BY updated_at DESC, code DESC LIMIT ?4",
                  word(color), query.listed ? "listed" : "finished", query.listed ? "AND listed = 1" : ""),
      query.player, before.updated_at, before.code, query.limit);
}

}  // namespace

SqlReader::SqlReader(Sql& sql, Unfolded& unfolded, Post post)
    : sql_(sql), unfolded_(unfolded), post_(std::move(post)), thread_([this] {
        while (queue_.wait()) {
          for (const auto& job : queue_.take_all()) job();
        }
      }) {}

SqlReader::~SqlReader() {
  queue_.close();
  thread_.join();
}

template <class T, class Read>
void SqlReader::answer(Reply<T> done, Read read) {
  if (queue_.size() >= longest_queue) {
    post_([done = std::move(done)] { done(std::nullopt); });
    return;
  }
  // `done` is moved back, since what it holds may only be destroyed on the event loop.
  queue_.push([this, done = std::move(done), read = std::move(read)]() mutable {
    std::optional<T> value;
    try {
      value = read();
      last_failure_.clear();
    } catch (const std::exception& failure) {
      if (std::exchange(last_failure_, failure.what()) != failure.what())
        spdlog::error("cannot read the database: {}", failure.what());
    }
    post_([done = std::exchange(done, nullptr), value = std::move(value)] { done(value); });
  });
}

template <class Read>
auto SqlReader::wait_for(Read read) {
  const auto task = std::make_shared<std::packaged_task<decltype(read())()>>(std::move(read));
  auto value = task->get_future();
  queue_.push([task] { (*task)(); });
  return value.get();
}

std::optional<GameRecord> SqlReader::find(GameCode code) {
  std::unique_lock lock(unfolded_.mutex);
  if (const GameRecord* record = unfolded_.table.find(code)) return *record;
  lock.unlock();
  const std::vector<GameRecord> records =
      records_in(sql_.run("SELECT record FROM games WHERE code = ?1", code));
  return records.empty() ? std::nullopt : std::optional(records.front());
}

void SqlReader::load(const std::vector<GameCode>& codes, Reply<Games> done) {
  answer(std::move(done), [this, codes] {
    Games found;
    for (const GameCode code : codes) {
      if (const auto record = find(code)) found.push_back(tables_.named(*record));
    }
    return found;
  });
}

void SqlReader::load_room(GameCode code, Reply<Games> done) {
  answer(std::move(done), [this, code] {
    const auto record = find(code);
    return record ? Games{tables_.with_chat(*record)} : Games();
  });
}

void SqlReader::contested(PlayerId person, Reply<std::vector<GameRecord>> done) {
  answer(std::move(done), [this, person] {
    return contested_by(person, tables_.roll,
                        [this](const runtime::GameQuery& query) { return page(query); });
  });
}

void SqlReader::list(const runtime::GameQuery& query, Reply<Games> done) {
  answer(std::move(done), [this, query] { return named(page(query)); });
}

std::vector<GameRecord> SqlReader::page(const runtime::GameQuery& query) {
  std::unique_lock lock(unfolded_.mutex);
  std::vector<GameRecord> records = unfolded_.table.of_player(query.player);
  lock.unlock();

  std::unordered_set<GameCode> newer;
  for (const GameRecord& record : records) newer.insert(record.code);
  for (const Color color : both_colors) {
    for (const GameRecord& record : records_in(rows_as(sql_, color, query))) {
      if (!newer.contains(record.code)) records.push_back(record);
    }
  }
  return page_of(std::move(records), query);
}

void SqlReader::idle(const runtime::IdleQuery& query, Reply<std::vector<GameCode>> done) {
  answer(std::move(done), [this, query] {
    std::vector<GameCode> codes;
    std::unordered_set<GameCode> newer;
    std::unique_lock lock(unfolded_.mutex);
    for (const auto& [code, record] : unfolded_.table) {
      newer.insert(code);
      if (std::ssize(codes) < query.limit && is_idle(record, query)) codes.push_back(code);
    }
    lock.unlock();

    for (const Row& row :
         sql_.run("SELECT code FROM games WHERE phase < 3 AND phase = 0 AND updated_at < ?1 UNION ALL "
                  "SELECT code FROM games WHERE phase < 3 AND phase = 1 AND updated_at < ?2 LIMIT ?3",
                  query.waiting_before, query.playing_before, query.limit + newer.size())) {
      if (const GameCode code(row.number(0)); std::ssize(codes) < query.limit && !newer.contains(code))
        codes.push_back(code);
    }
    return codes;
  });
}

SqlReader::Games SqlReader::ticking() {
  return wait_for([this] {
    const std::scoped_lock lock(unfolded_.mutex);
    Games games;
    for (const auto& [code, record] : unfolded_.table) {
      if (record.has_deadline()) games.push_back(tables_.with_chat(record));
    }
    for (const GameRecord& record :
         records_in(sql_.run("SELECT record FROM games WHERE phase < 3 AND phase = 2"))) {
      if (unfolded_.table.find(record.code) == nullptr) games.push_back(tables_.with_chat(record));
    }
    return games;
  });
}

void SqlReader::ticking_in(runtime::ShardSet shards, Reply<std::vector<GameCode>> done) {
  answer(std::move(done), [this, shards] {
    const std::scoped_lock lock(unfolded_.mutex);
    std::vector<GameCode> codes = unfolded_.table.ticking_in(shards);
    for (const Row& row : sql_.run("SELECT code FROM games WHERE phase < 3 AND phase = 2 AND (CAST(?1 AS "
                                   "BIGINT) >> CAST(code % ?2 AS INTEGER)) & 1 = 1",
                                   shards.to_ullong(), runtime::shard_count)) {
      if (const GameCode code(row.number(0)); unfolded_.table.find(code) == nullptr) codes.push_back(code);
    }
    return codes;
  });
}

void SqlReader::load_player(const protocol::Player& claimed, Reply<runtime::StoredPlayer> done) {
  answer(std::move(done), [this, claimed] {
    runtime::StoredPlayer stored{account_of(tables_.roll, claimed)};
    for (const GameRecord& record : page({.player = claimed.id, .limit = std::numeric_limits<int>::max()})) {
      stored.unfinished.push_back(record.code);
    }
    return stored;
  });
}

void SqlReader::consult(std::function<void(const runtime::Tables&)> work, Reply<std::monostate> done) {
  answer(std::move(done), [this, work = std::move(work)] {
    work(tables_.view());
    return std::monostate();
  });
}

runtime::StoredSite SqlReader::load_site() {
  return wait_for([this] { return tables_.site(); });
}

SqlReader::Games SqlReader::named(const std::vector<GameRecord>& records) const {
  Games games;
  games.reserve(records.size());
  for (const GameRecord& record : records) games.push_back(tables_.named(record));
  return games;
}

void SqlReader::load_review(const Game& game, Reply<std::vector<search::Judgement>> done) {
  answer(std::move(done), [this, game] { return tables_.review_of(game); });
}

}  // namespace othello::store
