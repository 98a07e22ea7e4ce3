#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"
#include "server/model/tournament/checks.hpp"
#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/pairing.hpp"

namespace othello::tournament {
namespace {

std::vector<Entrant*> listed_in(Tournament& tournament) {
  std::vector<Entrant*> all;
  for (auto* list : {&tournament.entrants, &tournament.absent}) {
    for (Entrant& entrant : *list) all.push_back(&entrant);
  }
  return all;
}

std::string key_of(const Entrant& entrant, const Profiles& profiles) {
  return protocol::person_key(name_of(profiles, entrant));
}

/// The shortest that none of the namesakes has too.
std::string mark_of(const Entrant& entrant, const std::vector<Entrant*>& namesakes) {
  const auto marks_of = [](const Entrant& each) {
    constexpr std::size_t longest_club = 14;
    const protocol::Registration& details = each.registration;
    const std::string club = cut_to(details.club.value_or(""), longest_club);
    const std::string country = details.country.value_or("");
    return std::array{details.id() > 0 ? std::to_string(details.id()) : "", club, country,
                      club.empty() || country.empty() ? "" : club + " " + country,
                      // The federation's sign for a newcomer.
                      std::string(details.wof_id == 0 ? "+" : ""), "#" + each.id.text().substr(0, 4)};
  };
  const auto own = marks_of(entrant);
  for (std::size_t kind = 0; kind < own.size(); ++kind) {
    const auto has_it = [&](const Entrant* other) { return marks_of(*other)[kind] == own[kind]; };
    if (!own[kind].empty() && std::ranges::count_if(namesakes, has_it) == 1) return own[kind];
  }
  return own.back();
}

Objection edit_details(Tournament& tournament, Entrant& entrant, const protocol::EditEntrant& request,
                       const Context& context) {
  const Entrant before = entrant;
  if (request.name && !entrant.is_in_person()) return why::name_is_their_own();
  entrant.name = request.name.value_or(entrant.name);
  entrant.rating = request.rating.value_or(entrant.rating);
  entrant.registration.update(request.registration);
  const std::string key = key_of(entrant, context.profiles);
  for (const Entrant* other : listed_in(tournament)) {
    if (other == &entrant) continue;
    const std::string name = profile_of(context.profiles, *other).name;
    if (other->registration.has_id_of(entrant.registration))
      return why::id_has_entered(name, entrant.registration.id());
    if (entrant.is_in_person() && !other->registration.differs_from(entrant.registration) &&
        key_of(*other, context.profiles) == key)
      return why::entrant_twice(entrant.name);
  }
  if (entrant != before && tournament.status != Status::waiting)
    context.note({RulingKind::edit, {entrant.as_listed()}});
  return std::nullopt;
}

Objection sit(const Tournament& tournament, Entrant& entrant, int round, bool is_out,
              const Context& context) {
  if (tournament.is_all_at_once()) return why::not_at_once();
  if (tournament.is_in_finals()) return why::finals_begun();
  // Or a player could break up a pair that a director has fixed.
  const bool is_drafted = tournament.shows_draft() && unless_director(tournament, context);
  if (round < tournament.next_round() + (is_drafted ? 1 : 0)) return why::round_is_paired();
  // Whoever sits out the round after the last gives up their place in the finals.
  const int rounds =
      tournament.settings.rounds > 0
          ? tournament.settings.rounds
          : round_format(tournament).rounds_for(static_cast<int>(tournament.entrants.size()), 0);
  const int last = rounds + (tournament.options().finalists() > 0 ? 1 : 0);
  if (is_out && round > last) return why::out_of_range("sit_out", tournament.next_round(), last);
  const bool was_out = std::erase(entrant.sits_out, round) > 0;
  if (was_out != is_out && tournament.status != Status::waiting) {
    if (auto refusal = count_own_ruling(tournament, entrant, context)) return refusal;
    context.note({is_out ? RulingKind::sit_out : RulingKind::sit_in, {entrant.as_listed()}, round});
  }
  if (is_out) entrant.sits_out.insert(std::ranges::lower_bound(entrant.sits_out, round), round);
  return std::nullopt;
}

Objection reinstate(const Tournament& tournament, Entrant& entrant, const Context& context) {
  if (!entrant.has_withdrawn) return std::nullopt;
  if (!entrant.is_in_person()) return why::must_accept();
  entrant.has_withdrawn = entrant.missed_no_pairing = false;
  context.note({RulingKind::reinstate, {entrant.as_listed()}, tournament.next_round()});
  return std::nullopt;
}

Objection check_in(Tournament& tournament, Entrant& entrant, bool is_there, const Context& context) {
  if (tournament.settings.is_over_the_board && unless_director(tournament, context))
    return why::checked_in_by_staff();
  if (tournament.status == Status::waiting) {
    entrant.is_checked_in = is_there;
    return std::nullopt;
  }
  if (!tournament.seed_of(entrant.id)) {
    if (!is_there) return std::nullopt;
    if (!tournament.takes_entries && unless_director(tournament, context)) return why::entries_closed();
    return admit_late(tournament, entrant.id, context);
  }
  return is_there ? Objection() : why::already_playing();
}

/// Only a director's word changes a board that is published: its player may be looking at a lost game.
void choose(Tournament& tournament, Entrant& entrant, const protocol::FinalsChoice& choice,
            const Context& context) {
  entrant.choice = choice;
  if (unless_director(tournament, context) || !tournament.is_in_finals()) return;
  const Round before = tournament.rounds.back();
  apply_choices(tournament);
  if (before != tournament.rounds.back())
    context.note({RulingKind::choice, {entrant.as_listed()}, static_cast<int>(tournament.rounds.size())});
}

Objection edit_part(Tournament& tournament, Entrant& entrant, const protocol::EditEntrant& request,
                    const Context& context) {
  if (has_ended(tournament.status)) return why::tournament_over();
  Objection refusal;
  if (request.reinstate.value_or(false)) refusal = reinstate(tournament, entrant, context);
  if (!refusal && request.sit_in)
    refusal = sit(tournament, entrant, *request.sit_in, /*is_out=*/false, context);
  if (!refusal && request.sit_out)
    refusal = sit(tournament, entrant, *request.sit_out, /*is_out=*/true, context);
  if (!refusal && request.choice) choose(tournament, entrant, *request.choice, context);
  // Last, since it may move the entrant.
  if (!refusal && request.checked_in) refusal = check_in(tournament, entrant, *request.checked_in, context);
  return refusal;
}

}  // namespace

void tell_apart(Tournament& tournament, const Profiles& profiles) {
  std::map<std::string, std::vector<Entrant*>> by_name;
  for (Entrant* entrant : listed_in(tournament)) {
    // One who has only just entered is the caller, whose profile comes with the commit.
    if (entrant->is_in_person() || profiles.contains(entrant->id))
      by_name[key_of(*entrant, profiles)].push_back(entrant);
  }
  for (const auto& [key, namesakes] : by_name) {
    for (Entrant* entrant : namesakes)
      entrant->mark = entrant->is_in_person() && namesakes.size() > 1 ? mark_of(*entrant, namesakes) : "";
  }
}

/// Details can be corrected also after the finish, for the rating file.
Objection apply(Tournament& tournament, const protocol::EditEntrant& request, const Context& context) {
  const PlayerId player = request.player.value_or(context.player.id);
  if (player != context.player.id || request.has_details()) {
    if (auto refusal = unless_director(tournament, context)) return refusal;
  }
  const std::vector<Entrant*> all = listed_in(tournament);
  const auto found = std::ranges::find(all, player, &Entrant::id);
  if (found == all.end()) return why::not_entered();
  if (auto refusal =
          request.has_details() ? edit_details(tournament, **found, request, context) : std::nullopt)
    return refusal;
  if (!request.reinstate && !request.sit_in && !request.sit_out && !request.choice && !request.checked_in)
    return std::nullopt;
  return edit_part(tournament, **found, request, context);
}

}  // namespace othello::tournament
