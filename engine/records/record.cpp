#include "engine/records/record.hpp"

#include <tuple>
#include <utility>

namespace othello::records {

bool has_standard_start(const Game& game) {
  return game.start() == Position::standard(game.start().turn);
}

Record in_standard_orientation(Record record) {
  if (record.game.start() != Position::standard(Color::white)) return record;
  const auto mirrored = [](Square square) { return Square(7 - square.column(), square.row()); };
  Game game(Position::standard(Color::black));
  for (const Square square : record.game.moves()) std::ignore = game.play(mirrored(square));
  record.game = game;
  for (MoveValue& value : record.move_values) value.square = mirrored(value.square);
  std::swap(record.names.black, record.names.white);
  std::swap(record.ratings.black, record.ratings.white);
  record.recorded_result.clear();
  if (auto& result = record.result) {
    std::swap(result->score.black, result->score.white);
    if (result->winner) result->winner = opponent(*result->winner);
  }
  return record;
}

}  // namespace othello::records
