#pragma once

#include <optional>
#include <vector>

#include "engine/search/review.hpp"
#include "server/ports/tables.hpp"

namespace othello::services {

/// The last games that a player has played to a result, newest first.
inline std::vector<game::GameRecord> played_by(const ports::Tables& tables, protocol::PlayerId player,
                                               int limit) {
  std::vector<game::GameRecord> records =
      tables.games->page({.player = player, .finished = true, .limit = limit});
  std::erase_if(records,
                [](const game::GameRecord& record) { return !record.result || !record.both_have_moved(); });
  return records;
}

/// The moves that the player chose in that game; nothing if it has neither a review nor a draft of one.
inline std::optional<std::vector<search::Turn>> judged_moves(const ports::Tables& tables,
                                                             const game::GameRecord& record,
                                                             protocol::PlayerId player) {
  const auto review = tables.reviews->find(record.game);
  if (!review) return std::nullopt;
  std::vector<search::Turn> turns = turns_of(record.game, review->judgements,
                                             search::Circumstances::of(record.opening_plies, record.result));
  std::erase_if(
      turns, [&](const search::Turn& turn) { return turn.is_drawn || record.players[turn.color] != player; });
  return turns;
}

}  // namespace othello::services
