// What a request must satisfy beyond the types of its fields.

#include <chrono>
#include <string>

#include <fmt/format.h>

#include "engine/search/levels.hpp"
#include "engine/text/ascii.hpp"
#include "protocol/client_message.hpp"
#include "protocol/text.hpp"

namespace othello::protocol {

using namespace std::chrono_literals;

void TimeControl::validate() const {
  if (is_per_move()) {
    require(initial >= 1s && initial <= std::chrono::days(14), why::move_time_out_of_range);
    require(gain() == 0ms, why::not_both, "per_move", "increment_ms");
    return;
  }
  require(initial >= 1s && initial <= 24h, why::clock_out_of_range);
  require(gain() <= 1h, why::increment_out_of_range);
}

void Hello::validate() {
  require(!token || !transfer, why::not_both, "token", "transfer");
  const bool is_new = registers.value_or(false);
  require(!is_new || password, why::register_needs_password);
  require(!invitation || is_new, why::goes_with, "invitation", "register");
  require(!password || name, why::password_needs_name);
  require(!password || (!transfer && (is_new || !token)), why::password_or_token);
  require(!recovery_code || password, why::goes_with, "recovery_code", "password");
  require(!recovery_code || !is_new, why::not_both, "recovery_code", "register");
  if (name) *name = clean_name(*name);
  if (password)
    *password =
        is_new || recovery_code ? new_password(*password, "password") : clean_password(*password, "password");
}

void Rename::validate() {
  name = clean_name(name);
}

void ListGames::validate() const {
  require(!limit || (*limit >= 1 && *limit <= 100), why::out_of_range, "limit", 1, 100);
  require(!is_public.value_or(false) || !finished.value_or(false), why::not_both, "public", "finished");
  if (!my_turn.value_or(false) && !slow_endings.value_or(false)) return;
  const char* list = my_turn.value_or(false) ? "my_turn" : "slow_endings";
  require(!my_turn.value_or(false) || !slow_endings.value_or(false), why::not_both, list, "slow_endings");
  require(!is_public.value_or(false), why::not_both, list, "public");
  require(!finished.value_or(false), why::not_both, list, "finished");
  require(!before, why::not_both, list, "before");
  require(!limit, why::not_both, list, "limit");
}

void Create::validate() const {
  require(!position || !wanted.first, why::position_and_first);
  require(!position || !position->is_over(), why::position_is_over);
  require(!computer || (*computer >= 1 && *computer <= search::top_level), why::no_such_level);
  require(!position || !wanted.balanced.value_or(false), why::not_both, "position", "balanced");
  if (!wanted.rated.value_or(false)) return;
  require(!position, why::rated_from_position);
  require(!computer, why::rated_against_computer);
  wanted.validate();
}

void AskReview::validate() const {
  require(game.has_value() != moves.has_value(), why::one_of_two, "game", "moves");
  require(!game || !position, why::position_with_game);
  require(!game || !opening_plies, why::goes_with, "opening_plies", "moves");
  require(!game || !winner, why::goes_with, "winner", "moves");
  imported();
}

Game AskReview::imported() const {
  return game_of(moves.value_or(""), position);
}

Game game_of(std::string_view moves, const std::optional<Position>& start) {
  Game played(start.value_or(Position::standard(Color::black)));
  for (std::size_t at = 0; at < moves.size(); at += 2) {
    const auto square = Square::parse(moves.substr(at, 2));
    if (!square) throw why::moves_not_squares();
    if (at == 0 && !start && !played.legal_moves().contains(*square))
      played = played.with_first(Color::white);
    if (!played.play(*square)) {
      throw why::moves_illegal(played.ply() + 1, square->text());
    }
  }
  return played;
}

void GameFilter::validate() {
  constexpr int last_year = 9999;
  if (player) *player = clean_search(*player, "player");
  require(from_year.value_or(0) <= last_year, why::out_of_range, "from_year", 0, last_year);
  require(to_year.value_or(0) <= last_year, why::out_of_range, "to_year", 0, last_year);
  require(from_year.value_or(0) <= to_year.value_or(last_year), why::years_reversed);
  require(!color || player || chosen_source() == GameSource::own, why::goes_with, "color", "player");
}

void Explore::validate() {
  GameFilter::validate();
  line();
}

Game Explore::line() const {
  return game_of(moves.value_or(""), position);
}

void SearchLibrary::validate() {
  GameFilter::validate();
  require(!event || chosen_source() == GameSource::library, why::not_both, "event", "source");
  if (event) *event = clean_search(*event, "event");
}

std::optional<PuzzleId> PuzzleId::parse(std::string_view text) {
  PuzzleId id;
  if (is_any_of(text, '-')) {
    id.game = GameCode::parse(take_until(text, '-'));
    if (!id.game) return std::nullopt;
  }
  const auto number = leading(text, is_digit) == text ? number_in<int>(text) : std::nullopt;
  if (!number || (id.game && (*number < 1 || *number > Game::max_plies))) return std::nullopt;
  id.number = *number;
  return id;
}

void SetConditionalMoves::validate() const {
  const auto fits = [](const std::string& line) {
    return std::ssize(line) >= 4 && std::ssize(line) / 2 <= longest_conditional_line;
  };
  require(std::ssize(lines) <= most_conditional_lines && std::ranges::all_of(lines, fits),
          why::lines_out_of_range, most_conditional_lines, longest_conditional_line);
}

void AskVacation::validate() const {
  require(days.value_or(0) <= vacation_days, why::out_of_range, "days", 0, vacation_days);
}

void SubscribePush::validate() const {
  constexpr std::size_t longest_tag = 35;
  const auto is_tag_letter = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-'; };
  require(!language || (language->size() <= longest_tag && std::ranges::all_of(*language, is_tag_letter)),
          why::wrong_value, "language", "a language tag, such as ja");
}

void Resign::validate() {
  require(!detail || fault, why::goes_with, "detail", "fault");
  if (detail) *detail = clean_remark(*detail, "detail");
}

void Say::validate() {
  text = clean_chat(text);
}

void WantedTerms::validate() const {
  require(clock || !rated.value_or(false), why::rated_without_clock);
}

Terms WantedTerms::terms(Color default_first) const {
  Terms settled{first.value_or(default_first), clock, balanced.value_or(false), rated.value_or(false)};
  if (clock) settled.clock = {clock->initial, clock->gain(), if_set(clock->is_per_move())};
  return settled;
}

void Seek::validate() const {
  require(clock.has_value(), why::missing_field, "seek", "clock");
}

void Challenge::validate() {
  WantedTerms::validate();
  require(name.has_value() != player.has_value(), why::one_of_two, "name", "player");
  if (name) *name = clean_name(*name);
}

void ChangePassword::validate() {
  password = clean_password(password, "password");
  new_password = protocol::new_password(new_password, "new_password");
}

void DeleteAccount::validate() {
  password = clean_password(password, "password");
}

void CreateBot::validate() {
  name = clean_name(name);
}

void FindPlayers::validate() {
  if (name) *name = clean_name(*name);
}

void Moderate::validate() {
  require(muted.has_value() || banned.has_value() || admin.has_value(), why::nothing_to_moderate);
  constexpr Millis shortest = std::chrono::seconds(1);
  constexpr Millis longest = std::chrono::days(3650);
  require(!duration || muted.value_or(false) || banned.value_or(false), why::duration_without_sanction);
  require(!duration || (*duration >= shortest && *duration <= longest), why::out_of_range, "duration_ms",
          shortest.count(), longest.count());
  if (note) *note = clean_remark(*note, "note");
}

void LogOut::validate() const {
  require(!login || !everywhere.value_or(false), why::not_both, "login", "everywhere");
}

void NewRecoveryCodes::validate() {
  password = clean_password(password, "password");
}

void MakeReport::validate() {
  require(game || kind == ReportKind::name, why::missing_field, "a report of a chat or a game", "game");
  require(!game || kind != ReportKind::name, why::unknown_field, "a report of a name", "game");
  require(!text || kind == ReportKind::chat, why::unknown_field, "a report of a name or a game", "text");
  if (text) *text = clean_chat(*text);
  if (comment) *comment = clean_remark(*comment, "comment");
}

void CloseReport::validate() {
  if (note) *note = clean_remark(*note, "note");
}

void CreateInvitation::validate() const {
  require(!uses || (*uses >= 1 && *uses <= 1000), why::out_of_range, "uses", 1, 1000);
}

void AskProfile::validate() {
  name = clean_name(name);
}

void AskLeaderboard::validate() const {
  require(!slow.value_or(false) || !over_the_board.value_or(false), why::not_both, "slow", "over_the_board");
}

}  // namespace othello::protocol
