#include "server/model/library/orientation.hpp"

#include <tuple>
#include <utility>

#include "engine/records/fields.hpp"
#include "engine/rules/symmetry.hpp"
#include "server/model/library/canonical.hpp"

namespace othello::library {
namespace {

Position image_of(Position position, unsigned way, bool swaps_colors) {
  ByColor<Bitboard>& discs = position.board.discs;
  discs = {turned(discs.black, way), turned(discs.white, way)};
  if (!swaps_colors) return position;
  std::swap(discs.black, discs.white);
  position.turn = opponent(position.turn);
  return position;
}

}  // namespace

protocol::ListedGame seen_from(const Game& line, const FiledGame& game, protocol::ListedGame listed) {
  const Game whole = game.replayed();
  const Game reached = game.replayed(discs_on(line.board()));
  const Canonical form(line.position());
  const bool swaps = Canonical(reached.position()).side() != form.side();

  // A symmetrical position leaves a choice: keep the start, and go on with the move that the explorer names.
  const auto fit = [&](unsigned way) {
    const Square next = whole.ply() > reached.ply() ? turned(whole.moves()[reached.ply()], way) : Square();
    return std::tuple(image_of(reached.position(), way, swaps).board == line.board(),
                      image_of(whole.start(), way, swaps) == line.start(),
                      form.from_form(form.to_form(next)) == next);
  };
  unsigned best = 0;
  for (unsigned way = 1; way < symmetries; ++way) {
    if (fit(way) > fit(best)) best = way;
  }

  const Position start = image_of(whole.start(), best, swaps);
  listed.first = start.turn;
  listed.position = start == Position::standard(start.turn) ? std::nullopt : std::optional(start);
  listed.moves.clear();
  for (const Square square : whole.moves()) listed.moves += turned(square, best).text();
  listed.ply = reached.ply();
  if (!swaps) return listed;
  listed.swapped = true;
  std::swap(listed.names.black, listed.names.white);
  if (listed.result)
    listed.result = records::result_by_score(listed.result->score.white, listed.result->reason);
  return listed;
}

}  // namespace othello::library
