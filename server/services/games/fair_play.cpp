#include "server/services/games/fair_play.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>
#include <vector>

#include "engine/rules/symmetry.hpp"
#include "server/services/games/game_host.hpp"

namespace othello::services {
namespace {

/// Boards as their two bitboards, the smaller number first, so that it does not matter which colour is which.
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
  if (record.status != protocol::Status::playing || record.computer()) return false;
  const auto is_among = [&](const Board& board) {
    return shapes.contains(std::minmax({board.discs.black, board.discs.white}));
  };
  const Position& live = record.game.position();
  for (const Square square : live.legal_moves()) {
    if (is_among(live.after(square, live.flips(square)).board)) return true;
  }
  return is_among(live.board);
}

/// Whether it gives away a game that the person or their bots are playing against someone else.
bool gives_away_any(const Shapes& shapes, const Tables& tables, PlayerId person) {
  std::set<std::optional<PlayerId>> own{person};
  for (const accounts::Account& bot : tables.accounts->bots_of(person)) own.insert(bot.id);
  const auto is_given_away = [&](const game::GameRecord& record) {
    return own.contains(record.players.black) != own.contains(record.players.white) &&
           gives_away(shapes, record);
  };
  return std::ranges::any_of(own, [&](std::optional<PlayerId> player) {
    return std::ranges::any_of(tables.games->find_all(tables.games->unfinished_of(player.value_or(person))),
                               is_given_away);
  });
}

}  // namespace

void FairPlay::vet(const Caller& caller, const Game& game, int from, Moment now,
                   const std::function<void(const Objection&, Moment)>& done) const {
  const auto conclude = [done](const Outcome<bool>& helps, Moment then) {
    if (!helps) return done(helps.error(), then);
    done(*helps ? why::engine_help() : Objection(), then);
  };
  const OnlinePlayer& player = caller.player();
  Shapes shapes = shapes_in(game, from);
  if (shapes.empty()) return conclude(false, now);

  // A guest has no bots, so if all of their games are in memory, there is nothing to read.
  if (!player.profile.member &&
      std::ranges::all_of(player.unfinished, [this](GameCode code) { return host_.find(code) != nullptr; }))
    return conclude(std::ranges::any_of(player.unfinished,
                                        [&](GameCode code) { return gives_away(shapes, *host_.find(code)); }),
                    now);
  core_.store.read<bool>(
      Lane::play, caller.acting(),
      [shapes = std::move(shapes), person = player.profile.person()](const Tables& tables) {
        return gives_away_any(shapes, tables, person);
      },
      conclude);
}

}  // namespace othello::services
