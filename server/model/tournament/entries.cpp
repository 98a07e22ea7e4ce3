#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>

#include <fmt/format.h>

#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"
#include "server/model/tournament/checks.hpp"
#include "server/model/tournament/pairing.hpp"

namespace othello::tournament {
namespace {

using protocol::person_key;

Entrant* find_in(std::vector<Entrant>& entrants, PlayerId player) {
  const auto found = std::ranges::find(entrants, player, &Entrant::id);
  return found == entrants.end() ? nullptr : &*found;
}

bool drop_invitation(Tournament& tournament, PlayerId player) {
  return std::erase_if(tournament.invited, [&](const Entrant& each) { return each.id == player; }) > 0;
}

const std::string& name_of(const Entrant& entrant, const Context& context) {
  return entrant.is_in_person() ? entrant.name : context.profiles.at(entrant.id).name;
}

Objection unless_eligible(const Tournament& tournament, const protocol::Player& profile) {
  if (tournament.settings.terms.is_rated && !profile.member) return why::tournament_is_rated(profile.name);
  if (profile.is_bot() && !tournament.settings.takes_bots) return why::tournament_without_bots();
  return std::nullopt;
}

Objection unless_free_seat(const Tournament& tournament) {
  const protocol::TournamentSettings& settings = tournament.settings;
  const int most = tournament.is_all_at_once() ? protocol::most_entrants_at_once : protocol::most_entrants;
  if (std::ssize(tournament.entrants) >= most) return why::tournament_full(most);
  const bool has_schedule =
      tournament.status == Status::playing && settings.system != protocol::System::swiss;
  if (has_schedule &&
      (tournament.is_all_at_once() || std::ssize(tournament.entrants) >= round_robin_seats(settings)))
    return why::round_robin_full();
  return std::nullopt;
}

/// In a tournament, one name is one person. So a player takes the place of the line that the director
/// listed for them.
Objection enter_by_account(Tournament& tournament, const Entrant& entrant, const protocol::Player& profile,
                           const Context& context) {
  drop_invitation(tournament, entrant.id);
  if (Entrant* known = find_in(tournament.entrants, entrant.id)) {
    known->has_withdrawn = false;
    return std::nullopt;
  }
  if (auto refusal = unless_eligible(tournament, profile)) return refusal;
  const std::string key = person_key(profile.name);
  // The server gives out numbered names by chance. A guest never has a member's name.
  const bool may_share = profile.member || key.starts_with("guest ");
  for (Entrant& other : tournament.entrants) {
    if ((may_share && !other.is_in_person()) || person_key(name_of(other, context)) != key) continue;
    if (!other.is_in_person()) return why::name_has_entered(profile.name);
    if (tournament.status != Status::waiting) return why::name_at_real_board(other.name);
    other = {.id = entrant.id, .rating = other.rating > 0 ? other.rating : entrant.rating};
    return std::nullopt;
  }
  if (auto refusal = unless_free_seat(tournament)) return refusal;
  tournament.entrants.push_back(entrant);
  return std::nullopt;
}

void take_out(Tournament& tournament, Seed seed) {
  if (tournament.status == Status::waiting) {
    tournament.entrants.erase(tournament.entrants.begin() + seed);
  } else {
    tournament.entrants[seed].has_withdrawn = true;
  }
}

Objection correct(const Tournament& tournament, Entrant& known, const Admit::Newcomer& newcomer) {
  const bool has_started = tournament.status != Status::waiting;
  if (!has_started && known.is_in_person()) known.name = newcomer.entrant.name;
  if (!newcomer.has_rating || known.rating == newcomer.entrant.rating) return std::nullopt;
  if (has_started) return why::rating_is_seeded(newcomer.profile.name);
  known.rating = newcomer.entrant.rating;
  return std::nullopt;
}

/// The director speaks only for themself and their own bots. Anyone else is invited.
Objection add_member(Tournament& tournament, const Admit::Newcomer& newcomer, bool reinstates,
                     const Context& context) {
  if (Entrant* known = find_in(tournament.entrants, newcomer.entrant.id)) {
    if (auto refusal = correct(tournament, *known, newcomer)) return refusal;
    if (!known->has_withdrawn || !reinstates) return std::nullopt;
  } else {
    if (auto refusal = unless_eligible(tournament, newcomer.profile)) return refusal;
    if (auto refusal = unless_free_seat(tournament)) return refusal;
  }
  if (newcomer.profile.person() == context.player.id || newcomer.profile.id == context.player.id)
    return enter_by_account(tournament, newcomer.entrant, newcomer.profile, context);
  if (Entrant* invited = find_in(tournament.invited, newcomer.entrant.id)) {
    if (newcomer.has_rating) invited->rating = newcomer.entrant.rating;
  } else {
    if (std::ssize(tournament.invited) >= protocol::most_entrants)
      return why::too_many_invitations(protocol::most_entrants);
    tournament.invited.push_back(newcomer.entrant);
  }
  return std::nullopt;
}

Objection add_in_person(Tournament& tournament, const Admit::Newcomer& newcomer) {
  if (auto refusal = unless_eligible(tournament, newcomer.profile)) return refusal;
  if (auto refusal = unless_free_seat(tournament)) return refusal;
  tournament.entrants.push_back(newcomer.entrant);
  return std::nullopt;
}

/// For a name that the tournament has already, as that of `player`.
Objection add_again(Tournament& tournament, PlayerId player, Admit::Newcomer newcomer, bool reinstates,
                    const Context& context) {
  Entrant* known = find_in(tournament.entrants, player);
  if (known != nullptr && known->is_in_person()) {
    known->has_withdrawn &= !reinstates;
    return correct(tournament, *known, newcomer);
  }
  // They have come by the link, or been invited.
  newcomer.profile = context.profiles.at(player);
  newcomer.entrant = {.id = player, .rating = newcomer.entrant.rating};
  if (!newcomer.profile.member && known != nullptr && known->has_withdrawn && reinstates)
    return why::guest_must_enter();
  return add_member(tournament, newcomer, reinstates, context);
}

bool passes_to_the_heir(const Tournament& tournament, const Depart& request) {
  return request.heir && tournament.seed_of(request.leaver) && !tournament.seed_of(request.heir->id);
}

bool needs_its_director(const Tournament& tournament) {
  const auto sits_at_a_real_board = [](const Entrant& entrant) { return entrant.is_in_person(); };
  return tournament.status == Status::waiting || tournament.settings.is_over_the_board ||
         std::ranges::any_of(tournament.entrants, sits_at_a_real_board);
}

}  // namespace

Objection apply(Tournament& tournament, const protocol::Enter& /*request*/, const Context& context) {
  const protocol::Player& player = context.player;
  const Entrant* known = find_in(tournament.entrants, player.id);
  if (known != nullptr && !known->has_withdrawn) return std::nullopt;
  if (has_ended(tournament.status)) return why::tournament_over();
  const Entrant* invited = find_in(tournament.invited, player.id);
  if (tournament.has_begun_all()) return why::tournament_started();
  if (!tournament.takes_entries && invited == nullptr) return why::entries_closed();
  const Entrant entrant =
      invited != nullptr
          ? *invited
          : Entrant{.id = player.id, .rating = player.rating(tournament.settings.terms.is_slow())};
  return enter_by_account(tournament, entrant, player, context);
}

Objection apply(Tournament& tournament, const protocol::Withdraw& request, const Context& context) {
  const PlayerId player = request.player.value_or(context.player.id);
  if (auto refusal = player != context.player.id ? unless_director(tournament, context) : std::nullopt)
    return refusal;
  if (has_ended(tournament.status)) return why::tournament_over();
  if (drop_invitation(tournament, player)) return std::nullopt;
  const auto seed = tournament.seed_of(player);
  if (!seed) return why::not_entered();
  take_out(tournament, *seed);
  return std::nullopt;
}

Objection apply(Tournament& tournament, const Admit& request, const Context& context) {
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  std::map<std::string, PlayerId> by_name;
  for (const auto* list : {&tournament.entrants, &tournament.invited}) {
    for (const Entrant& entrant : *list) by_name.emplace(person_key(name_of(entrant, context)), entrant.id);
  }
  std::set<std::string> given;
  for (Admit::Newcomer newcomer : request.newcomers) {
    if (!newcomer.has_rating)
      newcomer.entrant.rating = newcomer.profile.rating(tournament.settings.terms.is_slow());
    const std::string key = person_key(newcomer.profile.name);
    if (!given.insert(key).second) return why::entrant_twice(newcomer.profile.name);
    const auto namesake = by_name.find(key);
    Objection refusal;
    if (!newcomer.entrant.is_in_person()) {
      refusal = add_member(tournament, newcomer, request.reinstates, context);
    } else if (namesake == by_name.end()) {
      refusal = add_in_person(tournament, newcomer);
    } else {
      refusal = add_again(tournament, namesake->second, newcomer, request.reinstates, context);
    }
    if (refusal) return refusal;
  }
  return std::nullopt;
}

bool is_due(const Tournament& tournament, const Depart& request) {
  if (passes_to_the_heir(tournament, request)) return true;
  if (has_ended(tournament.status)) return false;
  const auto seed = tournament.seed_of(request.leaver);
  return (seed && !tournament.entrants[*seed].has_withdrawn) ||
         std::ranges::count(tournament.invited, request.leaver, &Entrant::id) > 0 ||
         (tournament.director == request.leaver && (tournament.is_paused || needs_its_director(tournament)));
}

/// A tournament that can run to its end without a director does so.
Objection apply(Tournament& tournament, const Depart& request, const Context& /*context*/) {
  if (request.heir && passes_to_the_heir(tournament, request)) {
    drop_invitation(tournament, request.heir->id);
    Entrant& entrant = *find_in(tournament.entrants, request.leaver);
    entrant.id = request.heir->id;
    if (tournament.status == Status::waiting && entrant.rating == 0)
      entrant.rating = request.heir->rating(tournament.settings.terms.is_slow());
    return std::nullopt;
  }
  if (has_ended(tournament.status)) return why::tournament_over();
  drop_invitation(tournament, request.leaver);
  if (const auto seed = tournament.seed_of(request.leaver)) take_out(tournament, *seed);
  if (tournament.director != request.leaver) return std::nullopt;
  tournament.is_paused = false;
  if (needs_its_director(tournament)) finish(tournament);
  return std::nullopt;
}

}  // namespace othello::tournament
