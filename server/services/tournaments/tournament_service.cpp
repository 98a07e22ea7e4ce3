#include "server/services/tournaments/tournament_service.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "server/services/tournaments/stored_tournament.hpp"

namespace othello::services {
namespace {

std::vector<protocol::TournamentSummary> summaries_of(const Tables& tables,
                                                      const std::vector<tournament::Heading>& headings,
                                                      const tournament::Viewer& viewer) {
  std::vector<protocol::TournamentSummary> summaries;
  summaries.reserve(headings.size());
  for (const tournament::Heading& heading : headings) {
    if (tables.may_view(heading, viewer)) summaries.push_back(tables.summary_of(heading));
  }
  return summaries;
}

/// Puts the member in the place of each name that begins with @.
Outcome<tournament::Admit> with_members(tournament::Admit request, const AccountTable& table,
                                        PlayerId director) {
  for (tournament::Admit::Newcomer& newcomer : request.newcomers) {
    if (!newcomer.entrant.name.starts_with('@')) continue;
    const std::string name = newcomer.entrant.name.substr(1);
    const auto member = table.member_called(name);
    if (!member) return why::no_such_member(name);
    if (member->is_banned) return why::entrant_banned(name);
    newcomer.shuns_director = member->hides(director);
    newcomer.profile = member->profile();
    newcomer.entrant.id = member->id;
    newcomer.entrant.name.clear();
  }
  return request;
}

Outcome<tournament::Appoint> appointment(const protocol::SetStaff& request, const AccountTable& table,
                                         PlayerId director) {
  const std::string name = request.name.substr(1);
  const auto member = table.member_called(name);
  if (!member) return why::no_such_member(name);
  const bool removes = request.remove.value_or(false);
  if (!removes && (member->is_banned || member->is_bot() || member->hides(director)))
    return why::unfit_director(name);
  return tournament::Appoint{member->profile(), removes};
}

/// Nobody takes leavers out of a tournament that is over.
Outcome<tournament::Reopen> reopening(const Tables& tables, TournamentCode code) {
  const auto found = tables.tournaments->find(code);
  if (!found) return why::no_such_tournament(code.text());
  tournament::Reopen request;
  for (const PlayerId player : found->accounts()) {
    if (tables.accounts->account_of({player}).has_left()) request.leavers.push_back(player);
  }
  return request;
}

Outcome<protocol::LogNews> log_in(const Tables& tables, const protocol::AskLog& request,
                                  const tournament::Viewer& viewer) {
  constexpr int rulings_a_page = 100;
  if (const auto heading = tables.heading_for(request.tournament, viewer);
      !heading && request.tournament != protocol::league_code)
    return heading.error();
  protocol::LogNews log{
      request.tournament,
      tables.tournaments->log_of(request.tournament, request.before.value_or(INT64_MAX), rulings_a_page)};
  ports::AccountCache known(*tables.accounts);
  const auto name = [&](protocol::Player& player) {
    if (player.name.empty()) player = known[player.id].profile();
  };
  for (protocol::Ruling& ruling : log.rulings) {
    if (ruling.by) name(*ruling.by);
    std::ranges::for_each(ruling.players, name);
  }
  return log;
}

}  // namespace

template <class Command>
void TournamentService::submit_after(std::function<Outcome<Command>(const Tables&)> find, TournamentCode code,
                                     const Caller& caller) {
  core_.store.read<Command>(Lane::browse, caller.acting(), std::move(find),
                            caller.then<Command>([this, caller, code](const Command& found, Moment then) {
                              host_.submit(code, found, caller, then);
                            }));
}

void TournamentService::handle(const protocol::SetStaff& request, const Caller& caller, Moment now) {
  if (!request.name.starts_with('@')) return host_.submit(request.tournament, request, caller, now);
  submit_after<tournament::Appoint>(
      [request, director = caller.player().profile.id](const Tables& tables) {
        return appointment(request, *tables.accounts, director);
      },
      request.tournament, caller);
}

void TournamentService::handle(const protocol::DirectTournament& request, const Caller& caller, Moment now) {
  const TournamentCode code = request.tournament;
  if (request.action != protocol::DirectorAction::reopen) return host_.submit(code, request, caller, now);
  submit_after<tournament::Reopen>([code](const Tables& tables) { return reopening(tables, code); }, code,
                                   caller);
}

void TournamentService::handle(const protocol::AskLog& request, const Caller& caller, Moment /*now*/) {
  core_.store.read<protocol::LogNews>(
      Lane::browse, caller.asking(),
      [request, viewer = caller.player().as_viewer()](const Tables& tables) {
        return log_in(tables, request, viewer);
      },
      caller.then_answer<protocol::LogNews>());
}

void TournamentService::handle(const protocol::CreateTournament& request, const Caller& caller, Moment now) {
  const TournamentCode code(core_.shards.place(core_.random.next()));
  const auto created =
      tournament::create(request, core_.site.first, code, caller.player().profile.id, now.wall);
  if (!created) return caller.refuse(created.error());
  host_.submit(code, TournamentHost::Create{*created, request.season}, caller, now);
}

void TournamentService::handle(const protocol::ListTournaments& request, const Caller& caller,
                               Moment /*now*/) {
  list(request, caller.player().profile.id, caller.asking(), caller.then_answer<protocol::Tournaments>());
}

void TournamentService::list(const protocol::ListTournaments& request, PlayerId player, Requester requester,
                             Done<protocol::Tournaments> done) {
  static constexpr int most_listed = 30;
  const auto find = [player, offset = request.offset.value_or(0),
                     has_lobby = core_.site.lobby && core_.site.tournaments](const Tables& tables) {
    const tournament::Viewer viewer = tables.viewer(player);
    return protocol::Tournaments{
        summaries_of(tables, tables.tournaments->entered_or_directed_by(player, most_listed, offset), viewer),
        summaries_of(tables, tables.tournaments->listed(has_lobby ? most_listed : 0), viewer),
        summaries_of(tables, tables.tournaments->inviting(player, most_listed), viewer)};
  };
  core_.store.read<protocol::Tournaments>(Lane::browse, std::move(requester), find, std::move(done));
}

void TournamentService::open(TournamentCode code, PlayerId player, Requester requester,
                             const Done<std::optional<WholeArena>>& done) {
  using Found = std::optional<WholeArena>;
  const auto find = [code, player, first = core_.site.first,
                     now = core_.monitor.last_check().wall](const Tables& tables) -> Outcome<Found> {
    if (code != protocol::league_code) {
      const auto heading = tables.heading_for(code, tables.viewer(player));
      if (!heading) return heading.error();
      if (!heading->tournament.settings.is_arena()) return Found();
    }
    const auto stored = StoredTournament::read(tables, code, first, now);
    if (!stored) return stored.error();
    const tournament::arena::Ranking ranking(*stored->state, stored->field);
    const std::vector<bool> nobody;
    const tournament::arena::View view{*stored->state, stored->field, ranking, stored->profiles, nobody};
    return Found({view.news(now, /*has_everyone=*/true), view.csv()});
  };
  const auto add_presence = [this, done](Outcome<Found> found, Moment now) {
    Found arena = found ? std::move(*found) : std::nullopt;
    if (!arena) return done(std::move(found), now);
    std::vector<PlayerId> players;
    for (const protocol::Placing& placing : arena->news.standings) players.push_back(placing.player.id);
    core_.find_online(
        players, now,
        [done, whole = std::move(*arena)](const std::set<PlayerId>& online, Moment then) mutable {
          for (protocol::Placing& placing : whole.news.standings) {
            if (placing.arena && placing.arena->state == protocol::ArenaState::away &&
                online.contains(placing.player.id))
              placing.arena->state = protocol::ArenaState::waiting;
          }
          done(Found(std::move(whole)), then);
        });
  };
  core_.store.read<Found>(Lane::browse, std::move(requester), find, add_presence);
}

std::optional<std::vector<protocol::RosterLine>> TournamentService::gather(const protocol::AddEntrants& part,
                                                                           const Caller& caller,
                                                                           Instant now) {
  constexpr std::chrono::minutes patience{1};
  if (part.total.value_or(0) <= std::ssize(part.entrants)) return part.entrants;
  const protocol::Player& director = caller.player().profile;
  if (!director.member) {
    caller.refuse(why::directors_only());
    return std::nullopt;
  }
  PartialList& list = partial_lists_[director.id];
  if (part.offset.value_or(0) == 0) list = {caller.session->number, part.tournament};
  if (list.session != caller.session->number || list.tournament != part.tournament ||
      std::ssize(list.entrants) != part.offset.value_or(0)) {
    caller.refuse(why::list_out_of_order());
    return std::nullopt;
  }
  list.entrants.insert(list.entrants.end(), part.entrants.begin(), part.entrants.end());
  list.expiry = now + patience;
  if (std::ssize(list.entrants) == part.total.value_or(0))
    return std::move(partial_lists_.extract(director.id).mapped().entrants);
  caller.acknowledge();
  return std::nullopt;
}

void TournamentService::tick(Moment now) {
  called_off_.tick(now);
  std::erase_if(partial_lists_, [now](const auto& entry) { return entry.second.expiry < now.instant; });
}

void TournamentService::handle(const protocol::AddEntrants& request, const Caller& sender, Moment now) {
  const auto entrants = gather(request, sender, now.instant);
  if (!entrants) return;
  // A list takes as much memory as a hundred other requests, so few may wait.
  constexpr int most_lists = 128;
  const std::string& address = sender.client->address;
  if (is_at(core_.limits.share_of_an_address(most_lists), lists_.held_by(address)))
    return sender.refuse(why::tournament_busy().after(retry_delay));
  Caller caller = sender;
  caller.place = lists_.take(address);

  tournament::Admit wanted{.reinstates = request.reinstate.value_or(false)};
  for (const auto& [name, rating, registration] : *entrants) {
    const PlayerId id(core_.random.next());
    wanted.newcomers.push_back({{id, name, rating.value_or(0)}, {id, name}, rating.value_or(0) > 0});
    wanted.newcomers.back().entrant.registration.update(registration);
  }
  submit_after<tournament::Admit>(
      [wanted, director = caller.player().profile.id](const Tables& tables) {
        return with_members(wanted, *tables.accounts, director);
      },
      request.tournament, caller);
}

}  // namespace othello::services
