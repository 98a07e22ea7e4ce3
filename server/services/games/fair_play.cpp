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

using InTheWay = std::optional<GameCode>;

/// A game that it gives away, of those that the person or their bots are playing against someone else.
InTheWay given_away(const Shapes& shapes, const Tables& tables, PlayerId person) {
  std::set<std::optional<PlayerId>> own{person};
  for (const accounts::Account& bot : tables.accounts->bots_of(person)) own.insert(bot.id);
  for (const std::optional<PlayerId> player : own) {
    for (const game::GameRecord& record :
         tables.games->find_all(tables.games->unfinished_of(player.value_or(person)))) {
      if (own.contains(record.players.black) != own.contains(record.players.white) &&
          gives_away(shapes, record))
        return record.code;
    }
  }
  return std::nullopt;
}

}  // namespace

void FairPlay::vet(const Caller& caller, const Game& game, int from, Moment now,
                   const std::function<void(const Objection&, Moment)>& done) const {
  const auto conclude = [done](const Outcome<InTheWay>& found, Moment then) {
    if (!found) return done(found.error(), then);
    const InTheWay code = *found;
    done(code ? why::engine_help(code->text()) : Objection(), then);
  };
  const OnlinePlayer& player = caller.player();
  Shapes shapes = shapes_in(game, from);
  if (shapes.empty()) return conclude(InTheWay(), now);

  // A guest has no bots, so if all of their games are in memory, there is nothing to read.
  if (!player.profile.member &&
      std::ranges::all_of(player.unfinished, [this](GameCode code) { return host_.find(code) != nullptr; })) {
    const auto code = std::ranges::find_if(
        player.unfinished, [&](GameCode each) { return gives_away(shapes, *host_.find(each)); });
    return conclude(code == player.unfinished.end() ? InTheWay() : *code, now);
  }
  core_.store.read<InTheWay>(
      Lane::play, caller.acting(),
      [shapes = std::move(shapes), person = player.profile.person()](const Tables& tables) {
        return given_away(shapes, tables, person);
      },
      conclude);
}

}  // namespace othello::services
