// The JSON of other programs.

#include "engine/records/json_fields.hpp"
#include "engine/records/moves.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

void play_all(Replay& replay, const std::string& moves) {
  const MoveText text = scan_moves(moves);
  for (const WrittenMove& move : text.moves) replay.play(move);
  if (!text.rest.empty()) throw replay.not_a_move(text.rest);
}

/// A status such as LOSE:RESIGN is about the side that is on turn.
std::optional<Result> quest_result(std::string_view status, Color turn) {
  const std::string_view outcome = take_until(status, ':');
  Reason reason = status == "RESIGN" ? Reason::resignation : Reason::other;
  if (status.starts_with("TIME")) reason = Reason::timeout;
  if (status == "DISCONNECT") reason = Reason::abandonment;
  if (outcome == "DRAW") return Result::declared(std::nullopt, reason);
  if (outcome != "LOSE" && outcome != "WIN") return std::nullopt;
  return Result::declared(outcome == "WIN" ? turn : opponent(turn), reason);
}

Record read_quest(const nlohmann::json& json, Notes& notes) {
  Replay replay(Position::standard(Color::black));
  const auto& position = field(json, "position");
  // Text, or a list of squares: the opening that was drawn.
  for (const auto& moves : field(position, "startPos")) play_all(replay, text_of(moves));
  Record record{.opening_plies = replay.game().ply()};
  std::string status;
  bool has_passed = false;
  for (const auto& entry : field(position, "moves")) {
    const std::string move = text_of(field(entry, "m"));
    if (!move.empty()) has_passed = move == "-";
    play_all(replay, move == "-" ? "pass" : move);
    if (entry.contains("s")) status = text_of(field(entry, "s"));
  }
  Facts facts{{Fact::date, text_of(field(json, "created"))}};
  if (const auto& players = field(json, "players"); players.is_array() && players.size() == 2) {
    facts[Fact::black] = text_of(field(players[0], "name"));
    facts[Fact::white] = text_of(field(players[1], "name"));
    facts[Fact::black_rating] = field(players[0], "oldR").dump();
    facts[Fact::white_rating] = field(players[1], "oldR").dump();
  }
  const Game& game = replay.game();
  describe(record, game, facts, notes);
  record.recorded_result = status;
  conclude(record, game,
           quest_result(status, has_passed ? game.turn() : game.passed().value_or(game.turn())));
  return record;
}

/// Egaroucid counts the squares from h8.
Square egaroucid_square(int bit) {
  return Square(Square::count - 1 - bit);
}

Position egaroucid_position(const nlohmann::json& entry) {
  Position position{.turn = whole(field(entry, "player"), 0, 1) == 0 ? Color::black : Color::white};
  for (const Color color : both_colors) {
    const auto& bits = field(entry, color == position.turn ? "board_player" : "board_opponent");
    if (!bits.is_number_integer()) throw Broken{cause::egaroucid_bad_board()};
    for (const Square bit : Squares{bits.get<Bitboard>()})
      position.board.discs[color] |= egaroucid_square(bit.index()).bit();
  }
  if ((position.board.discs.black & position.board.discs.white) != 0)
    throw Broken{cause::egaroucid_overlap()};
  return position;
}

/// Its positions are keyed by their number of discs, each with the move that led there.
std::optional<Record> read_egaroucid(const nlohmann::json& json, Notes& notes) {
  std::optional<Replay> replay;
  for (int discs = 0; discs <= Square::count; ++discs) {
    const auto& entry = field(json, std::to_string(discs));
    if (!entry.contains("board_player")) continue;
    const Position position = egaroucid_position(entry);
    if (!replay) {
      replay.emplace(position);
      continue;
    }
    replay->play({egaroucid_square(whole(field(entry, "policy"), 0, Square::count - 1))});
    if (replay->game().board() != position.board)
      throw Broken{cause::board_does_not_follow(discs), replay->game().ply()};
  }
  if (!replay) return std::nullopt;
  Facts facts{{Fact::black, text_of(field(json, "black_player"))},
              {Fact::white, text_of(field(json, "white_player"))},
              {Fact::date, text_of(field(json, "date"))}};
  if (const auto& discs = field(json, "black_discs"); discs.is_number_unsigned())
    facts[Fact::result] = discs.dump() + "-" + field(json, "white_discs").dump();
  Record record;
  describe(record, replay->game(), facts, notes);
  return record;
}

}  // namespace

std::optional<Record> read_saved_game(const nlohmann::json& json, Notes& notes) {
  if (field(field(json, "position"), "moves").is_array()) return read_quest(json, notes);
  return json.contains("moves") ? std::nullopt : read_egaroucid(json, notes);
}

}  // namespace othello::records
