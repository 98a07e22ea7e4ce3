#include "engine/records/fields.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

std::string fraction_of(Millis duration) {
  std::string text = fmt::format(".{:03}", duration.count() % 1000);
  text.erase(text.find_last_not_of(".0") + 1);
  return text;
}

std::vector<int> numbers_in(std::string_view text) {
  std::vector<int> numbers;
  while (!text.empty() && numbers.size() < 3) {
    const std::string_view digits = leading(text, is_digit);
    if (!digits.empty()) numbers.push_back(number_in<int>(digits).value_or(-1));
    text.remove_prefix(std::max<std::size_t>(digits.size(), 1));
  }
  return numbers;
}

/// By the first clause that says who won or lost.
std::optional<Color> winner_in(std::string_view text) {
  while (!text.empty()) {
    const std::string_view clause = text.substr(0, text.find_first_of(",;("));
    text.remove_prefix(std::min(clause.size() + 1, text.size()));
    const Wording wording = wording_of(clause);
    if (!wording.color || !wording.has_one_color()) continue;
    if (wording.has(Term::wins)) return wording.color;
    if (wording.has_any({Term::loses, Term::resigns})) return opponent(*wording.color);
  }
  return std::nullopt;
}

/// SGF's "b+r" and its like in words; any other score as it is.
std::string spelled_out(std::string score) {
  if (!score.starts_with("b+") && !score.starts_with("w+")) return score;
  const std::string how = score.substr(2, 1);
  return fmt::format("{} wins {} {}{}", score[0] == 'b' ? "black" : "white", score.substr(2),
                     how == "r" ? "resign" : "", how == "t" ? "time" : "");
}

}  // namespace

std::string clean_text(std::string_view given) {
  std::string text(trimmed(given));
  std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return text == "?" ? "" : printable(text);
}

std::optional<double> read_rating(std::string_view text) {
  std::string number = plain_text(text);
  // A provisional rating is marked so.
  number.erase(std::min(number.find('(', 1), number.size()));
  std::erase_if(number, [](char letter) { return is_any_of(" '\"?*~", letter); });
  // No rating is below 10 and has three decimals, so that sign groups the thousands.
  if (number.find_first_of(".,") == 1 && number.find_first_of("eE") == std::string::npos &&
      leading(number.substr(2), is_digit).size() == 3)
    number.erase(1, 1);
  std::ranges::replace(number, ',', '.');
  return number_in<double>(number);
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
  const std::string plain = spelled_out(lower_case(plain_text(trimmed(text))));
  const Wording wording = wording_of(plain);
  const std::vector<int> numbers = numbers_in(plain);
  if (wording.has(Term::time)) reason = Reason::timeout;
  if (wording.has(Term::resigns)) reason = Reason::resignation;
  if ((wording.has(Term::draw) && !wording.color) || plain.starts_with("1/2") || plain.starts_with("0.5"))
    return Result::declared(std::nullopt, reason);
  const auto winner = winner_in(plain);
  if (numbers.size() == 2 && numbers[0] == Square::count - numbers[1]) {
    const auto [less, more] = std::minmax(numbers[0], numbers[1]);
    if (winner) return result_by_score(winner == Color::black ? more : less, reason);
    // "Won 40-24" is the score of someone who is not named.
    if (wording.has_any({Term::wins, Term::loses})) return std::nullopt;
    return result_by_score(numbers[wording.color == Color::white ? 1 : 0], reason);
  }
  if (!winner) return std::nullopt;
  const bool is_margin = numbers.size() == 1 && !wording.has_any({Term::time, Term::resigns, Term::turn});
  if (is_margin) return result_by_margin(winner == Color::black ? numbers[0] : -numbers[0], reason);
  return Result::declared(winner, reason);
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
