#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "server/store/sql/game_table.hpp"
#include "server/store/sql/store.hpp"

namespace othello::store {

/// Keeps everything until the process ends: for throwaway servers, the simulator, and as the benchmark's
/// zero.
class MemoryStore final : public Store,
                          runtime::Writer,
                          runtime::GameReader,
                          runtime::PlayerReader,
                          runtime::ReviewReader {
 public:
  MemoryStore(Post post, const accounts::SiteKey& key);
  MemoryStore(const MemoryStore&) = delete;
  MemoryStore& operator=(const MemoryStore&) = delete;
  ~MemoryStore() override;

  runtime::Stores stores() override { return {*this, *this, *this, *this}; }
  const accounts::SiteKey& site_key() const override { return key_; }
  const GameTable& games() const { return games_; }

 private:
  void commit(runtime::Commit commit, std::function<void(runtime::Committed)> done) override;
  void probe(std::function<void(bool)> done) override;
  void load(const std::vector<GameCode>& codes, runtime::Reply<Games> done) override;
  void load_room(GameCode code, runtime::Reply<Games> done) override;
  void contested(PlayerId person, runtime::Reply<std::vector<GameRecord>> done) override;
  void list(const runtime::GameQuery& query, runtime::Reply<Games> done) override;
  void idle(const runtime::IdleQuery& query, runtime::Reply<std::vector<GameCode>> done) override;
  Games ticking() override;
  void ticking_in(runtime::ShardSet shards, runtime::Reply<std::vector<GameCode>> done) override;
  void load_player(const protocol::Player& claimed, runtime::Reply<runtime::StoredPlayer> done) override;
  void consult(std::function<void(const runtime::Tables&)> work,
               runtime::Reply<std::monostate> done) override;
  runtime::StoredSite load_site() override;
  void load_review(const Game& game, runtime::Reply<std::vector<search::Judgement>> done) override;

  struct Database;

  template <class Done, class Value>
  void answer(Done done, Value value) {
    post_([done = std::move(done), value = std::move(value)] { done(value); });
  }

  Post post_;
  accounts::SiteKey key_;
  GameTable games_;
  /// All that is not a game is in an SQLite database that has no file.
  std::unique_ptr<Database> sqlite_;
};

}  // namespace othello::store
