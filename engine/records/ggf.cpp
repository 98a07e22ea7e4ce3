#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/records/board_text.hpp"
#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/formats.hpp"
#include "engine/records/moves.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// GGF has no escapes, and these would end a value or a game in other programs. They are written as in a URL.
constexpr auto codes = std::to_array<std::pair<char, std::string_view>>(
    {{'[', "%5B"}, {']', "%5D"}, {';', "%3B"}, {'%', "%25"}});

const auto* code_at(std::string_view text) {
  return std::ranges::find(codes, text.substr(0, 3), [](const auto& code) { return code.second; });
}

std::string escaped(std::string_view text) {
  std::string value;
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto* code = std::ranges::find(codes, text[0], [](const auto& each) { return each.first; });
    const bool is_plain = code == codes.end() || (text[0] == '%' && code_at(text) == codes.end());
    value += is_plain ? text.substr(0, 1) : code->second;
  }
  return value;
}

std::string ggf_unescaped(std::string_view value) {
  std::string text;
  while (!value.empty()) {
    const auto* code = code_at(value);
    text += code == codes.end() ? value[0] : code->first;
    value.remove_prefix(code == codes.end() ? 1 : 3);
  }
  return clean_text(text);
}

void check_ggf_type(const Tree& tree) {
  const std::string game = lower_case(tree["GM"]);
  if (!game.empty() && game != "othello" && game != "reversi") throw Broken{cause::other_game(tree["GM"])};
  const std::string type = lower_case(tree["TY"]);
  if (type.find('a') != std::string::npos) throw Broken{cause::anti_othello()};
  const std::string_view size = leading(after_any(type, "skr"), is_digit);
  if (size == "88") throw Broken{cause::octagonal_board()};
  if (!size.empty() && size != "8") throw other_size(size);
}

std::optional<Position> read_start(std::string_view value) {
  if (value.empty()) return std::nullopt;
  const std::string_view size = leading(value, is_digit);
  if (!size.empty() && size != "8") throw other_size(size);
  std::string marks(value.substr(size.size()));
  std::erase_if(marks, [](char mark) { return blanks.find(mark) != std::string_view::npos; });
  const auto turn = marks.size() == Square::count + 1 ? color_of_mark(marks.back()) : std::nullopt;
  if (!turn || !std::ranges::all_of(marks, is_board_mark)) throw Broken{cause::bad_ggf_board()};
  return Position{board_of(marks), *turn};
}

std::optional<TimeControl> read_clock(std::string_view value) {
  std::string_view initial = take_until(value, '/');
  std::string_view increment = take_until(value, '/');
  const auto time = read_duration(take_until(initial, ','));
  if (!time || *time == Millis{}) return std::nullopt;
  return TimeControl{*time, read_duration(take_until(increment, ',')).value_or(Millis{})};
}

std::optional<Result> read_result(std::string_view value) {
  const auto margin = number_in<double>(take_until(value, ':'));
  if (!margin) return std::nullopt;
  const std::string suffix = lower_case(value);
  if (suffix != "r" && suffix != "t")
    return result_by_margin(*margin, suffix == "s" ? Reason::agreement : Reason::other);
  if (*margin == 0) return std::nullopt;
  return Result::declared(*margin > 0 ? Color::black : Color::white,
                          suffix == "r" ? Reason::resignation : Reason::timeout);
}

/// NBoard refuses a property that it does not know, so what GGF has no room for is in comments, such as
/// CO[opening 8]. Empty if there is none on that subject.
std::string_view comment_on(const Tree& tree, std::string_view subject) {
  for (const auto& [name, value] : tree.properties) {
    std::string_view text = value;
    if (name == "CO" && take_until(text, ' ') == subject) return text;
  }
  return {};
}

/// GGF gives the time that each move took, and leaves out one that took none.
void read_moves(const Tree& tree, Replay& replay, Record& record) {
  const TimeControl clock = record.clock.value_or(TimeControl{});
  ByColor<Millis> left{clock.initial, clock.initial};
  bool is_timed = false;
  for (const auto& [name, value] : tree.properties) {
    if (name != "B" && name != "W") continue;
    const Color color = name == "B" ? Color::black : Color::white;
    std::string_view parts = value;
    const std::string_view move = trimmed(take_until(parts, '/'));
    take_until(parts, '/');
    const auto square = Square::parse(move);
    if (!square && !is_pass_word(move)) throw replay.not_a_move(move);
    replay.play({square, color});

    const auto spent = read_duration(parts);
    is_timed |= spent.has_value();
    left[color] += (square ? clock.increment : Millis{}) - spent.value_or(Millis{});
    if (square) record.time_left.push_back(std::max(left[color], Millis{}));
  }
  if (!is_timed || !record.clock) record.time_left.clear();
}

/// GGS also has :s for an agreed score, but NBoard cannot open such a game.
std::string ggf_result(const std::optional<Result>& result) {
  if (!result) return "?";
  std::string_view suffix;
  switch (result->reason) {
    case Reason::resignation:
    case Reason::abandonment:
    case Reason::forfeit: suffix = result->winner ? ":r" : ""; break;
    case Reason::timeout: suffix = ":t"; break;
    default: break;
  }
  return fmt::format("{:+}.000{}", margin_of(*result), suffix);
}

std::string clock_text(const TimeControl& clock) {
  const auto part = [](Millis duration) {
    const std::string text = duration_text(duration);
    return text.starts_with("0:") ? text.substr(2) : text;
  };
  return part(clock.initial) + (clock.increment > Millis{} ? "/" + part(clock.increment) : "");
}

/// NBoard and NTest misread fractions.
TimeControl in_whole_seconds(const TimeControl& clock) {
  using std::chrono::seconds;
  return {std::max(std::chrono::floor<seconds>(clock.initial), seconds(1)),
          std::chrono::floor<seconds>(clock.increment)};
}

std::string board_text(const Position& position) {
  std::string marks = position.text();
  std::ranges::replace(marks, 'X', '*');
  std::string text = "8";
  for (std::size_t row = 0; row < 8; ++row) text += " " + marks.substr(8 * row, 8);
  return text + " " + marks.back();
}

std::string moves_text(const Record& record) {
  const Game& game = record.game;
  const TimeControl clock = record.clock.value_or(TimeControl{});
  ByColor<Millis> left{clock.initial, clock.initial};
  std::string text;
  for (int ply = 0; ply < game.ply(); ++ply) {
    const Color color = game.mover(ply);
    if (game.follows_pass(ply)) text += fmt::format("{}[PA]", title(opponent(color))[0]);
    std::string time;
    if (record.clock && !record.time_left.empty()) {
      const Millis before = std::exchange(left[color], record.time_left[ply]);
      time = "//" + seconds_text(std::max(before + clock.increment - left[color], Millis{}));
    }
    text += fmt::format("{}[{}{}]", title(color)[0], game.moves()[ply].text(), time);
  }
  if (const auto passed = game.passed()) text += fmt::format("{}[PA]", title(*passed)[0]);
  return text;
}

}  // namespace

Record read_ggf(const Tree& tree) {
  check_ggf_type(tree);
  Record record{
      .names = {ggf_unescaped(tree["PB"]), ggf_unescaped(tree["PW"])},
      .ratings = {number_in<double>(tree["RB"]), number_in<double>(tree["RW"])},
      .event = ggf_unescaped(comment_on(tree, "event")),
      .round = ggf_unescaped(comment_on(tree, "round")),
      .site = ggf_unescaped(tree["PC"]),
      .clock = read_clock(tree["TI"].empty() && tree["TB"] == tree["TW"] ? tree["TB"] : tree["TI"]),
      .recorded_result = clean_text(tree["RE"]),
      .opening_plies = number_in<int>(comment_on(tree, "opening")).value_or(0),
  };
  if (const auto exact = read_clock(comment_on(tree, "clock"))) record.clock = exact;
  read_date(record, ggf_unescaped(tree["DT"]));
  Replay replay(read_start(tree["BO"]));
  read_moves(tree, replay, record);
  // With a komi, the margin is not one of discs.
  auto stated = read_result(tree["RE"]);
  if (stated && stated->reason == Reason::other && !tree["KM"].empty()) stated.reset();
  // Files that 1.0.0 saved have the reason in GC.
  for (const std::string_view ending : {tree["GC"], comment_on(tree, "ending")}) {
    if (stated) stated->reason = from_word<Reason>(ending).value_or(stated->reason);
  }
  conclude(record, replay.game(), stated);
  return record;
}

std::string write_ggf(const Record& record) {
  std::string text = "(;GM[Othello]";
  const auto add = [&](std::string_view name, std::string_view value) {
    if (!value.empty()) text += fmt::format("{}[{}]", name, escaped(value));
  };
  add("PC", record.site);
  add("DT", dotted_date(record) + (record.utc_time.empty() ? "" : "_" + record.utc_time + ".UTC"));
  text += fmt::format("PB[{}]PW[{}]", escaped(record.names.black), escaped(record.names.white));
  if (record.ratings.black) add("RB", fmt::to_string(*record.ratings.black));
  if (record.ratings.white) add("RW", fmt::to_string(*record.ratings.white));
  if (record.clock) add("TI", clock_text(in_whole_seconds(*record.clock)));
  add("TY", "8");
  add("RE", ggf_result(record.result));
  const auto comment = [&](std::string_view subject, std::string_view value) {
    if (!value.empty()) add("CO", fmt::format("{} {}", subject, value));
  };
  comment("event", record.event);
  comment("round", record.round);
  if (record.clock && *record.clock != in_whole_seconds(*record.clock))
    comment("clock", clock_text(*record.clock));
  constexpr std::array unspelt{Reason::abandonment, Reason::agreement, Reason::forfeit, Reason::adjudication};
  if (record.result && std::ranges::count(unspelt, record.result->reason) > 0)
    comment("ending", word(record.result->reason));
  if (record.opening_plies > 0) comment("opening", fmt::to_string(record.opening_plies));
  add("BO", board_text(record.game.start()));
  return text + moves_text(record) + ";)\n";
}

}  // namespace othello::records
