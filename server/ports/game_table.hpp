#pragma once

#include <optional>
#include <vector>

#include "server/model/game/record.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// A game's place in a list, which runs from the greatest down.
struct Bookmark {
  WallTime updated_at;
  GameCode code;

  static Bookmark of(const game::GameRecord& record) { return {record.updated_at, record.code}; }
  auto operator<=>(const Bookmark&) const = default;
};

struct GameQuery {
  PlayerId player;
  /// Finished games, or else waiting and playing ones.
  bool finished = false;
  std::optional<Bookmark> before;
  int limit = 0;
  /// Of finished games, only those that a profile shows.
  bool listed = false;
  /// Everyone's public games that are being played, in place of the player's. They go by code alone, which no
  /// move changes.
  bool is_public = false;
};

/// Games, slow ones aside, that are waiting or playing, and last changed before the time given for their
/// status.
struct IdleQuery {
  WallTime waiting_before;
  WallTime playing_before;
  int limit = 0;
};

/// Records are written through `Commit::games`, and not here.
class GameTable {
 public:
  virtual ~GameTable() = default;

  virtual std::optional<game::GameRecord> find(GameCode code) const = 0;
  /// Newest first. It costs the same however many finished games the player has.
  virtual std::vector<game::GameRecord> page(const GameQuery& query) const = 0;
  /// The player's finished and aborted games, newest first.
  virtual std::vector<game::GameRecord> ended_since(PlayerId player, WallTime since, int limit) const = 0;
  /// Newest first.
  virtual std::vector<GameCode> unfinished_of(PlayerId player) const = 0;
  virtual std::vector<GameCode> idle(const IdleQuery& query) const = 0;
  /// Those that are being played with a live clock.
  virtual std::vector<GameCode> ticking_in(ShardSet shards) const = 0;

  // Slow games that have not ended.
  virtual bool has_slow() const = 0;
  /// Those whose `game::due_time` has come, the longest ago first.
  virtual std::vector<GameCode> due_in(ShardSet shards, SiteTime now, int limit) const = 0;
  /// The public ones that wait for an opponent, newest first. Only three of each maker, so that none crowds
  /// the others out.
  virtual std::vector<GameCode> open_slow(int limit) const = 0;
  virtual int count_open_slow() const = 0;
  /// Each maker's oldest on these terms from the usual start, oldest first, of bots or else of people.
  virtual std::vector<GameCode> open_slow_on(const protocol::Terms& terms, bool of_bots, int limit) const = 0;

  /// Whether `take_unfiled` would give any.
  virtual bool has_unfiled() const = 0;
  /// Up to `limit` finished games that profiles show, oldest first. It gives each game once.
  virtual std::vector<game::GameRecord> take_unfiled(int limit) = 0;

  /// Deletes up to `limit` games that ended unplayed before then, and returns how many.
  virtual int delete_unplayed(WallTime before, int limit) = 0;

  /// Those that exist, in that order.
  std::vector<game::GameRecord> find_all(const std::vector<GameCode>& codes) const {
    std::vector<game::GameRecord> records;
    for (const GameCode code : codes) {
      if (const auto record = find(code)) records.push_back(*record);
    }
    return records;
  }
};

}  // namespace othello::ports
