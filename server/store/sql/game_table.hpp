#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/ports/store.hpp"

namespace othello::store {

using game::GameCode;
using game::GameRecord;
using game::PlayerId;

/// Records in memory, by code and by player.
class GameTable {
 public:
  void put(const GameRecord& record);
  void erase(GameCode code);

  /// Null if absent; valid until that record changes.
  const GameRecord* find(GameCode code) const;
  std::vector<GameRecord> of_player(PlayerId player) const;
  std::vector<GameCode> ticking_in(runtime::ShardSet shards) const;
  auto begin() const { return records_.begin(); }
  auto end() const { return records_.end(); }

 private:
  std::unordered_map<GameCode, GameRecord> records_;
  std::set<std::pair<PlayerId, GameCode>> seats_;
};

/// The newest record of each game that is in SQLite's journal and may not be in `games` yet. Readers look
/// here first and in `games` second, so a fold in between hides nothing. Only the writer changes it.
struct Unfolded {
  std::mutex mutex;
  GameTable table;
};

/// The answer to `query`, given at least those of the player's games that belong in it.
std::vector<GameRecord> page_of(std::vector<GameRecord> records, const runtime::GameQuery& query);

/// The answer to `GameReader::contested`, given a way to answer queries.
std::vector<GameRecord> contested_by(
    PlayerId person, const accounts::AccountTable& roll,
    const std::function<std::vector<GameRecord>(const runtime::GameQuery&)>& page);

bool is_idle(const GameRecord& record, const runtime::IdleQuery& query);

}  // namespace othello::store
