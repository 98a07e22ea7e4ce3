#pragma once

#include <cstdint>
#include <vector>

#include "server/model/game/record.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// Games' chat. A line is stored with its speaker's id alone, so a name that is deleted is gone from it too.
class ChatTable {
 public:
  virtual ~ChatTable() = default;

  /// Oldest first, and without the speakers' names.
  virtual std::vector<game::StoredLine> lines_of(GameCode game) const = 0;
  virtual void add(GameCode game, const game::StoredLine& line) = 0;
  virtual void remove(GameCode game, std::int64_t number) = 0;
  /// The game has ended, so the lines that it has so far begin to age.
  virtual void start_ageing(GameCode game, WallTime now) = 0;
  /// Deletes up to `limit` lines that began to age before then, and returns how many.
  virtual int delete_aged(WallTime before, int limit) = 0;
};

}  // namespace othello::ports
