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

using Shapes = FairPlay::Shapes;

constexpr int fewest_discs_in_a_game = 16;
constexpr int fewest_discs_alone = 6;

Shapes shapes_in(const Game& game, int from, int fewest_discs) {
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

Objection objection_to(InTheWay code) {
  return code ? why::engine_help(code->text()) : Objection();
}

}  // namespace

void FairPlay::vet(const Caller& caller, const Game& game, int from, Moment now, const Verdict& done) const {
  vet_shapes(caller, shapes_in(game, from, fewest_discs_in_a_game), now, done);
}

void FairPlay::vet(const Caller& caller, const Position& position, Moment now, const Verdict& done) const {
  vet_shapes(caller, shapes_in(Game(position), 0, fewest_discs_alone), now, done);
}

void FairPlay::vet(const Requester& requester, PlayerId player, const Position& position,
                   const Verdict& done) const {
  look_up(requester, player, shapes_in(Game(position), 0, fewest_discs_alone), done);
}

void FairPlay::vet_shapes(const Caller& caller, Shapes shapes, Moment now, const Verdict& done) const {
  if (shapes.empty()) return done(std::nullopt, now);
  const OnlinePlayer& player = caller.player();
  // A guest has no bots, so if all of their games are in memory, there is nothing to read.
  if (!player.profile.member &&
      std::ranges::all_of(player.unfinished, [this](GameCode code) { return host_.find(code) != nullptr; })) {
    const auto code = std::ranges::find_if(
        player.unfinished, [&](GameCode each) { return gives_away(shapes, *host_.find(each)); });
    return done(objection_to(code == player.unfinished.end() ? InTheWay() : *code), now);
  }
  look_up(caller.acting(), player.profile.id, std::move(shapes), done);
}

void FairPlay::look_up(const Requester& requester, PlayerId player, Shapes shapes,
                       const Verdict& done) const {
  core_.store.read<InTheWay>(
      Lane::play, requester,
      [shapes = std::move(shapes), player](const Tables& tables) {
        const auto account = tables.accounts->find(player);
        return given_away(shapes, tables, account ? account->profile().person() : player);
      },
      [done](const Outcome<InTheWay>& found, Moment now) {
        done(found ? objection_to(*found) : found.error(), now);
      });
}

}  // namespace othello::services
