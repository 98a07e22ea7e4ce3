#include "server/services/tournaments/tournament_service.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "server/model/tournament/view.hpp"

namespace othello::services {
namespace {

std::vector<protocol::TournamentSummary> summaries_of(const Tables& tables,
                                                      const std::vector<tournament::Heading>& headings) {
  std::vector<protocol::TournamentSummary> summaries;
  summaries.reserve(headings.size());
  for (const tournament::Heading& heading : headings)
    summaries.push_back(
        summary_of(heading, tables.accounts->account_of({heading.tournament.director}).profile()));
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
    if (member->hides(director)) return why::entrant_must_enter(name);
    newcomer.profile = member->profile();
    newcomer.entrant.id = member->id;
    newcomer.entrant.name.clear();
  }
  return request;
}

}  // namespace

void TournamentService::handle(const protocol::CreateTournament& request, const Caller& caller, Moment now) {
  const TournamentCode code(core_.shards.place(core_.random.next()));
  host_.submit(code,
               TournamentHost::Create{
                   tournament::create(request, core_.site.first, code, caller.player().profile.id, now.wall)},
               caller, now);
}

void TournamentService::handle(const protocol::ListTournaments& /*request*/, const Caller& caller,
                               Moment /*now*/) {
  static constexpr int most_listed = 30;
  const auto list = [player = caller.player().profile.id,
                     has_lobby = core_.site.lobby](const Tables& tables) {
    return protocol::Tournaments{
        summaries_of(tables, tables.tournaments->entered_or_directed_by(player, most_listed)),
        summaries_of(tables, tables.tournaments->listed(has_lobby ? most_listed : 0)),
        summaries_of(tables, tables.tournaments->inviting(player, most_listed))};
  };
  core_.store.read<protocol::Tournaments>(Lane::browse, caller.asking(), list,
                                          caller.then_answer<protocol::Tournaments>());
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
  for (const auto& [name, rating] : *entrants) {
    const PlayerId id(core_.random.next());
    wanted.newcomers.push_back({{id, name, rating.value_or(0)}, {id, name}, rating.value_or(0) > 0});
  }
  core_.store.read<tournament::Admit>(
      Lane::browse, caller.acting(),
      [wanted, director = caller.player().profile.id](const Tables& tables) {
        return with_members(wanted, *tables.accounts, director);
      },
      caller.then<tournament::Admit>(
          [this, caller, code = request.tournament](const tournament::Admit& found, Moment then) {
            host_.submit(code, found, caller, then);
          }));
}

}  // namespace othello::services
