#include "engine/records/record.hpp"

#include <utility>

#include <fmt/format.h>

namespace othello::records {

MoveTree tree_of(const Record& record) {
  MoveTree tree = record.tree;
  tree.promote(record.game.moves());
  return tree;
}

bool has_standard_start(const Game& game) {
  return game.start() == Position::standard(game.start().turn);
}

Record in_standard_orientation(Record record) {
  if (record.game.start() != Position::standard(Color::white)) return record;
  record.game = record.game.with_first(Color::black);
  for (MoveValue& value : record.move_values) value.square = value.square.mirrored();
  record.tree.mirror();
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
  const std::string round = record.round.empty() ? "" : "round " + record.round;
  for (const std::string& part : {record.event, round, record.date}) text += part.empty() ? "" : ", " + part;
  return text;
}

std::string result_sentence(const Result& result, const ByColor<int>& discs) {
  const Color ahead = result.winner.value_or(Color::black);
  const Color behind = opponent(ahead);
  const std::string winner = result.winner ? fmt::format("{} wins", title(ahead)) : "a draw";
  const std::string counted =
      fmt::format("{}{} {}-{}", winner, result.winner ? "" : ",", discs[ahead], discs[behind]);
  const std::string official = result.score == discs ? ""
                                                     : fmt::format(" (official score {}-{})",
                                                                   result.score[ahead], result.score[behind]);
  const std::string board = fmt::format(" Discs: Black {}, White {}.", discs.black, discs.white);
  switch (result.reason) {
    case Reason::board_full: return counted + ".";
    case Reason::wipeout: return fmt::format("{} by wipe-out{}.", counted, official);
    case Reason::blocked: return fmt::format("{}; neither side can move{}.", counted, official);
    case Reason::resignation: return fmt::format("{}; {} resigned.{}", winner, title(behind), board);
    case Reason::timeout: return fmt::format("{}; {} ran out of time.{}", winner, title(behind), board);
    case Reason::abandonment: return fmt::format("{}; {} left the game.{}", winner, title(behind), board);
    case Reason::agreement: return fmt::format("{} by agreement.{}", winner, board);
    case Reason::forfeit: return fmt::format("{}; {} did not begin in time.", winner, title(behind));
    case Reason::adjudication:
      return fmt::format("{}, {}-{} by the director's decision.", winner, result.score[ahead],
                         result.score[behind]);
    default: return fmt::format("{}.{}", winner, board);
  }
}

std::string ending_of(const Record& record) {
  return record.result ? result_sentence(*record.result, record.game.board().count()) : "";
}

}  // namespace othello::records
