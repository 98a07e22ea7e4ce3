#include "server/services/clubs/club_service.hpp"

#include <algorithm>
#include <chrono>
#include <random>
#include <type_traits>

#include "protocol/names.hpp"
#include "server/services/clubs/club_pages.hpp"

namespace othello::services {
namespace {

using protocol::ClubRole;

constexpr int most_clubs_owned = 5;
constexpr int most_clubs_joined = 50;

/// A club by link gives nothing away, not even that its name is in use.
Objection unless_name_free(const ClubTable& clubs, const club::Club& named) {
  for (const ClubCode code : clubs.called(named.name)) {
    const auto other = clubs.find(code);
    if (other && code != named.code &&
        ((other->is_listed() && named.is_listed()) ||
         other->with_role(ClubRole::owner) == named.with_role(ClubRole::owner)))
      return why::club_name_taken(other->name);
  }
  return std::nullopt;
}

/// What the club alone cannot tell. Each runs after the request has been applied to `after`.
Objection vet_change(const Tables& /*tables*/, const club::Club& /*after*/, const auto& /*request*/,
                     PlayerId /*sender*/) {
  return std::nullopt;
}

Objection vet_change(const Tables& tables, const club::Club& after, const protocol::ChangeClub& request,
                     PlayerId /*sender*/) {
  return request.name || request.access ? unless_name_free(*tables.clubs, after) : std::nullopt;
}

Objection vet_change(const Tables& tables, const club::Club& after, const protocol::JoinClub& /*request*/,
                     PlayerId sender) {
  // A deleted member's connection may not have closed yet, and nothing would take them out again.
  if (tables.accounts->account_of({sender}).has_left()) return why::account_gone();
  const std::vector<protocol::ClubSummary> own = tables.clubs->joined_by(sender);
  if (std::ssize(own) >= most_clubs_joined &&
      std::ranges::count(own, after.code, &protocol::ClubSummary::club) == 0)
    return why::too_many_clubs(most_clubs_joined);
  return std::nullopt;
}

Objection vet_change(const Tables& tables, const club::Club& after, const protocol::DeleteClub& /*request*/,
                     PlayerId /*sender*/) {
  if (!tables.tournaments->held_by(after.code, /*finished=*/false, 1, 0).empty())
    return why::club_has_events();
  return std::nullopt;
}

Objection vet_change(const Tables& tables, const club::Club& after, const protocol::SetSeason& request,
                     PlayerId /*sender*/) {
  for (const TournamentCode event : request.add.value_or(std::vector<TournamentCode>())) {
    const auto heading = tables.tournaments->heading(event);
    if (!heading || heading->tournament.settings.club != after.code)
      return why::not_the_clubs_event(event.text());
  }
  return std::nullopt;
}

/// Gives the number of the club's newest season.
template <class Request>
Outcome<int> change_in(Tables& tables, const Request& request, const club::Actor& actor) {
  std::optional<protocol::LinkKey> key;  // NOLINT(misc-const-correctness): one kind of request sets it
  if constexpr (std::is_same_v<Request, protocol::JoinClub>) key = request.key;
  const auto before = tables.clubs->find_for(request.club, {actor.id, actor.is_admin}, key);
  if (!before) return before.error();
  club::Club after = *before;
  if (auto refusal = club::apply(after, request, actor)) return *refusal;
  if (auto refusal = vet_change(tables, after, request, actor.id)) return *refusal;
  tables.clubs->save(&*before, after);
  if (actor.is_admin) {
    club::Actor as_member = actor;
    as_member.is_admin = false;
    if (club::Club tried = *before; club::apply(tried, request, as_member))
      tables.moderation->note({.at = actor.now,
                               .by = actor.id,
                               .action = protocol::AdminAction::manage_club,
                               .subject = after.code.text(),
                               .note = std::string(Request::type)});
  }
  return after.seasons_made;
}

bool was_played(const Tables& tables, TournamentCode event) {
  const auto heading = tables.tournaments->heading(event);
  return heading && (heading->rounds_paired > 0 || heading->tournament.arena.bouts > 0);
}

}  // namespace

club::Actor ClubService::actor_of(const Caller& caller, Moment now) {
  return {caller.player().profile.id, caller.player().standing.is_admin, now.wall,
          protocol::LinkKey(core_.random.next())};
}

void ClubService::handle(const protocol::CreateClub& request, const Caller& caller, Moment now) {
  const club::Actor founder = actor_of(caller, now);
  const club::Club club = club::found(request, ClubCode(core_.random.next()), founder);
  const auto save = [club, owner = founder.id](Tables& tables) -> Outcome<ClubCode> {
    if (std::ranges::count(tables.clubs->joined_by(owner), ClubRole::owner, &protocol::ClubSummary::role) >=
        most_clubs_owned)
      return why::too_many_own_clubs(most_clubs_owned);
    if (auto refusal = vet_change(tables, club, protocol::JoinClub{}, owner)) return *refusal;
    if (auto refusal = unless_name_free(*tables.clubs, club)) return *refusal;
    tables.clubs->save(nullptr, club);
    return club.code;
  };
  core_.store.write<ClubCode>(caller.acting(), save, now,
                              caller.then<ClubCode>([this, caller](ClubCode code, Moment then) {
                                handle(protocol::AskClub{{code}}, caller, then);
                              }));
}

void ClubService::change(const Change& request, const Caller& caller, Moment now) {
  const auto save = [request, actor = actor_of(caller, now)](Tables& tables) {
    return std::visit([&](const auto& body) { return change_in(tables, body, actor); }, request);
  };
  const auto answer = [this, request, caller](int newest_season, Moment then) {
    const ClubCode code = std::visit([](const auto& body) { return body.club; }, request);
    const auto* role = std::get_if<protocol::SetClubRole>(&request);
    const bool has_left =
        role != nullptr && role->player == caller.player().profile.id && role->role < ClubRole::member;
    if (const auto* set = std::get_if<protocol::SetSeason>(&request)) {
      handle(protocol::AskSeason{{code}, set->season.value_or(newest_season)}, caller, then);
    } else if (has_left || is_one_of<protocol::LeaveClub, protocol::DeleteClub>(request)) {
      caller.acknowledge();
    } else {
      handle(protocol::AskClub{{code}}, caller, then);
    }
  };
  core_.store.write<int>(caller.acting(), save, now, caller.then<int>(answer));
}

void ClubService::handle(const protocol::ListClubs& request, const Caller& caller, Moment /*now*/) {
  list(request, caller.player().profile.id, caller.asking(), caller.then_answer<protocol::Clubs>());
}

void ClubService::handle(const protocol::AskClub& request, const Caller& caller, Moment /*now*/) {
  page(request, caller.player().profile.id, caller.asking(), caller.then_answer<protocol::ClubNews>());
}

void ClubService::handle(const protocol::AskSeason& request, const Caller& caller, Moment /*now*/) {
  season(request, caller.player().profile.id, caller.asking(), caller.then_answer<protocol::SeasonNews>());
}

void ClubService::list(const protocol::ListClubs& request, PlayerId asker, Requester requester,
                       Done<protocol::Clubs> done) {
  const auto find = [part = protocol::name_key(request.search.value_or("")), asker](const Tables& tables) {
    constexpr int most_listed = 50;
    return protocol::Clubs{tables.clubs->joined_by(asker), tables.clubs->listed(part, asker, most_listed)};
  };
  core_.store.read<protocol::Clubs>(Lane::browse, std::move(requester), find, std::move(done));
}

void ClubService::page(const protocol::AskClub& request, PlayerId asker, Requester requester,
                       const Done<protocol::ClubNews>& done) {
  const auto find = [request, asker](const Tables& tables) -> Outcome<protocol::ClubNews> {
    const auto club = tables.clubs->find_for(request.club, tables.viewer(asker), request.key);
    if (!club) return club.error();
    return club_page(tables, *club, asker, request.offset.value_or(0));
  };
  const auto add_presence = [this, done](Outcome<protocol::ClubNews> found, Moment now) {
    if (!found) return done(std::move(found), now);
    protocol::ClubNews news = std::move(*found);
    if (!news.page) return done(std::move(news), now);
    protocol::ClubPage shown = std::move(*news.page);
    std::vector<PlayerId> members;
    members.reserve(shown.members.size());
    for (const protocol::ClubMember& member : shown.members) members.push_back(member.player.id);
    core_.find_online(members, now,
                      [done, news, shown](const std::set<PlayerId>& online, Moment then) mutable {
                        for (protocol::ClubMember& member : shown.members)
                          member.is_online = online.contains(member.player.id);
                        news.page = std::move(shown);
                        done(std::move(news), then);
                      });
  };
  core_.store.read<protocol::ClubNews>(Lane::browse, std::move(requester), find, add_presence);
}

void ClubService::season(const protocol::AskSeason& request, PlayerId asker, Requester requester,
                         Done<protocol::SeasonNews> done) {
  const auto find = [request, asker](const Tables& tables) -> Outcome<protocol::SeasonNews> {
    const auto club = tables.clubs->find_for(request.club, tables.viewer(asker));
    if (!club) return club.error();
    return season_page(tables, *club, asker, request.season);
  };
  core_.store.read<protocol::SeasonNews>(Lane::browse, std::move(requester), find, std::move(done));
}

void ClubService::tick(Moment now) {
  using Codes = std::vector<ClubCode>;
  static constexpr int clubs_at_once = 20;
  if (now.instant < next_look_ || !core_.site.clubs || !core_.shards.has(Topic::presence())) return;
  next_look_ = Instant::max();
  core_.store.read<Codes>(
      Lane::browse, {},
      [time = now.wall](const Tables& tables) { return tables.clubs->due_by(time, clubs_at_once); },
      [this](const Outcome<Codes>& due, Moment then) {
        next_look_ = then.instant + (due && !due->empty() ? retry_delay : std::chrono::seconds(15));
        for (const ClubCode code : due ? *due : Codes()) repeat_events(code, then);
      });
}

/// The new events go straight to the store, where their nodes find them when they are about to start.
void ClubService::repeat_events(ClubCode code, Moment now) {
  const auto make = [code, time = now.wall, seed = core_.random.next()](Tables& tables) {
    const auto before = tables.clubs->find(code);
    if (!before) return;
    club::Club after = *before;
    std::mt19937_64 dice(seed);
    for (const tournament::Tournament& event : club::repeat_events(
             after, time, [&] { return TournamentCode(dice()); },
             [&](TournamentCode last) { return was_played(tables, last); }))
      tables.tournaments->save(nullptr, event);
    tables.clubs->save(&*before, after);
  };
  core_.store.write({}, make, now);
}

}  // namespace othello::services
