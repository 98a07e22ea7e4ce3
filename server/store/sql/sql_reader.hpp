#pragma once

#include <thread>

#include "server/store/sql/game_table.hpp"
#include "server/store/sql/sql_tables.hpp"
#include "server/store/sql/store.hpp"
#include "server/store/sql/work_queue.hpp"

namespace othello::store {

/// Answers queries on a thread and a connection of its own, so that they never wait for a commit.
class SqlReader final : public runtime::GameReader,
                        public runtime::PlayerReader,
                        public runtime::ReviewReader {
 public:
  SqlReader(Sql& sql, Unfolded& unfolded, Post post);
  SqlReader(const SqlReader&) = delete;
  SqlReader& operator=(const SqlReader&) = delete;
  ~SqlReader() override;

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

 private:
  template <class T, class Read>
  void answer(runtime::Reply<T> done, Read read);

  std::optional<GameRecord> find(GameCode code);
  std::vector<GameRecord> page(const runtime::GameQuery& query);
  /// Blocks until `read` has run on the reader's thread, and throws what that throws.
  template <class Read>
  auto wait_for(Read read);
  Games named(const std::vector<GameRecord>& records) const;

  Sql& sql_;
  Unfolded& unfolded_;
  SqlTables tables_{sql_};
  std::string last_failure_;
  Post post_;
  WorkQueue<std::function<void()>> queue_;
  std::thread thread_;
};

}  // namespace othello::store
