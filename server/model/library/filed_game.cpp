#include "server/model/library/filed_game.hpp"

#include <algorithm>
#include <chrono>

#include "engine/records/fields.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::library {
namespace {

/// A date that could be read in two ways is kept as it was written, so its year may stand anywhere.
int year_in(std::string_view date) {
  constexpr int last_year = 4000;
  while (!date.empty()) {
    const std::string_view digits = leading(date, is_digit);
    if (const int year = number_in<int>(digits).value_or(0); digits.size() == 4 && year <= last_year)
      return year;
    date.remove_prefix(std::max<std::size_t>(digits.size(), 1));
  }
  return 0;
}

void set_result(FiledGame& filed, const std::optional<Result>& result) {
  if (!result) return;
  filed.black_score = result->score.black;
  filed.reason = result->reason;
}

std::string shortened(const std::string& text) {
  constexpr std::size_t longest = 100;
  return cut_to(text, longest);
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace

int discs_on(const Board& board) {
  return Squares{board.discs.black | board.discs.white}.size();
}

std::string words_of(std::string_view name) {
  constexpr int most_words = 12;
  const std::string folded = is_ascii(name) ? lower_case(name) : without_case_or_accents(nfkc(name));
  const auto is_in_word = [](char letter) {
    return is_letter(letter) || is_digit(letter) || !is_ascii({&letter, 1});
  };
  std::string words;
  std::string_view rest = folded;
  for (int count = 0; !rest.empty() && count < most_words;) {
    const std::string_view word = leading(rest, is_in_word);
    rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (word.empty()) continue;
    words.append(word) += ' ';
    ++count;
  }
  return words;
}

FiledGame FiledGame::of(const Game& game) {
  return {game.start() == Position::standard(Color::black) ? "" : game.start().text(), game.transcript()};
}

FiledGame FiledGame::of(const records::Record& record) {
  FiledGame filed = of(record.game);
  for (const Color color : both_colors) {
    filed.names[color] = shortened(record.names[color]);
    filed.player_words[color] = words_of(filed.names[color]);
  }
  filed.event = shortened(record.event);
  filed.event_words = words_of(filed.event);
  filed.year = year_in(record.date);
  set_result(filed, record.result);
  return filed;
}

FiledGame FiledGame::of(const game::GameRecord& record) {
  FiledGame filed = of(record.game);
  filed.code = record.code;
  for (const Color color : both_colors)
    filed.player_words[color] = words_of(record.players[color].value_or(protocol::PlayerId()).text());
  const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(record.updated_at));
  filed.year = static_cast<int>(day.year());
  set_result(filed, record.result);
  return filed;
}

Game FiledGame::replayed(int discs) const {
  Game game(Position::parse(start).value_or(Position::standard(Color::black)));
  const int plies = std::min(discs - discs_on(game.board()), static_cast<int>(moves.size() / 2));
  for (std::string_view rest = moves; game.ply() < plies; rest.remove_prefix(2)) {
    if (!game.play(Square::parse(rest.substr(0, 2)).value_or(Square()))) break;
  }
  return game;
}

std::optional<Result> FiledGame::result() const {
  return black_score ? records::result_by_score(*black_score, reason) : std::nullopt;
}

protocol::ListedGame FiledGame::listed() const {
  const Game game = replayed(0);
  return {.game = code,
          .names = {unless_empty(names.black), unless_empty(names.white)},
          .event = unless_empty(event),
          .year = year > 0 ? std::optional(year) : std::nullopt,
          .first = game.start().turn,
          .position = records::has_standard_start(game) ? std::nullopt : std::optional(game.start()),
          .moves = moves,
          .result = result()};
}

}  // namespace othello::library
