#include "server/model/tournament/rating_file_lines.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "server/model/tournament/player_list.hpp"

namespace othello::tournament {
namespace {

/// Takes that, and the blanks after it, if it comes next.
bool take_sign(std::string_view& rest, char sign) {
  if (!rest.starts_with(sign)) return false;
  rest = after_any(rest.substr(1));
  return true;
}

std::optional<int> take_number(std::string_view& rest) {
  constexpr std::size_t most_digits = 8;
  const std::string_view digits = leading(rest, is_digit);
  rest = after_any(rest.substr(digits.size()));
  return digits.size() <= most_digits ? number_in<int>(digits) : std::nullopt;
}

/// "(09)". Returns false if that is begun and not ended.
bool take_discs(std::string_view& rest, std::optional<int>& discs) {
  if (!take_sign(rest, '(')) return true;
  discs = take_number(rest);
  return discs && take_sign(rest, ')');
}

/// "59002 (09)<(55) 59001 B". The letter is the colour of the player on the left.
RatingFileLines::Game game_on(std::string_view line, int number) {
  std::string_view rest = trimmed(line.substr(0, line.find('%')));
  ByColor<std::optional<int>> discs;
  const auto left = take_number(rest);
  bool is_sound = take_discs(rest, discs.black);
  const std::size_t sign = rest.empty() ? std::string_view::npos : std::string_view("<=>").find(rest.front());
  is_sound = is_sound && sign != std::string_view::npos && take_sign(rest, rest.front()) &&
             take_discs(rest, discs.white);
  const auto right = take_number(rest);
  const std::string color = lower_case(rest);
  if (!is_sound || !left || !right || !(color.empty() || color == "b" || color == "w"))
    throw why::elo_bad_line(number, line);

  const int lead = static_cast<int>(sign) - 1;
  ByColor<int> score{discs.black.value_or(0), discs.white.value_or(0)};
  const bool lacks_discs = score == ByColor<int>{};
  if (lacks_discs) score = {(Square::count / 2) + lead, (Square::count / 2) - lead};
  if (*left == 0 || *right == 0 || left == right || discs.black.has_value() != discs.white.has_value() ||
      score.black + score.white > Square::count || std::clamp(score.black - score.white, -1, 1) != lead)
    throw why::elo_bad_game(number, line);
  RatingFileLines::Game game{{*left, *right}};
  if (color == "w") {
    std::swap(game.ids.black, game.ids.white);
    std::swap(score.black, score.white);
  }
  game.board = {.score = score, .lacks_discs = lacks_discs, .lacks_colors = color.empty()};
  return game;
}

/// Our own comment "Forfeit: 59002 < 59001". Other people's words on the subject stay a comment.
std::optional<RatingFileLines::Game> forfeit_in(std::string_view comment, int number) try {
  if (take_until(comment, ':') != "forfeit") return std::nullopt;
  RatingFileLines::Game game = game_on(comment, number);
  const auto [black, white] = game.board.score.value_or(ByColor<int>{});
  if (black == white) return std::nullopt;
  game.board = {.score = black > white ? ByColor<int>{Square::count, 0} : ByColor<int>{0, Square::count},
                .is_forfeit = true};
  return game;
} catch (const protocol::Refusal&) {
  return std::nullopt;
}

/// "%_% + 59003, DORVIK, Eli, FRA, 1, 40, 0", of which all after the name may be missing.
RatingFileLines::Player player_line(std::string_view line, int number) try {
  constexpr int most_discs = RatingFileLines::most_rounds * Square::count;
  std::string_view rest = after_any(line.substr(3));
  RatingFileLines::Player player{.is_new = take_sign(rest, '+')};
  const int id = take_number(rest).value_or(0);
  take_sign(rest, ',');
  const auto next = [&rest] { return std::string(trimmed(take_until(rest, ','))); };
  protocol::Registration given{.wof_id = id, .family_name = next(), .given_name = next()};
  if (given.given_name == "") given.update(split_name(given.family_name.value_or("")));
  if (const std::string country = next(); country != "?" && country != "-") given.country = country;
  given.validate();
  player.details.update(given);
  const std::string points = next();
  const std::string discs = next();
  const double half_points = 2 * number_in<double>(points).value_or(-1);
  if (half_points >= 0 && half_points <= 2 * RatingFileLines::most_rounds &&
      half_points == std::floor(half_points))
    player.half_points = static_cast<int>(half_points);
  if (const int count = number_in<int>(discs).value_or(-1); count >= 0 && count <= most_discs)
    player.discs = count;
  player.rating = std::clamp(number_in<int>(next()).value_or(0), 0, 9999);
  const auto is_unread = [](const std::string& text, const std::optional<int>& value) {
    return !value && std::ranges::any_of(text, is_digit);
  };
  // A field too many, as from a decimal comma, would shift the others.
  if (id == 0 || !trimmed(rest).empty() || !player.details.family_name ||
      is_unread(points, player.half_points) || is_unread(discs, player.discs))
    throw why::elo_bad_line(number, line);
  return player;
} catch (const protocol::Refusal&) {
  throw why::elo_bad_line(number, line);
}

void award_draw(RatingFileLines::Game& drawn, std::string_view comment) {
  const auto winner = number_in<std::int64_t>(trimmed(comment.substr(comment.find(':') + 1)));
  for (const Color color : both_colors) {
    if (drawn.is_added && drawn.ids[color] == winner) drawn.board.draw_goes_to = color;
  }
}

}  // namespace

RatingFileLines RatingFileLines::of(std::string_view text) {
  RatingFileLines file;
  std::set<std::int64_t> ids;
  bool is_marked = false;
  bool is_added = false;
  for (int number = 1; !text.empty(); ++number) {
    constexpr std::size_t longest = 1000;
    std::string_view whole = take_until(text, '\n');
    // DOS ended its files so.
    whole = trimmed(whole.substr(0, whole.find('\x1a')));
    // A word processor leaves no-break spaces.
    const std::string line(trimmed(nfkc(whole.substr(0, longest))));
    const std::string comment = lower_case(after_any(line, "% \t"));
    if (line.starts_with("%_%")) {
      const Player& player = file.players.emplace_back(player_line(line, number));
      if (!ids.insert(player.details.id()).second) throw why::elo_player_twice(number, player.details.id());
    } else if (const auto forfeit = forfeit_in(comment, number);
               forfeit || (!line.empty() && !line.starts_with('%'))) {
      Game& game = file.games.emplace_back(forfeit ? *forfeit : game_on(line, number));
      game.follows_mark = std::exchange(is_marked, false);
      game.is_added = is_added;
    } else if (comment.starts_with("the draw goes to:") && !file.games.empty()) {
      award_draw(file.games.back(), comment);
    } else if (comment.starts_with("added result")) {
      is_added = !file.games.empty();
    } else if (comment.starts_with("round") || comment.starts_with("ronde")) {
      is_marked = true;
    } else if (comment.starts_with("tournament:") && line.starts_with("%%") && !file.games.empty()) {
      throw why::elo_two_tournaments(number);
    } else if (line.starts_with("%%") && is_any_of(line, ':')) {
      file.headers.emplace(trimmed(std::string_view(comment).substr(0, comment.find(':'))),
                           trimmed(std::string_view(line).substr(line.find(':') + 1)));
    }
    if (std::ssize(file.players) > protocol::most_entrants || std::ssize(file.games) > most_games)
      throw why::elo_too_large(protocol::most_entrants, most_rounds, most_games);
  }
  return file;
}

}  // namespace othello::tournament
