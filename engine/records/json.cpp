#include <nlohmann/json.hpp>

#include "engine/records/board_text.hpp"
#include "engine/records/dates.hpp"
#include "engine/records/draft.hpp"
#include "engine/records/formats.hpp"
#include "engine/records/json_fields.hpp"
#include "engine/records/openings.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

using Json = nlohmann::ordered_json;

/// The text of the object that comes next, which may be one of an array's and may span lines.
std::string take_object(Source& source) {
  source.skip(source.peek(256).find('{'));
  std::string text;
  int depth = 0;
  bool is_in_string = false;
  bool is_escaped = false;
  do {
    // A line that starts with a brace starts the next object, so one cut-off line spoils no other.
    const std::string_view next = source.peek(2);
    if (next.empty() || next.starts_with("\n{")) throw Broken{cause::json_cut_off()};
    const char letter = next[0];
    source.skip(1);
    text += letter;
    if (letter == '"' && !is_escaped) is_in_string = !is_in_string;
    is_escaped = is_in_string && !is_escaped && letter == '\\';
    if (!is_in_string && (letter == '{' || letter == '[')) ++depth;
    if (!is_in_string && (letter == '}' || letter == ']')) --depth;
    if (depth > deepest_nesting || text.size() > longest_record) {
      source.skip_line();
      throw depth > deepest_nesting ? Broken::too_deep() : Broken::too_long();
    }
  } while (depth > 0);
  if (source.peek(1).find_first_of(",]") == 0) source.skip(1);
  return text;
}

Millis millis(const nlohmann::json& value) {
  return Millis(whole<Millis::rep>(value, 0, 1'000'000'000'000));
}

Game read_game(const nlohmann::json& json, int line, Notes& notes) {
  if (!json.contains("moves") && !field(json, "position").is_string())
    throw Broken{cause::json_without_moves()};
  Draft draft(line, notes);
  // Each is text, or a list of rows or of moves.
  const auto joined = [&](const char* name) {
    std::string text;
    for (const auto& part : field(json, name)) text += plain_text(part.get_ref<const std::string&>()) + " ";
    return text;
  };
  const std::string position = joined("position");
  const std::string moves = joined("moves");
  auto first = from_word<Color>(text_of(field(json, "first")));
  if (!first && trimmed(moves).empty()) first = side_in(text_of(field(json, "turn")));
  if (first) draft.learn({{Fact::side, std::string(word(*first))}});
  if (trimmed(position).empty()) {
    if (first) draft.set_up(Position::standard(*first).board, first);
  } else if (!draft.read_board(position)) {
    throw Broken{cause::json_bad_position()};
  }
  const MoveText text = scan_moves(moves);
  draft.play({.text = text, .slip = text.rest}, line);
  const Game game = draft.finish().game;
  const auto& board = field(json, "board");
  if (board.is_string() && board != game.board().text() && board != game.start().board.text())
    notes.add(line, cause::unused_json_board());
  return game;
}

Record record_of(const nlohmann::json& json, const Game& game) {
  const auto& round = field(json, "round");
  Record record{.event = text_of(field(json, "event")),
                .round = round.is_number() ? round.dump() : text_of(round),
                .site = text_of(field(json, "site")),
                .recorded_result = text_of(field(json, "recorded_result"))};
  for (const Color color : both_colors) {
    const std::string side(word(color));
    record.names[color] = text_of(field(json, side));
    if (const auto& rating = field(field(json, "ratings"), side); rating.is_number())
      record.ratings[color] = number_in<double>(rating.dump());
  }
  read_date(record, text_of(field(json, "date")));
  read_utc_time(record, text_of(field(json, "utc_time")));
  if (const auto& clock = field(json, "clock"); !clock.is_null())
    record.clock = {millis(field(clock, "initial_ms")), millis(field(clock, "increment_ms"))};
  for (const auto& left : field(json, "time_left_ms")) record.time_left.push_back(millis(left));
  for (const auto& value : field(json, "move_values")) {
    if (const auto square = Square::parse(text_of(field(value, "square"))))
      record.move_values.push_back({*square, whole(field(value, "discs"), -Square::count, Square::count)});
  }
  if (const auto& plies = field(json, "opening_plies"); !plies.is_null())
    record.opening_plies = whole(plies, 0, Game::max_plies);

  std::optional<Result> stated;
  if (const auto& result = field(json, "result"); result.is_string()) {
    record.recorded_result = text_of(result);
    stated = read_score(record.recorded_result);
  } else if (!result.is_null()) {
    stated = result_by_score(whole(field(field(result, "score"), "black"), 0, Square::count),
                             from_word<Reason>(text_of(field(result, "reason"))).value_or(Reason::other));
  }
  conclude(record, game, stated);
  return record;
}

MoveTree read_annotations(const nlohmann::json& json, const Game& game, Annotations annotations) {
  const auto line_of = [&](const nlohmann::json& moves) {
    const std::string plain = plain_text(moves.get_ref<const std::string&>());
    const MoveText text = scan_moves(plain);
    Replay replay(game.start());
    try {
      for (const WrittenMove& move : text.moves) replay.play(move);
      if (!text.rest.empty()) throw replay.not_a_move(text.rest);
    } catch (const Broken& fault) {
      annotations.note_fault(fault);
    }
    return replay.game();
  };
  for (const auto& moves : field(json, "variations")) annotations.add_line(line_of(moves));
  if (const auto& comments = field(json, "comments"); comments.is_object()) {
    for (const auto& [moves, text] : comments.items())
      annotations.add_comment(line_of(moves), text.get_ref<const std::string&>());
  }
  return annotations.finish(game);
}

/// `moves` lead to `node`.
void write_annotations(Json& json, const MoveTree& node, const std::string& moves) {
  // An ordered object would be searched for each key.
  if (!node.comment.empty()) json["comments"].get_ref<Json::object_t&>().emplace_back(moves, node.comment);
  if (node.next.empty() && !json["moves"].get_ref<const std::string&>().starts_with(moves))
    json["variations"].push_back(moves);
  for (const MoveTree& child : node.next) write_annotations(json, child, moves + child.square.text());
}

Json or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json by_color(const Json& black, const Json& white) {
  return {{"black", black}, {"white", white}};
}

Json result_json(const std::optional<Result>& result) {
  if (!result) return {};
  return {{"winner", result->winner ? Json(word(*result->winner)) : Json()},
          {"reason", word(result->reason)},
          {"score", by_color(result->score.black, result->score.white)}};
}

}  // namespace

bool starts_json(std::string_view text) {
  text = text.substr(0, 128);
  if (text.starts_with('[')) text = after_any(text.substr(1));
  return text.starts_with('{') && after_any(text.substr(1)).starts_with('"');
}

Record read_json(Source& source, Notes& notes) {
  const int line = source.line();
  const auto json = nlohmann::json::parse(take_object(source), nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded()) throw Broken{cause::not_json()};
  try {
    if (auto saved = read_saved_game(json, notes)) return std::move(*saved);
    Record record = record_of(json, read_game(json, line, notes));
    record.tree = read_annotations(json, record.game, {notes, line});
    return record;
  } catch (const nlohmann::json::exception&) {
    throw Broken{cause::json_bad_text()};
  }
}

std::string write_json(const Record& record) {
  const Game& game = record.game;
  const auto rating = [&](Color color) {
    return record.ratings[color] ? Json(record.ratings[color].value_or(0)) : Json();
  };
  Json json{
      {"black", or_null(record.names.black)},
      {"white", or_null(record.names.white)},
      {"ratings", by_color(rating(Color::black), rating(Color::white))},
      {"event", or_null(record.event)},
      {"round", or_null(record.round)},
      {"site", or_null(record.site)},
      {"date", or_null(record.date)},
      {"utc_time", or_null(record.utc_time)},
      {"first", word(game.start().turn)},
      {"position", has_standard_start(game) ? Json() : Json(game.start().text())},
      {"moves", game.transcript()},
      {"opening_plies", record.opening_plies},
      {"passes", Json::array()},
      {"openings", Json::array()},
      {"board", game.board().text()},
      {"turn", game.is_over() ? Json() : Json(word(game.turn()))},
      {"discs", by_color(game.board().count().black, game.board().count().white)},
      {"result", result_json(record.result)},
      {"recorded_result", or_null(record.recorded_result)},
      {"clock", nullptr},
      {"time_left_ms", Json::array()},
      {"move_values", Json::array()},
      {"variations", Json::array()},
      {"comments", Json::object()},
  };
  write_annotations(json, record.tree, "");
  for (int ply = 0; ply < game.ply(); ++ply) {
    if (game.follows_pass(ply)) json["passes"].push_back(ply + 1);
  }
  for (const auto& [ply, name] : openings_of(game))
    json["openings"].push_back({{"ply", ply}, {"name", name}});
  if (const auto& clock = record.clock)
    json["clock"] = {{"initial_ms", clock->initial.count()}, {"increment_ms", clock->increment.count()}};
  for (const Millis left : record.time_left) json["time_left_ms"].push_back(left.count());
  for (const auto& [square, discs] : record.move_values)
    json["move_values"].push_back({{"square", square.text()}, {"discs", discs}});
  return json.dump() + "\n";
}

}  // namespace othello::records
