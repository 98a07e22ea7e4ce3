// What a request must satisfy beyond the types of its fields.

#include <chrono>
#include <string>

#include <fmt/format.h>

#include "engine/search/levels.hpp"
#include "protocol/client_message.hpp"
#include "protocol/text.hpp"

namespace othello::protocol {

using namespace std::chrono_literals;

void TimeControl::validate() const {
  require(initial >= 1s && initial <= 24h,
          R"("initial_ms" must be from 1000 (1 second) to 86400000 (24 hours))");
  require(increment.value_or(0ms) <= 1h, R"("increment_ms" must be from 0 to 3600000 (1 hour))");
}

void Hello::validate() {
  require(!token || !transfer, R"(give "token" or "transfer", not both)");
  const bool is_new = registers.value_or(false);
  require(!is_new || password, R"("register" needs a "name" and a "password")");
  require(!invitation || is_new, R"("invitation" goes with "register")");
  require(!password || name, R"("password" needs a "name")");
  require(!password || (!transfer && (is_new || !token)), R"(give "password" or else "token" or "transfer")");
  if (name) *name = clean_name(*name);
  if (password)
    *password = is_new ? new_password(*password, "password") : clean_password(*password, "password");
}

void Rename::validate() {
  name = clean_name(name);
}

void ListGames::validate() const {
  require(!limit || (*limit >= 1 && *limit <= 100), R"("limit" must be from 1 to 100)");
}

void Create::validate() const {
  require(!position || !first, R"(give "position" or "first", not both: a position names the side to move)");
  require(!position || !position->is_over(), R"("position" is already over: neither side can move)");
  require(!computer || (*computer >= 1 && *computer <= search::top_level),
          R"("computer" must be a level from 1 to 8)");
  require(!position || !balanced.value_or(false), R"(give "position" or "balanced", not both)");
  if (!rated.value_or(false)) return;
  require(!position, R"(a "rated" game cannot start from a "position")");
  require(!computer, R"(a game against the "computer" cannot be "rated")");
  WantedTerms{.clock = clock, .rated = rated}.validate();
}

void AskReview::validate() const {
  require(game.has_value() != moves.has_value(), R"(give either "game" or "moves")");
  require(!game || !position, R"("position" goes with "moves", not with "game")");
  imported();
}

Game AskReview::imported() const {
  const std::string text = moves.value_or("");
  Game played(position.value_or(Position::standard(Color::black)));
  for (std::size_t at = 0; at < text.size(); at += 2) {
    const auto square = Square::parse(text.substr(at, 2));
    if (!square) throw Refusal{ErrorCode::bad_message, R"("moves" must be squares joined, such as e3d3c3)"};
    // The first move tells who began.
    if (at == 0 && !position && !played.legal_moves().contains(*square))
      played = played.with_first(Color::white);
    if (!played.play(*square)) {
      throw Refusal{ErrorCode::bad_message,
                    fmt::format(R"(move {} of "moves", {}, is not legal)", played.ply() + 1, square->text())};
    }
  }
  return played;
}

void Say::validate() {
  text = clean_chat(text);
}

void WantedTerms::validate() const {
  require(clock || !rated.value_or(false),
          R"(a "rated" game needs a "clock", or its loser could stall for ever)");
}

Terms WantedTerms::terms(Color default_first) const {
  Terms settled{first.value_or(default_first), clock, balanced.value_or(false), rated.value_or(false)};
  if (settled.clock) settled.clock->increment = settled.clock->increment.value_or(0ms);
  return settled;
}

void Seek::validate() const {
  require(clock.has_value(), R"(seek needs the field "clock")");
}

void Challenge::validate() {
  WantedTerms::validate();
  require(name.has_value() != player.has_value(), R"(give either "name" or "player")");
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

void Moderate::validate() const {
  require(muted.has_value() || banned.has_value() || admin.has_value(),
          R"(give "muted", "banned" or "admin")");
}

void CreateInvitation::validate() const {
  require(!uses || (*uses >= 1 && *uses <= 1000), R"("uses" must be from 1 to 1000)");
}

void AskProfile::validate() {
  name = clean_name(name);
}

void CreateTournament::validate() {
  name = clean_title(name);
  const bool is_online = !over_the_board.value_or(false);
  require(clock || !is_online, R"(a tournament needs a "clock", so that nobody can stall a round)");
  require(is_online || !rated.value_or(false), R"(games "over_the_board" cannot be "rated")");
  require(!rounds || system.value_or(System::swiss) == System::swiss,
          R"(a round robin works out its "rounds" itself)");
  require(!rounds || (*rounds >= 1 && *rounds <= most_swiss_rounds), R"("rounds" must be from 1 to 30)");
  require(!grace || (*grace >= 1s && *grace <= 1h),
          R"("first_move_ms" must be from 1000 (1 second) to 3600000 (1 hour))");
  require(rest.value_or(0ms) <= 1h, R"("break_ms" must be from 0 to 3600000 (1 hour))");
  require(brightwell.value_or(0) <= 100, R"("brightwell" must be from 0 to 100)");
}

void RosterLine::validate() {
  name = name.starts_with('@') ? "@" + clean_name(name.substr(1)) : clean_name(name);
  require(name.starts_with('@') || !name_key(name).starts_with('@'),
          R"("name" must begin with a plain @ for a member)");
  require(rating.value_or(0) <= 9999, R"("rating" must be from 0 to 9999)");
}

void AddEntrants::validate() const {
  require(!entrants.empty() && std::ssize(entrants) <= most_entrants,
          R"("entrants" must hold 1 to 512 players)");
}

void DirectTournament::validate() const {
  require(!rounds || action == DirectorAction::start, R"("rounds" goes with the action "start")");
  require(!rounds || (*rounds >= 1 && *rounds <= most_swiss_rounds), R"("rounds" must be from 1 to 30)");
}

void SetResult::validate() const {
  const std::int64_t sum = std::int64_t{score.black} + score.white;
  require(sum == Square::count || sum == 0,
          "the score must add up to 64, with empty squares to the winner, or be 0-0 if neither came");
}

}  // namespace othello::protocol
