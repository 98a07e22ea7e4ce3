#include "engine/records/record.hpp"

#include <utility>

#include <fmt/format.h>

namespace othello::records {

bool has_standard_start(const Game& game) {
  return game.start() == Position::standard(game.start().turn);
}

Record in_standard_orientation(Record record) {
  if (record.game.start() != Position::standard(Color::white)) return record;
  record.game = record.game.with_first(Color::black);
  for (MoveValue& value : record.move_values) value.square = value.square.mirrored();
  std::swap(record.names.black, record.names.white);
  std::swap(record.ratings.black, record.ratings.white);
  record.recorded_result.clear();
  if (auto& result = record.result) {
    std::swap(result->score.black, result->score.white);
    if (result->winner) result->winner = opponent(*result->winner);
  }
  return record;
}

std::string heading_of(const Record& record) {
  const auto side = [&](Color color) {
    const std::string& name = record.names[color];
    return name.empty() ? std::string(title(color)) : fmt::format("{} ({})", name, title(color));
  };
  std::string text = side(Color::black) + " v " + side(Color::white);
  for (const std::string& part : {record.event, record.date}) text += part.empty() ? "" : ", " + part;
  return text;
}

}  // namespace othello::records
