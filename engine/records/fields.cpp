#include "engine/records/fields.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

/// Takes a number from `least` to `most` off `text`, with one of `separators` before it.
std::optional<int> take_part(std::string_view& text, std::string_view separators, int least, int most) {
  if (text.empty() || separators.find(text[0]) == std::string_view::npos) return std::nullopt;
  const std::string_view digits = leading(text.substr(1), is_digit);
  const auto number = number_in<int>(digits);
  if (!number || *number < least || *number > most) return std::nullopt;
  text.remove_prefix(1 + digits.size());
  return number;
}

std::string utc_time_in(std::string_view text) {
  const auto hour = take_part(text, " _T", 0, 23);
  const auto minute = take_part(text, ":", 0, 59);
  const int second = take_part(text, ":", 0, 60).value_or(0);
  const std::string_view zone = after_any(text, " .");
  if (!hour || !minute || (zone != "UTC" && zone != "GMT" && zone != "Z")) return {};
  return fmt::format("{:02}:{:02}:{:02}", *hour, *minute, second);
}

std::string fraction_of(Millis duration) {
  std::string text = fmt::format(".{:03}", duration.count() % 1000);
  text.erase(text.find_last_not_of(".0") + 1);
  return text;
}

}  // namespace

std::string clean_text(std::string_view bytes, const std::string& encoding) {
  std::string text(trimmed(bytes));
  if (std::ranges::count(code_points(text), not_utf8) > 0) {
    auto decoder = encoding.empty() ? std::nullopt : Decoder::from(encoding);
    // What passes for Latin-1 is mostly this superset of it.
    if (!decoder) decoder = Decoder::from("WINDOWS-1252");
    if (decoder) text = decoder->decode(text);
  }
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return text == "?" ? "" : printable(text);
}

void read_date(Record& record, std::string_view text) {
  text = trimmed(text);
  const std::string_view digits = leading(text, is_digit);
  if (digits.size() == text.size() && (text.size() == 9 || text.size() == 10)) {
    set_time(record, number_in<std::time_t>(text).value_or(0));
  } else if (digits.size() == 4) {
    record.date = digits;
    text.remove_prefix(digits.size());
    const auto month = take_part(text, "-./", 1, 12);
    const auto day = month ? take_part(text, "-./", 1, 31) : std::nullopt;
    for (const auto& part : {month, day}) record.date += part ? fmt::format("-{:02}", *part) : "";
    if (std::string time = day ? utc_time_in(text) : ""; !time.empty()) record.utc_time = std::move(time);
  } else if (!after_any(text, "?.-").empty()) {
    record.date = clean_text(text);
  }
}

void read_utc_time(Record& record, const std::string& text) {
  if (record.date.size() == 10 && !text.empty()) record.utc_time = utc_time_in(" " + text + " UTC");
}

void set_time(Record& record, std::time_t unix_seconds) {
  const std::tm time = fmt::gmtime(unix_seconds);
  record.date = fmt::format("{:%Y-%m-%d}", time);
  record.utc_time = fmt::format("{:%H:%M:%S}", time);
}

std::string dotted_date(const Record& record) {
  std::string date = record.date;
  if (leading(date, is_digit).size() == 4) std::ranges::replace(date, '-', '.');
  return date;
}

std::optional<Millis> read_duration(std::string_view text) {
  constexpr double longest = 1e8;
  double seconds = 0;
  text = trimmed(text);
  do {
    const auto part = number_in<double>(take_until(text, ':'));
    if (!part || *part < 0 || seconds * 60 + *part > longest) return std::nullopt;
    seconds = seconds * 60 + *part;
  } while (!text.empty());
  return Millis(std::llround(seconds * 1000));
}

std::string duration_text(Millis duration) {
  const auto seconds = duration.count() / 1000;
  return fmt::format("{}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                     fraction_of(duration));
}

std::string seconds_text(Millis duration) {
  return fmt::format("{}{}", duration.count() / 1000, fraction_of(duration));
}

std::optional<Color> color_of_mark(char mark) {
  mark = lower_case(mark);
  if (mark == 'x' || mark == '*' || mark == 'b') return Color::black;
  if (mark == 'o' || mark == 'w') return Color::white;
  return std::nullopt;
}

bool is_board_mark(char mark) {
  return mark == '-' || mark == '.' || color_of_mark(mark);
}

Board board_of(std::string_view marks) {
  Board board;
  for (int index = 0; index < Square::count; ++index) {
    if (const auto color = color_of_mark(marks.at(index))) board.discs[*color] |= Square(index).bit();
  }
  return board;
}

Broken other_size(std::string_view size) {
  const std::string side = printable(size.substr(0, 8));
  return {fmt::format("the board is {}x{}, and only 8x8 is supported", side, side)};
}

std::optional<Result> result_by_score(int black, Reason reason) {
  if (black < 0 || black > Square::count) return std::nullopt;
  Result result{.reason = reason, .score = {black, Square::count - black}};
  if (black != result.score.white) result.winner = black > result.score.white ? Color::black : Color::white;
  return result;
}

std::optional<Result> result_by_margin(double margin, Reason reason) {
  if (std::abs(margin) > Square::count || std::fmod(margin, 2) != 0) return std::nullopt;
  return result_by_score((Square::count + static_cast<int>(margin)) / 2, reason);
}

std::optional<Result> read_score(std::string_view text, Reason reason) {
  if (text == "1/2-1/2" || text == "\u00bd-\u00bd") return Result::declared(std::nullopt, reason);
  const auto black = number_in<int>(take_until(text, text.find(':') == std::string_view::npos ? '-' : ':'));
  const auto white = number_in<int>(text);
  if (!black || !white || *white < 0 || *black != Square::count - *white) return std::nullopt;
  return result_by_score(*black, reason);
}

int margin_of(const Result& result) {
  return result.score.black - result.score.white;
}

void conclude(Record& record, const Game& game, const std::optional<Result>& stated) {
  record.game = game;
  const bool overrules =
      stated && (stated->reason == Reason::timeout || stated->reason == Reason::adjudication);
  record.result = game.is_over() && !overrules ? game.result() : stated;
  if (std::ssize(record.time_left) != game.ply()) record.time_left.clear();
  record.opening_plies = std::clamp(record.opening_plies, 0, game.ply());
}

}  // namespace othello::records
