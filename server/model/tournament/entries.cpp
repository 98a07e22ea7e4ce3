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

using protocol::ErrorCode;
using protocol::person_key;
using protocol::Refusal;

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

void require_eligible(const Tournament& tournament, const protocol::Player& profile) {
  if (tournament.settings.terms.is_rated && !profile.member)
    throw Refusal{ErrorCode::members_only,
                  fmt::format("the tournament is rated, and {} is not a member", quote(profile.name))};
  if (profile.is_bot() && !tournament.settings.takes_bots)
    throw Refusal{ErrorCode::forbidden, "the tournament is not open to bots"};
}

void require_room(const Tournament& tournament) {
  const protocol::TournamentSettings& settings = tournament.settings;
  allow_if(std::ssize(tournament.entrants) < protocol::most_entrants,
           "the tournament is full, at 512 players");
  const bool has_schedule =
      tournament.status == Status::playing && settings.system != protocol::System::swiss;
  allow_if(!has_schedule || std::ssize(tournament.entrants) < round_robin_seats(settings),
           "the round robin has started, and has no free seat");
}

/// In a tournament, one name is one person. So a player takes the place of the line that the director
/// listed for them.
void enter_by_account(Tournament& tournament, const Entrant& entrant, const protocol::Player& profile,
                      const Context& context) {
  drop_invitation(tournament, entrant.id);
  if (Entrant* known = find_in(tournament.entrants, entrant.id)) {
    known->has_withdrawn = false;
    return;
  }
  require_eligible(tournament, profile);
  const std::string key = person_key(profile.name);
  // The server gives out numbered names by chance. A guest never has a member's name.
  const bool may_share = profile.member || key.starts_with("guest ");
  for (Entrant& other : tournament.entrants) {
    if ((may_share && !other.is_in_person()) || person_key(name_of(other, context)) != key) continue;
    if (!other.is_in_person())
      throw Refusal{ErrorCode::name_taken,
                    fmt::format("{} has entered already: if that is someone else, change your name",
                                quote(profile.name))};
    if (tournament.status != Status::waiting)
      throw Refusal{ErrorCode::name_taken,
                    fmt::format("the director has listed {}, who plays at a real board", quote(other.name))};
    other = {.id = entrant.id, .rating = other.rating > 0 ? other.rating : entrant.rating};
    return;
  }
  require_room(tournament);
  tournament.entrants.push_back(entrant);
}

void take_out(Tournament& tournament, Seed seed) {
  if (tournament.status == Status::waiting) {
    tournament.entrants.erase(tournament.entrants.begin() + seed);
  } else {
    tournament.entrants[seed].has_withdrawn = true;
  }
}

void correct(const Tournament& tournament, Entrant& known, const Admit::Newcomer& newcomer) {
  const bool has_started = tournament.status != Status::waiting;
  if (!has_started && known.is_in_person()) known.name = newcomer.entrant.name;
  if (!newcomer.has_rating || known.rating == newcomer.entrant.rating) return;
  if (has_started)
    throw Refusal{ErrorCode::not_allowed,
                  fmt::format("the players are seeded, so the rating of {} cannot change",
                              quote(newcomer.profile.name))};
  known.rating = newcomer.entrant.rating;
}

/// The director speaks only for themself and their own bots. Anyone else is invited.
void add_member(Tournament& tournament, const Admit::Newcomer& newcomer, bool reinstates,
                const Context& context) {
  if (Entrant* known = find_in(tournament.entrants, newcomer.entrant.id)) {
    correct(tournament, *known, newcomer);
    if (!known->has_withdrawn || !reinstates) return;
  } else {
    require_eligible(tournament, newcomer.profile);
    require_room(tournament);
  }
  if (newcomer.profile.person() == context.player.id || newcomer.profile.id == context.player.id) {
    enter_by_account(tournament, newcomer.entrant, newcomer.profile, context);
  } else if (Entrant* invited = find_in(tournament.invited, newcomer.entrant.id)) {
    if (newcomer.has_rating) invited->rating = newcomer.entrant.rating;
  } else {
    allow_if(std::ssize(tournament.invited) < protocol::most_entrants,
             "512 invitations are open: withdraw one");
    tournament.invited.push_back(newcomer.entrant);
  }
}

bool needs_its_director(const Tournament& tournament) {
  const auto sits_at_a_real_board = [](const Entrant& entrant) { return entrant.is_in_person(); };
  return tournament.status == Status::waiting || tournament.settings.is_over_the_board ||
         std::ranges::any_of(tournament.entrants, sits_at_a_real_board);
}

}  // namespace

void apply(Tournament& tournament, const protocol::Enter& /*request*/, const Context& context) {
  const protocol::Player& player = context.player;
  const Entrant* known = find_in(tournament.entrants, player.id);
  if (known != nullptr && !known->has_withdrawn) return;
  require_unfinished(tournament);
  const Entrant* invited = find_in(tournament.invited, player.id);
  allow_if(tournament.takes_entries || invited != nullptr, "entries are closed: ask the director");
  const Entrant entrant =
      invited != nullptr
          ? *invited
          : Entrant{.id = player.id, .rating = player.member.value_or(protocol::Membership{}).rating};
  enter_by_account(tournament, entrant, player, context);
}

void apply(Tournament& tournament, const protocol::Withdraw& request, const Context& context) {
  const PlayerId player = request.player.value_or(context.player.id);
  if (player != context.player.id) require_director(tournament, context);
  require_unfinished(tournament);
  if (drop_invitation(tournament, player)) return;
  const auto seed = tournament.seed_of(player);
  if (!seed) throw Refusal{ErrorCode::no_such_player, "that player has not entered"};
  take_out(tournament, *seed);
}

void apply(Tournament& tournament, const Admit& request, const Context& context) {
  require_director(tournament, context);
  require_unfinished(tournament);
  std::map<std::string, PlayerId> by_name;
  for (const auto* list : {&tournament.entrants, &tournament.invited}) {
    for (const Entrant& entrant : *list) by_name.emplace(person_key(name_of(entrant, context)), entrant.id);
  }

  std::set<std::string> given;
  for (Admit::Newcomer newcomer : request.newcomers) {
    const std::string key = person_key(newcomer.profile.name);
    if (!given.insert(key).second)
      throw Refusal{ErrorCode::not_allowed,
                    fmt::format("{} is in the list twice; tell the two apart", quote(newcomer.profile.name))};
    const auto namesake = by_name.find(key);
    if (!newcomer.entrant.is_in_person()) {
      add_member(tournament, newcomer, request.reinstates, context);
    } else if (namesake == by_name.end()) {
      require_eligible(tournament, newcomer.profile);
      require_room(tournament);
      tournament.entrants.push_back(newcomer.entrant);
    } else if (Entrant* known = find_in(tournament.entrants, namesake->second);
               known && known->is_in_person()) {
      correct(tournament, *known, newcomer);
      known->has_withdrawn &= !request.reinstates;
    } else {
      // They have come by the link, or been invited.
      newcomer.profile = context.profiles.at(namesake->second);
      newcomer.entrant = {.id = namesake->second, .rating = newcomer.entrant.rating};
      allow_if(newcomer.profile.member || known == nullptr || !known->has_withdrawn || !request.reinstates,
               "a guest comes back by entering again: open the entries for them");
      add_member(tournament, newcomer, request.reinstates, context);
    }
  }
}

bool is_due(const Tournament& tournament, const Depart& request) {
  if (has_ended(tournament.status)) return false;
  const auto seed = tournament.seed_of(request.leaver);
  return (seed && !tournament.entrants[*seed].has_withdrawn) ||
         std::ranges::count(tournament.invited, request.leaver, &Entrant::id) > 0 ||
         (tournament.director == request.leaver && (tournament.is_paused || needs_its_director(tournament)));
}

/// A tournament that can run to its end without a director does so.
void apply(Tournament& tournament, const Depart& request, const Context& /*context*/) {
  require_unfinished(tournament);
  drop_invitation(tournament, request.leaver);
  if (const auto seed = tournament.seed_of(request.leaver)) take_out(tournament, *seed);
  if (tournament.director != request.leaver) return;
  tournament.is_paused = false;
  if (needs_its_director(tournament)) finish(tournament);
}

}  // namespace othello::tournament
