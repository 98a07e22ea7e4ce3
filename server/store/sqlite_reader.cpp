#include "server/store/sqlite_reader.hpp"

#include <algorithm>
#include <future>
#include <limits>
#include <unordered_set>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

namespace othello::store {
namespace {

using runtime::Reply;

/// Beyond this many waiting, a read fails at once.
constexpr std::size_t longest_queue = 65'536;

std::string page_by(std::string_view index, std::string_view condition) {
  const auto side = [&](std::string_view color) {
    return fmt::format(
        "SELECT record, updated_at, code FROM games INDEXED BY {0}_as_{1} "
        "WHERE {1} = ?1 AND {2} AND (updated_at, code) < (?2, ?3)",
        index, color, condition);
  };
  return side("black") + " UNION ALL " + side("white") + " ORDER BY updated_at DESC, code DESC LIMIT ?4";
}

}  // namespace

SqliteReader::SqliteReader(SQLite::Database database, Unfolded& unfolded, Post post)
    : database_(std::move(database)),
      unfolded_(unfolded),
      by_code_(database_, "SELECT record FROM games WHERE code = ?"),
      unfinished_(
          database_,
          "SELECT record FROM games INDEXED BY unfinished_as_black WHERE black = ?1 AND phase < 3 UNION ALL "
          "SELECT record FROM games INDEXED BY unfinished_as_white WHERE white = ?1 AND phase < 3"),
      finished_(database_, page_by("finished", "phase = 3")),
      listed_(database_, page_by("listed", "phase = 3 AND listed = 1")),
      idle_(database_,
            "SELECT code FROM games WHERE phase < 3 AND phase = 0 AND updated_at < ?1 UNION ALL "
            "SELECT code FROM games WHERE phase < 3 AND phase = 1 AND updated_at < ?2"),
      review_(database_, "SELECT judgements FROM reviews WHERE game = ?"),
      post_(std::move(post)),
      thread_([this] {
        while (queue_.wait()) {
          for (const auto& job : queue_.take_all()) job();
        }
      }) {}

SqliteReader::~SqliteReader() {
  queue_.close();
  thread_.join();
}

template <class T, class Read>
void SqliteReader::answer(Reply<T> done, Read read) {
  if (queue_.size() >= longest_queue) {
    post_([done = std::move(done)] { done(std::nullopt); });
    return;
  }
  // `done` is moved back, since what it holds may only be destroyed on the event loop.
  queue_.push([this, done = std::move(done), read = std::move(read)]() mutable {
    std::optional<T> value;
    try {
      value = read();
    } catch (const std::exception& failure) {
      spdlog::error("cannot read {}: {}", database_.getFilename(), failure.what());
    }
    post_([done = std::exchange(done, nullptr), value = std::move(value)] { done(value); });
  });
}

template <class Read>
auto SqliteReader::wait_for(Read read) {
  const auto task = std::make_shared<std::packaged_task<decltype(read())()>>(std::move(read));
  auto value = task->get_future();
  queue_.push([task] { (*task)(); });
  return value.get();
}

void SqliteReader::load(const std::vector<GameCode>& codes, Reply<Games> done) {
  answer(std::move(done), [this, codes] {
    std::vector<GameRecord> found;
    for (const GameCode code : codes) {
      std::unique_lock lock(unfolded_.mutex);
      if (const GameRecord* record = unfolded_.table.find(code)) {
        found.push_back(*record);
        continue;
      }
      lock.unlock();
      Query(by_code_, code).for_each_record([&](const GameRecord& record) { found.push_back(record); });
    }
    return named(found);
  });
}

void SqliteReader::list(const runtime::GameQuery& query, Reply<Games> done) {
  answer(std::move(done), [this, query] { return named(page(query)); });
}

std::vector<GameRecord> SqliteReader::page(const runtime::GameQuery& query) {
  std::unique_lock lock(unfolded_.mutex);
  std::vector<GameRecord> records = unfolded_.table.of_player(query.player);
  lock.unlock();

  std::unordered_set<GameCode> newer;
  for (const GameRecord& record : records) newer.insert(record.code);
  const auto add = [&](const GameRecord& record) {
    if (!newer.contains(record.code)) records.push_back(record);
  };
  if (query.finished) {
    const auto before = query.before.value_or(runtime::Bookmark{game::WallTime::max(), {}});
    Query(query.listed ? listed_ : finished_, query.player, before.updated_at, before.code, query.limit)
        .for_each_record(add);
  } else {
    Query(unfinished_, query.player).for_each_record(add);
  }
  return page_of(std::move(records), query);
}

void SqliteReader::idle(const runtime::IdleQuery& query, Reply<std::vector<GameCode>> done) {
  answer(std::move(done), [this, query] {
    std::vector<GameCode> codes;
    std::unordered_set<GameCode> newer;
    std::unique_lock lock(unfolded_.mutex);
    for (const auto& [code, record] : unfolded_.table) {
      newer.insert(code);
      if (std::ssize(codes) < query.limit && is_idle(record, query)) codes.push_back(code);
    }
    lock.unlock();

    Query rows(idle_, query.waiting_before, query.playing_before);
    while (std::ssize(codes) < query.limit && rows.next()) {
      if (const GameCode code(rows.number(0)); !newer.contains(code)) codes.push_back(code);
    }
    return codes;
  });
}

SqliteReader::Games SqliteReader::ticking() {
  return wait_for([this] {
    const std::scoped_lock lock(unfolded_.mutex);
    std::vector<GameRecord> records;
    for (const auto& [code, record] : unfolded_.table) {
      if (record.has_deadline()) records.push_back(record);
    }
    SQLite::Statement rows(database_, "SELECT record FROM games WHERE phase < 3 AND phase = 2");
    Query(rows).for_each_record([&](const GameRecord& record) {
      if (unfolded_.table.find(record.code) == nullptr) records.push_back(record);
    });
    return named(records);
  });
}

void SqliteReader::load_player(const protocol::Player& claimed, Reply<runtime::StoredPlayer> done) {
  answer(std::move(done), [this, claimed] {
    runtime::StoredPlayer stored{account_of(tables_.roll, claimed)};
    for (const GameRecord& record : page({.player = claimed.id, .limit = std::numeric_limits<int>::max()})) {
      stored.unfinished.push_back(record.code);
    }
    return stored;
  });
}

void SqliteReader::consult(std::function<void(const runtime::Tables&)> work, Reply<std::monostate> done) {
  answer(std::move(done), [this, work = std::move(work)] {
    work(tables_.view());
    return std::monostate();
  });
}

bool SqliteReader::is_closed() {
  return wait_for([this] { return tables_.roll.is_closed(); });
}

SqliteReader::Games SqliteReader::named(const std::vector<GameRecord>& records) {
  Games games;
  games.reserve(records.size());
  for (const GameRecord& record : records) games.push_back(accounts::named(tables_.roll, record));
  return games;
}

void SqliteReader::load_review(const Game& game, Reply<std::vector<search::Judgement>> done) {
  answer(std::move(done), [this, game] {
    Query query(review_, review_key(game));
    return query.next() ? read_review(query.bytes(0), game.ply()) : std::vector<search::Judgement>{};
  });
}

}  // namespace othello::store
