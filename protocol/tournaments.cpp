// What a request about a tournament must satisfy beyond the types of its fields.

#include <algorithm>
#include <chrono>
#include <string>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/directing.hpp"
#include "protocol/federation.hpp"
#include "protocol/text.hpp"

namespace othello::protocol {

using namespace std::chrono_literals;

namespace {

void clean_unless_empty(Omittable<std::string>& text, std::string_view field) {
  if (text) *text = trimmed(*text).empty() ? "" : clean_detail(*text, field);
}

void check_date(const Omittable<std::string>& given, std::string_view field) {
  if (!given || given->empty()) return;
  std::string_view rest = *given;
  const auto next = [&rest](std::size_t digits) {
    const std::string_view part = take_until(rest, '-');
    return leading(part, is_digit).size() == digits ? number_in<unsigned>(part).value_or(0) : 0;
  };
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(next(4))),
                                         std::chrono::month(next(2)), std::chrono::day(next(2))};
  require(given->size() == 10 && date.ok() && date.year() >= std::chrono::year(1900), why::bad_date, field);
}

template <class T>
void take_over(Omittable<T>& own, const Omittable<T>& given) {
  if (given) own = given;
  if constexpr (std::is_same_v<T, std::string>) {
    if (own && own->empty()) own.reset();
  }
}

/// Keeps the sign that marks a member's.
std::string clean_name_or_member(std::string name) {
  // A Japanese keyboard types this one.
  if (constexpr std::string_view wide = "＠"; name.starts_with(wide)) name.replace(0, wide.size(), "@");
  name = name.starts_with('@') ? "@" + clean_name(name.substr(1)) : clean_name(name);
  require(name.starts_with('@') || !name_key(name).starts_with('@'), why::look_alike_at);
  return name;
}

void check_rounds(const Omittable<int>& rounds) {
  require(!rounds || (*rounds >= 1 && *rounds <= most_swiss_rounds), why::out_of_range, "rounds", 1,
          most_swiss_rounds);
}

void check_arena(const CreateTournament& request) {
  require(request.duration >= 1min && request.duration <= 24h, why::duration_out_of_range);
  require(!request.is_slow(), why::arena_needs_live_clock);
  require(!request.rounds, why::not_for_arenas, "rounds");
  require(!request.brightwell, why::not_for_arenas, "brightwell");
  require(!request.over_the_board.value_or(false), why::not_for_arenas, "over_the_board");
  EventOptions::fields(request.options, [](std::string_view name, const auto& given) {
    using Value = std::decay_t<decltype(*given)>;
    require(given.value_or(Value{}) == Value{}, why::not_for_arenas, name);
  });
}

void check_club_event(const CreateTournament& request) {
  const bool is_weekly = request.weekly.value_or(false);
  const bool is_club_only = request.club_only.value_or(false);
  require(request.club || !is_club_only, why::goes_with, "club_only", "club");
  require(request.club || !is_weekly, why::goes_with, "weekly", "club");
  require(request.club || !request.season, why::goes_with, "season", "club");
  require(request.starts_at || !is_weekly, why::goes_with, "weekly", "starts_at");
  require(!is_club_only || !request.is_public.value_or(false), why::not_both, "club_only", "public");
}

}  // namespace

void EventOptions::validate() {
  require(discs_for_a_bye() <= Square::count, why::out_of_range, "bye_discs", 0, Square::count);
  require(finalists() == 0 || finalists() == 2 || finalists() == 4 || finalists() == 8, why::wrong_value,
          "finals", "2, 4 or 8, or 0 for none");
  require(best_of.value_or(1) == 1 || best_of == 3, why::wrong_value, "best_of", "1 or 3");
  clean_unless_empty(host_country, "host_country");
  clean_unless_empty(sender, "sender");
  check_date(date, "date");
  check_date(last_date, "last_date");
}

void EventOptions::update(const EventOptions& given) {
  take_over(drafts, given.drafts);
  take_over(check_in, given.check_in);
  take_over(keep_apart, given.keep_apart);
  take_over(bye_discs, given.bye_discs);
  take_over(finals, given.finals);
  take_over(best_of, given.best_of);
  take_over(third_place, given.third_place);
  take_over(host_country, given.host_country);
  take_over(date, given.date);
  take_over(last_date, given.last_date);
  take_over(sender, given.sender);
}

void Registration::validate() {
  constexpr int highest_id = 99'999'999;
  require(id() <= highest_id, why::out_of_range, "wof_id", 0, highest_id);
  clean_unless_empty(club, "club");
  clean_unless_empty(family_name, "family_name");
  clean_unless_empty(given_name, "given_name");
  clean_unless_empty(country, "country");
  if (!country) return;
  *country = in_capitals(nfkc(*country));
  require(country->size() <= 3 && std::ranges::all_of(*country, is_letter), why::bad_country, *country);
}

void Registration::update(const Registration& given) {
  take_over(wof_id, given.wof_id);
  take_over(country, given.country);
  take_over(club, given.club);
  take_over(family_name, given.family_name);
  take_over(given_name, given.given_name);
}

bool Registration::differs_from(const Registration& other) const {
  const auto differ = [](const Omittable<std::string>& one, const Omittable<std::string>& two) {
    return one && two && !one->empty() && !two->empty() && name_key(*one) != name_key(*two);
  };
  if (has_id_of(other)) return false;
  return (wof_id && other.wof_id && id() != other.id()) || differ(country, other.country) ||
         differ(club, other.club);
}

std::string Registration::full_name() const {
  if (!family_name || !given_name) return family_name.value_or("");
  return is_east_asian(*family_name) ? *family_name + " " + *given_name : *given_name + " " + *family_name;
}

void CreateTournament::validate() {
  name = clean_title(name);
  const bool is_online = !over_the_board.value_or(false);
  require(clock || !is_online, why::tournament_without_clock);
  require(system.value_or(System::swiss) <= System::arena, why::wrong_value, "system",
          "swiss, round_robin, double_round_robin or arena");
  require(!duration || system == System::arena, why::goes_with, "duration_ms", "arena");
  if (system == System::arena) check_arena(*this);
  check_club_event(*this);
  require(games_per_pairing.value_or(1) == 1 || games_per_pairing == 2, why::wrong_value, "games_per_pairing",
          "1 or 2");
  require(games_per_pairing != 2 || (is_online && balanced.value_or(true)), why::paired_games_unfit);
  require(!rounds || system.value_or(System::swiss) == System::swiss, why::round_robin_with_rounds);
  check_rounds(rounds);
  require(!grace || (*grace >= 1s && *grace <= 1h), why::first_move_out_of_range);
  require(!grace || !is_slow(), why::first_move_in_slow_games);
  require(!all_at_once.value_or(false) ||
              (is_slow() && is_online && system.value_or(System::swiss) != System::swiss),
          why::all_at_once_unfit);
  require(rest.value_or(0ms) <= 1h, why::break_out_of_range);
  require(brightwell.value_or(0) <= 100, why::out_of_range, "brightwell", 0, 100);
  options.validate();
}

void RosterLine::validate() {
  name = clean_name_or_member(name);
  registration.validate();
  require(rating.value_or(0) <= 9999, why::out_of_range, "rating", 0, 9999);
}

void AddEntrants::validate() const {
  require(!entrants.empty() && std::ssize(entrants) <= most_entrants, why::entrant_count);
  const std::int64_t so_far = offset.value_or(0) + std::ssize(entrants);
  require(so_far <= total.value_or(std::ssize(entrants)) && total.value_or(0) <= most_entrants,
          why::out_of_range, "total", so_far, most_entrants);
}

void DirectTournament::validate() const {
  require(!rounds || action == DirectorAction::start, why::rounds_without_start);
  check_rounds(rounds);
  require(round.has_value() == (action == DirectorAction::undo_round), why::goes_with, "round", "undo_round");
}

void SetResult::validate() const {
  const std::int64_t sum = std::int64_t{score.black} + score.white;
  require(sum == Square::count || sum == 0, why::bad_score);
  require(!forfeit.value_or(false) || (score.black == 0) != (score.white == 0), why::bad_forfeit);
}

void ChangeTournament::validate() {
  if (name) *name = clean_title(*name);
  check_rounds(rounds);
  require(brightwell.value_or(0) <= 100, why::out_of_range, "brightwell", 0, 100);
  options.validate();
}

void EditEntrant::validate() {
  if (name) *name = clean_name(*name);
  require(!name || !name_key(*name).starts_with('@'), why::renamed_to_member);
  require(rating.value_or(0) <= 9999, why::out_of_range, "rating", 0, 9999);
  registration.validate();
}

void EditDraft::validate() const {
  const std::size_t count = players ? players->size() : 0;
  if (action == DraftAction::swap || action == DraftAction::pair) {
    require(players && count == 2 && players->front() != players->back(), why::wrong_value, "players",
            "two different players");
  } else if (action != DraftAction::release) {
    const bool is_bye = action == DraftAction::bye;
    require(count == (is_bye ? 1 : 0), why::wrong_value, "players", is_bye ? "one player" : "left out");
  }
}

void SetStaff::validate() {
  name = clean_name_or_member(name);
  require(!relays.value_or(false) || !name.starts_with('@'), why::wrong_value, "relays",
          "left out for a co-director, who always may");
}

void ReportResult::validate() const {
  require(std::int64_t{score.black} + score.white == Square::count, why::bad_report);
}

void SetMoves::validate() {
  moves = game_of(moves, std::nullopt).transcript();
}

void FindEntrants::validate() {
  text = trimmed(text).empty() ? "" : clean_search(text, "text");
}

}  // namespace othello::protocol
