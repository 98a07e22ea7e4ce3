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

Objection unless_free_seat(const Tournament& tournament) {
  const int most = tournament.is_all_at_once() ? protocol::most_entrants_at_once : protocol::most_entrants;
  if (std::ssize(tournament.entrants) + std::ssize(tournament.absent) >= most)
    return why::tournament_full(most);
  if (tournament.is_in_finals()) return why::finals_begun();
  if (tournament.status == Status::playing && !round_format(tournament).has_free_seat(tournament))
    return why::round_robin_full();
  return std::nullopt;
}

/// Until the start, who enters is nobody's ruling.
void note_entry(const Tournament& tournament, RulingKind kind, const Entrant& entrant,
                const Context& context) {
  if (tournament.status != Status::waiting) context.note({kind, {entrant.as_listed()}});
}

Objection append(Tournament& tournament, const Entrant& entrant, const Context& context) {
  if (auto refusal = unless_free_seat(tournament)) return refusal;
  tournament.entrants.push_back(entrant);
  note_entry(tournament, RulingKind::add, entrant, context);
  return std::nullopt;
}

void bring_back(const Tournament& tournament, Entrant& entrant, const Context& context) {
  entrant.missed_no_pairing = false;
  if (std::exchange(entrant.has_withdrawn, false))
    note_entry(tournament, RulingKind::reinstate, entrant, context);
}

/// The names by which a player may be meant: "BELMOR, Ana" is also Ana Belmor.
std::set<std::string> keys_of(const std::string& name, const protocol::Registration& details) {
  std::set<std::string> keys{person_key(name)};
  if (details.family_name && details.given_name) keys.insert(person_key(details.full_name()));
  if (const auto comma = name.find(", "); comma != std::string::npos && details.wof_id)
    keys.insert(person_key(name.substr(comma + 2) + " " + name.substr(0, comma)));
  return keys;
}

/// The account plays in place of a line that the director listed.
Objection take_place(const Tournament& tournament, Entrant& line, const Entrant& entrant,
                     const Context& context) {
  if (tournament.status != Status::waiting) return why::name_at_real_board(line.name);
  if (line.registration.id() > 0)
    context.note({.kind = RulingKind::claim,
                  .players = {{entrant.id}},
                  .text = fmt::format("{} ({})", line.name, line.registration.id())});
  line.id = entrant.id;
  line.name.clear();
  line.key.reset();
  line.registration.update(entrant.registration);
  if (line.rating == 0) line.rating = entrant.rating;
  return std::nullopt;
}

/// One name is one person, unless the director tells them apart. So a player takes the place of the line that
/// the director listed for them. Anyone can take any name, so a line with a federation id needs more: its
/// link, which gives `own_line`, or a director's word.
Objection enter_by_account(Tournament& tournament, const Entrant& entrant, const protocol::Player& profile,
                           const Context& context, Entrant* own_line = nullptr) {
  const bool is_vouched_for =
      drop_invitation(tournament, entrant.id) || !unless_director(tournament, context);
  if (auto refusal =
          tournament.settings.is_club_only() ? unless_eligible(tournament, profile, context) : std::nullopt)
    return refusal;
  std::erase(tournament.declined, entrant.id);
  if (Entrant* known = find_in(tournament.entrants, entrant.id)) {
    if (auto refusal = count_own_ruling(tournament, *known, context)) return refusal;
    bring_back(tournament, *known, context);
    return std::nullopt;
  }
  if (find_in(tournament.absent, entrant.id) != nullptr) return admit_late(tournament, entrant.id, context);
  if (auto refusal = unless_eligible(tournament, profile, context)) return refusal;
  const std::string key = person_key(profile.name);
  const bool may_share = may_share_a_name(profile);
  std::vector<Entrant*> listed;
  for (Entrant& other : tournament.entrants) {
    if (!other.is_in_person()) {
      if (!may_share && person_key(name_of(context.profiles, other)) == key)
        return why::name_has_entered(profile.name);
    } else if (other.registration.has_id_of(entrant.registration) ||
               (keys_of(other.name, other.registration).contains(key) &&
                !other.registration.differs_from(entrant.registration))) {
      listed.push_back(&other);
    }
  }
  if (own_line != nullptr)
    return take_place(tournament, *own_line, {.id = entrant.id, .rating = entrant.rating}, context);
  if (listed.empty()) return append(tournament, entrant, context);
  Entrant& line = *listed.front();
  if (tournament.status == Status::waiting && line.registration.id() > 0 && !is_vouched_for)
    return why::name_needs_link(line.name);
  if (listed.size() > 1) return why::name_at_real_board(line.name);
  return take_place(tournament, line, entrant, context);
}

Objection correct(const Tournament& tournament, Entrant& known, const Admit::Newcomer& newcomer) {
  const bool has_started = tournament.status != Status::waiting;
  if (!has_started && known.is_in_person()) known.name = newcomer.entrant.name;
  known.registration.update(newcomer.entrant.registration);
  if (!newcomer.has_rating || known.rating == newcomer.entrant.rating) return std::nullopt;
  if (has_started) return why::rating_is_seeded(newcomer.profile.name);
  known.rating = newcomer.entrant.rating;
  return std::nullopt;
}

/// That ends with a withdrawal, and does not cover results that an organiser types and that are rated.
bool has_agreed_by_joining(const Tournament& tournament, PlayerId member, const Context& context) {
  return context.organises(member) && !tournament.rates_real_boards() && !tournament.seed_of(member) &&
         std::ranges::count(tournament.declined, member) == 0;
}

/// Anyone who has not agreed to be entered is invited.
Objection add_member(Tournament& tournament, const Admit::Newcomer& newcomer, bool reinstates,
                     const Context& context) {
  if (Entrant* known = find_in(tournament.entrants, newcomer.entrant.id)) {
    if (auto refusal = correct(tournament, *known, newcomer)) return refusal;
    if (!known->has_withdrawn || !reinstates) return std::nullopt;
  } else if (find_in(tournament.absent, newcomer.entrant.id) != nullptr) {
    return reinstates ? admit_late(tournament, newcomer.entrant.id, context) : std::nullopt;
  } else {
    if (auto refusal = unless_eligible(tournament, newcomer.profile, context)) return refusal;
    if (auto refusal = unless_free_seat(tournament)) return refusal;
  }
  if (context.is_own(newcomer.profile) || has_agreed_by_joining(tournament, newcomer.entrant.id, context))
    return enter_by_account(tournament, newcomer.entrant, newcomer.profile, context);
  if (newcomer.shuns_director) return why::entrant_must_enter(newcomer.profile.name);
  if (Entrant* invited = find_in(tournament.invited, newcomer.entrant.id)) {
    if (newcomer.has_rating) invited->rating = newcomer.entrant.rating;
    invited->registration.update(newcomer.entrant.registration);
  } else {
    if (std::ssize(tournament.invited) >= protocol::most_entrants)
      return why::too_many_invitations(protocol::most_entrants);
    tournament.invited.push_back(newcomer.entrant);
  }
  return std::nullopt;
}

Objection add_in_person(Tournament& tournament, const Admit::Newcomer& newcomer, const Context& context) {
  if (tournament.settings.is_paired()) return why::paired_games_unfit();
  if (auto refusal = unless_eligible(tournament, newcomer.profile, context)) return refusal;
  return append(tournament, newcomer.entrant, context);
}

/// Finds whom a line of a list means, among the players that a tournament has.
class KnownPlayers {
 public:
  KnownPlayers(const Tournament& tournament, const Context& context) {
    for (const auto* list : {&tournament.entrants, &tournament.absent, &tournament.invited}) {
      for (const Entrant& entrant : *list) add(entrant, name_of(context.profiles, entrant));
    }
  }

  void add(const Entrant& entrant, const std::string& name) {
    const Known known{entrant.id, entrant.registration, name, entrant.is_in_person()};
    for (const std::string& key : keys_of(name, entrant.registration)) by_name_.emplace(key, known);
    if (entrant.registration.id() > 0) by_id_.emplace(entrant.registration.id(), known);
  }

  /// Empty for somebody new.
  Outcome<std::optional<PlayerId>> meant_by(const Admit::Newcomer& line) const {
    const protocol::Registration& details = line.entrant.registration;
    const auto holder = by_id_.find(details.id());
    const std::set<std::string> keys = keys_of(line.profile.name, details);
    if (holder != by_id_.end()) {
      const Known& known = holder->second;
      const auto is_called = [&](const std::string& key) { return keys.contains(key); };
      // A slip in an id must not rename somebody else.
      if (known.id != line.entrant.id &&
          !std::ranges::any_of(keys_of(known.name, known.details), is_called) &&
          known.is_in_person == line.entrant.is_in_person())
        return why::id_has_entered(known.name, details.id());
      if (line.entrant.is_in_person()) return std::optional(known.id);
    }
    if (!line.entrant.is_in_person()) return std::optional(line.entrant.id);
    std::optional<PlayerId> found;
    for (const std::string& key : keys) {
      for (auto [each, end] = by_name_.equal_range(key); each != end; ++each) {
        const Known& known = each->second;
        if (known.details.differs_from(details) || found == known.id) continue;
        if (found) return why::namesakes_unclear(line.profile.name);
        found = known.id;
      }
    }
    return found;
  }

 private:
  struct Known {
    PlayerId id;
    protocol::Registration details;
    std::string name;
    bool is_in_person = false;
  };

  std::multimap<std::string, Known> by_name_;
  std::map<std::int64_t, Known> by_id_;
};

/// For a name that the tournament has already, as that of `player`.
Objection add_again(Tournament& tournament, PlayerId player, Admit::Newcomer newcomer, bool reinstates,
                    const Context& context) {
  if (find_in(tournament.absent, player) != nullptr)
    return reinstates ? admit_late(tournament, player, context) : std::nullopt;
  Entrant* known = find_in(tournament.entrants, player);
  if (known != nullptr && known->is_in_person()) {
    if (reinstates) bring_back(tournament, *known, context);
    return correct(tournament, *known, newcomer);
  }
  // They have come by the link, or been invited.
  newcomer.profile = context.profiles.at(player);
  newcomer.entrant.id = player;
  newcomer.entrant.name.clear();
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

bool drop_absentee(Tournament& tournament, PlayerId player) {
  return std::erase_if(tournament.absent, [&](const Entrant& each) { return each.id == player; }) > 0;
}

}  // namespace

void take_out(Tournament& tournament, Seed seed) {
  Entrant& entrant = tournament.entrants[seed];
  if (tournament.status == Status::waiting) {
    tournament.entrants.erase(tournament.entrants.begin() + seed);
    return;
  }
  entrant.is_out_for_absence = false;
  if (!std::exchange(entrant.has_withdrawn, true))
    entrant.missed_no_pairing = tournament.next_round() > tournament.settings.rounds;
}

void drop_player(Tournament& tournament, PlayerId player, const Context& context) {
  drop_invitation(tournament, player);
  drop_absentee(tournament, player);
  const auto seed = tournament.seed_of(player);
  if (!seed) return;
  if (const Entrant& entrant = tournament.entrants[*seed]; !entrant.has_withdrawn)
    note_entry(tournament, RulingKind::withdraw, entrant, context);
  take_out(tournament, *seed);
}

Objection admit_late(Tournament& tournament, PlayerId player, const Context& context) {
  Entrant latecomer = *find_in(tournament.absent, player);
  latecomer.is_checked_in = true;
  drop_absentee(tournament, player);
  return append(tournament, latecomer, context);
}

Objection apply(Tournament& tournament, const protocol::Enter& request, const Context& context) {
  const protocol::Player& player = context.player;
  const Entrant* known = find_in(tournament.entrants, player.id);
  const auto keyed = std::ranges::find(tournament.entrants, request.key, &Entrant::key);
  Entrant* own_line = request.key && keyed != tournament.entrants.end() ? &*keyed : nullptr;
  if (own_line != nullptr && tournament.status != Status::waiting)
    return why::name_at_real_board(own_line->name);
  if (own_line != nullptr && known != nullptr) return why::entered_otherwise();
  // A key ends when it is used, so this also answers a second tap.
  if (known != nullptr && !known->has_withdrawn) return std::nullopt;
  if (request.key && own_line == nullptr) return why::wrong_key();
  if (has_ended(tournament.status)) return why::tournament_over();
  const Entrant* invited = find_in(tournament.invited, player.id);
  if (tournament.has_begun_all()) return why::tournament_started();
  if (!tournament.takes_entries && invited == nullptr && own_line == nullptr) return why::entries_closed();
  const Entrant entrant =
      invited != nullptr
          ? *invited
          : Entrant{.id = player.id, .rating = player.rating(tournament.settings.terms.is_slow())};
  return enter_by_account(tournament, entrant, player, context, own_line);
}

Objection apply(Tournament& tournament, const protocol::Withdraw& request, const Context& context) {
  const PlayerId player = request.player.value_or(context.player.id);
  if (auto refusal = player != context.player.id ? unless_director(tournament, context) : std::nullopt)
    return refusal;
  if (has_ended(tournament.status)) return why::tournament_over();
  if (player == context.player.id && context.club.has(player) &&
      std::ranges::count(tournament.declined, player) == 0)
    tournament.declined.push_back(player);
  if (drop_invitation(tournament, player) || drop_absentee(tournament, player)) return std::nullopt;
  if (!tournament.seed_of(player)) return why::not_entered();
  drop_player(tournament, player, context);
  return std::nullopt;
}

Objection apply(Tournament& tournament, const Admit& request, const Context& context) {
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  KnownPlayers known(tournament, context);
  std::set<PlayerId> given;
  for (Admit::Newcomer newcomer : request.newcomers) {
    if (!newcomer.has_rating)
      newcomer.entrant.rating = newcomer.profile.rating(tournament.settings.terms.is_slow());
    const auto meant = known.meant_by(newcomer);
    if (!meant) return meant.error();
    if (!given.insert(meant->value_or(newcomer.entrant.id)).second)
      return why::entrant_twice(newcomer.profile.name);
    Objection refusal;
    if (!newcomer.entrant.is_in_person()) {
      refusal = add_member(tournament, newcomer, request.reinstates, context);
      known.add(newcomer.entrant, newcomer.profile.name);
    } else if (const std::optional<PlayerId> player = *meant) {
      refusal = add_again(tournament, *player, newcomer, request.reinstates, context);
    } else {
      refusal = add_in_person(tournament, newcomer, context);
      known.add(newcomer.entrant, newcomer.profile.name);
    }
    if (refusal) return refusal;
  }
  return std::nullopt;
}

bool is_due(const Tournament& tournament, const Depart& request) {
  if (passes_to_the_heir(tournament, request)) return true;
  if (has_ended(tournament.status)) return false;
  const auto seed = tournament.seed_of(request.leaver);
  return (seed &&
          (!tournament.entrants[*seed].has_withdrawn || tournament.entrants[*seed].is_out_for_absence)) ||
         std::ranges::count(tournament.invited, request.leaver, &Entrant::id) > 0 ||
         std::ranges::count(tournament.absent, request.leaver, &Entrant::id) > 0 ||
         std::ranges::count(tournament.co_directors, request.leaver) > 0 ||
         (tournament.director == request.leaver && !tournament.settings.club &&
          (!tournament.co_directors.empty() || tournament.is_paused || tournament.draft ||
           tournament.options().has_drafts() || needs_its_director(tournament)));
}

/// A club's event is left to its organisers. In any other the first co-director takes over, and without one
/// it runs to its end by itself if it can.
Objection apply(Tournament& tournament, const Depart& request, const Context& context) {
  if (request.heir && passes_to_the_heir(tournament, request)) {
    drop_invitation(tournament, request.heir->id);
    drop_absentee(tournament, request.heir->id);
    Entrant& entrant = *find_in(tournament.entrants, request.leaver);
    entrant.id = request.heir->id;
    if (tournament.status == Status::waiting && entrant.rating == 0)
      entrant.rating = request.heir->rating(tournament.settings.terms.is_slow());
    return std::nullopt;
  }
  if (has_ended(tournament.status)) return why::tournament_over();
  drop_player(tournament, request.leaver, context);
  std::erase(tournament.co_directors, request.leaver);
  if (tournament.director != request.leaver || tournament.settings.club) return std::nullopt;
  if (!tournament.co_directors.empty()) {
    tournament.director = tournament.co_directors.front();
    std::erase(tournament.co_directors, tournament.director);
    return std::nullopt;
  }
  tournament.is_paused = false;
  tournament.draft.reset();
  tournament.settings.options.drafts.reset();
  if (needs_its_director(tournament)) finish(tournament, context);
  return std::nullopt;
}

}  // namespace othello::tournament
