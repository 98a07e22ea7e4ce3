#include "server/store/memory_store.hpp"

#include <algorithm>
#include <limits>

#include "server/store/record_format.hpp"

namespace othello::store {

using runtime::Committed;
using runtime::Reply;

void MemoryStore::commit(runtime::Commit commit, std::function<void(Committed)> done) {
  const auto is_taken = [this](const GameRecord& record) {
    return record.revision == 1 && games_.find(record.code) != nullptr;
  };
  if (std::ranges::any_of(commit.games, is_taken)) {
    answer(std::move(done), Committed::code_taken);
    return;
  }
  for (const GameRecord& record : commit.games) games_.put(record);
  for (const auto& [id, name] : commit.newcomers) names_.try_emplace(id, name);
  for (const auto& [game, judgements] : commit.reviews) reviews_.try_emplace(review_key(game), judgements);
  if (commit.renamed) names_[commit.renamed->id] = commit.renamed->name;
  answer(std::move(done), Committed::stored);
}

void MemoryStore::probe(std::function<void(bool)> done) {
  answer(std::move(done), true);
}

game::NamedRecord MemoryStore::named(const GameRecord& record) const {
  game::NamedRecord game{record, {}};
  for (const Color color : both_colors) {
    const auto player = record.players[color];
    if (player && names_.contains(*player)) game.names[color] = names_.at(*player);
  }
  return game;
}

void MemoryStore::load(GameCode code, Reply<Games> done) {
  const GameRecord* record = games_.find(code);
  answer(std::move(done), record != nullptr ? Games{named(*record)} : Games{});
}

void MemoryStore::list(const runtime::GameQuery& query, Reply<Games> done) {
  Games page;
  for (const GameRecord& record : page_of(games_.of_player(query.player), query))
    page.push_back(named(record));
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
    if (record.is_ticking()) found.push_back(named(record));
  }
  return found;
}

void MemoryStore::load_player(PlayerId player, Reply<runtime::StoredPlayer> done) {
  runtime::StoredPlayer stored;
  if (names_.contains(player)) stored.name = names_.at(player);
  const runtime::GameQuery all{.player = player, .limit = std::numeric_limits<int>::max()};
  for (const GameRecord& record : page_of(games_.of_player(player), all))
    stored.unfinished.push_back(record.code);
  answer(std::move(done), std::move(stored));
}

void MemoryStore::load_review(const Game& game, Reply<std::vector<search::Judgement>> done) {
  const auto found = reviews_.find(review_key(game));
  answer(std::move(done), found != reviews_.end() ? found->second : std::vector<search::Judgement>{});
}

}  // namespace othello::store
