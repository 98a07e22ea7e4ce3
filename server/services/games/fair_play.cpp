#include "server/services/games/fair_play.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "engine/rules/symmetry.hpp"
#include "server/services/games/game_host.hpp"

namespace othello::services {
namespace {

using Shapes = FairPlay::Shapes;

constexpr int fewest_discs_in_a_game = 16;

Shapes shapes_in(const Game& game, int from, int fewest_discs) {
  Shapes shapes;
  for (int ply = from; ply <= game.ply(); ++ply) {
    const auto [black, white] = game.at_ply(ply).board().discs;
    if (std::popcount(black | white) < fewest_discs) continue;
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry)
      shapes.boards.insert(std::minmax({turned(black, symmetry), turned(white, symmetry)}));
  }
  return shapes;
}

/// A best line, or a game of the library, may lead from an earlier position through the present one.
Shapes shapes_of(const Position& position) {
  constexpr int fewest_discs = 6;
  constexpr int plies_back = 4;
  return {shapes_in(Game(position), 0, fewest_discs).boards, plies_back};
}

bool gives_away(const Shapes& shapes, const game::GameRecord& record) {
  if (record.status != protocol::Status::playing || record.computer()) return false;
  const auto is_among = [&](const Board& board) {
    return shapes.boards.contains(std::minmax({board.discs.black, board.discs.white}));
  };
  const Position& live = record.game.position();
  for (const Square square : live.legal_moves()) {
    if (is_among(live.after(square, live.flips(square)).board)) return true;
  }
  for (int ply = std::max(record.game.ply() - shapes.plies_back, 0); ply < record.game.ply(); ++ply) {
    if (is_among(record.game.at_ply(ply).board())) return true;
  }
  return is_among(live.board);
}

using InTheWay = std::optional<GameCode>;

/// Those that the person behind the player, or their bots, are playing against someone else.
std::vector<game::GameRecord> games_against_others(const Tables& tables, PlayerId player) {
  const auto account = tables.accounts->find(player);
  const PlayerId person = account ? account->profile().person() : player;
  std::set<std::optional<PlayerId>> own{person};
  for (const accounts::Account& bot : tables.accounts->bots_of(person)) own.insert(bot.id);
  std::vector<game::GameRecord> records;
  for (const std::optional<PlayerId> each : own) {
    std::ranges::copy_if(tables.games->find_all(tables.games->unfinished_of(each.value_or(person))),
                         std::back_inserter(records), [&own](const game::GameRecord& record) {
                           return own.contains(record.players.black) != own.contains(record.players.white);
                         });
  }
  return records;
}

InTheWay given_away(const Shapes& shapes, const std::vector<game::GameRecord>& records) {
  const auto found = std::ranges::find_if(
      records, [&](const game::GameRecord& record) { return gives_away(shapes, record); });
  return found == records.end() ? InTheWay() : found->code;
}

Objection objection_to(InTheWay code) {
  return code ? why::engine_help(code->text()) : Objection();
}

}  // namespace

void FairPlay::vet(const Caller& caller, const Game& game, int from, Moment now, const Verdict& done) const {
  vet_shapes(caller, shapes_in(game, from, fewest_discs_in_a_game), now, done);
}

void FairPlay::vet(const Caller& caller, const Position& position, Moment now, const Verdict& done) const {
  vet_shapes(caller, shapes_of(position), now, done);
}

void FairPlay::vet(const Requester& requester, PlayerId player, const Position& position,
                   const Verdict& done) const {
  look_up(requester, player, shapes_of(position), done);
}

EngineGuard::ScreenMaker FairPlay::screens() const {
  return [](const Tables& tables, PlayerId player) -> Screen {
    return [records = games_against_others(tables, player)](const Game& game) {
      return records.empty() ? Objection()
                             : objection_to(given_away(shapes_in(game, 0, fewest_discs_in_a_game), records));
    };
  };
}

void FairPlay::vet_shapes(const Caller& caller, Shapes shapes, Moment now, const Verdict& done) const {
  if (shapes.boards.empty()) return done(std::nullopt, now);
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
        return given_away(shapes, games_against_others(tables, player));
      },
      [done](const Outcome<InTheWay>& found, Moment now) {
        done(found ? objection_to(*found) : found.error(), now);
      });
}

}  // namespace othello::services
