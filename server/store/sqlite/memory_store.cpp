#include "server/store/sqlite/memory_store.hpp"

#include <algorithm>
#include <limits>

#include "server/store/sql/schema.hpp"
#include "server/store/sql/sql_tables.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"

namespace othello::store {

using runtime::Committed;
using runtime::Reply;

struct MemoryStore::Database {
  SQLite::Database database{":memory:", SQLite::OPEN_READWRITE};
  SqliteSql sql{database};
  SqlTables tables{sql};
};

MemoryStore::MemoryStore(Post post, const accounts::SiteKey& key)
    : post_(std::move(post)), key_(key), sqlite_(std::make_unique<Database>()) {
  for (const char* step : migrations()) sqlite_->database.exec(step);
}

MemoryStore::~MemoryStore() = default;

void MemoryStore::commit(runtime::Commit commit, std::function<void(Committed)> done) {
  const auto is_taken = [this](const GameRecord& record) {
    return record.revision == 1 && games_.find(record.code) != nullptr;
  };
  if (std::ranges::any_of(commit.games, is_taken) || sqlite_->tables.is_taken(commit)) {
    answer(std::move(done), Committed::code_taken);
    return;
  }
  for (const GameRecord& record : commit.games) games_.put(record);
  sqlite_->tables.apply(commit);
  answer(std::move(done), Committed::stored);
}

void MemoryStore::probe(std::function<void(bool)> done) {
  answer(std::move(done), true);
}

void MemoryStore::load(const std::vector<GameCode>& codes, Reply<Games> done) {
  Games found;
  for (const GameCode code : codes) {
    if (const GameRecord* record = games_.find(code)) found.push_back(sqlite_->tables.named(*record));
  }
  answer(std::move(done), std::move(found));
}

void MemoryStore::load_room(GameCode code, Reply<Games> done) {
  const GameRecord* record = games_.find(code);
  answer(std::move(done), record != nullptr ? Games{sqlite_->tables.with_chat(*record)} : Games());
}

void MemoryStore::contested(PlayerId person, Reply<std::vector<GameRecord>> done) {
  answer(std::move(done), contested_by(person, sqlite_->tables.roll, [this](const runtime::GameQuery& query) {
           return page_of(games_.of_player(query.player), query);
         }));
}

void MemoryStore::list(const runtime::GameQuery& query, Reply<Games> done) {
  Games page;
  for (const GameRecord& record : page_of(games_.of_player(query.player), query))
    page.push_back(sqlite_->tables.named(record));
  answer(std::move(done), std::move(page));
}

void MemoryStore::idle(const runtime::IdleQuery& query, Reply<std::vector<GameCode>> done) {
  std::vector<GameCode> codes;
  for (const auto& [code, record] : games_) {
    if (std::ssize(codes) < query.limit && is_idle(record, query)) codes.push_back(code);
  }
  answer(std::move(done), std::move(codes));
}

MemoryStore::Games MemoryStore::ticking() {
  Games found;
  for (const auto& [code, record] : games_) {
    if (record.has_deadline()) found.push_back(sqlite_->tables.with_chat(record));
  }
  return found;
}

void MemoryStore::consult(std::function<void(const runtime::Tables&)> work, Reply<std::monostate> done) {
  work(sqlite_->tables.view());
  answer(std::move(done), std::monostate());
}

void MemoryStore::ticking_in(runtime::ShardSet shards, Reply<std::vector<GameCode>> done) {
  answer(std::move(done), games_.ticking_in(shards));
}

runtime::StoredSite MemoryStore::load_site() {
  return sqlite_->tables.site();
}

void MemoryStore::load_player(const protocol::Player& claimed, Reply<runtime::StoredPlayer> done) {
  const PlayerId player = claimed.id;
  runtime::StoredPlayer stored{account_of(sqlite_->tables.roll, claimed)};
  const runtime::GameQuery all{.player = player, .limit = std::numeric_limits<int>::max()};
  for (const GameRecord& record : page_of(games_.of_player(player), all))
    stored.unfinished.push_back(record.code);
  answer(std::move(done), std::move(stored));
}

void MemoryStore::load_review(const Game& game, Reply<std::vector<search::Judgement>> done) {
  answer(std::move(done), sqlite_->tables.review_of(game));
}

}  // namespace othello::store
