#include "server/services/games/fair_play.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>
#include <vector>

#include "engine/rules/symmetry.hpp"

namespace othello::runtime {
namespace {

/// Boards with the colours' discs in order of value, so that it does not matter which is which.
using Shapes = std::set<std::pair<Bitboard, Bitboard>>;

/// Early positions are left out, since so many games share them.
Shapes shapes_in(const Game& game, int from) {
  constexpr int fewest_discs = 16;
  Shapes shapes;
  for (int ply = from; ply <= game.ply(); ++ply) {
    const auto [black, white] = game.at_ply(ply).board().discs;
    if (std::popcount(black | white) < fewest_discs) continue;
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry)
      shapes.insert(std::minmax({turned(black, symmetry), turned(white, symmetry)}));
  }
  return shapes;
}

bool gives_away(const Shapes& shapes, const game::GameRecord& record) {
  const auto is_among = [&](const Board& board) {
    return shapes.contains(std::minmax({board.discs.black, board.discs.white}));
  };
  const Position& live = record.game.position();
  for (const Square square : live.legal_moves()) {
    if (is_among(live.after(square, live.flips(square)).board)) return true;
  }
  return is_among(live.board);
}

}  // namespace

void FairPlay::vet(const OnlinePlayer& player, const Game& game, int from, Moment now,
                   const Verdict& done) const {
  Shapes shapes = shapes_in(game, from);
  const auto is_in_memory = [this](GameCode code) { return with_.find(code) != nullptr; };
  // A guest has no bots.
  if (shapes.empty() || (!player.profile.member && std::ranges::all_of(player.unfinished, is_in_memory))) {
    const auto is_given_away = [&](GameCode code) {
      const game::GameRecord& record = *with_.find(code);
      return record.status == protocol::Status::playing && !record.computer() && gives_away(shapes, record);
    };
    const bool helps = !shapes.empty() && std::ranges::any_of(player.unfinished, is_given_away);
    done(helps ? std::optional(why::engine_help()) : std::nullopt, now);
    return;
  }
  with_.games.contested(player.profile.person(), [this, shapes = std::move(shapes),
                                                  done](const auto& records) {
    const Moment then = with_.watchdog.now();
    const auto is_given_away = [&](const game::GameRecord& record) { return gives_away(shapes, record); };
    if (!records) {
      done(unavailable(), then);
    } else {
      done(std::ranges::any_of(*records, is_given_away) ? std::optional(why::engine_help()) : std::nullopt,
           then);
    }
  });
}

}  // namespace othello::runtime
