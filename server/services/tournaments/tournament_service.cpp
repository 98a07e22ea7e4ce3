#include "server/services/tournaments/tournament_service.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "engine/text/unicode.hpp"
#include "server/model/tournament/view.hpp"

namespace othello::runtime {

namespace {

using protocol::ErrorCode;
using protocol::Refusal;

constexpr int most_listed = 30;

std::vector<protocol::TournamentSummary> summaries_of(const Tables& tables,
                                                      const std::vector<tournament::Heading>& headings) {
  std::vector<protocol::TournamentSummary> summaries;
  summaries.reserve(headings.size());
  for (const auto& [tournament, rounds_paired] : headings)
    summaries.push_back(
        summary_of(tournament, account_of(tables.roll, {tournament.director}).profile(), rounds_paired));
  return summaries;
}

void look_up(const accounts::AccountTable& roll, PlayerId director, tournament::Admit::Newcomer& newcomer) {
  if (!newcomer.entrant.name.starts_with('@')) return;
  const std::string name = newcomer.entrant.name.substr(1);
  const auto member = roll.member_called(name);
  if (!member) throw why::no_such_member(name);
  if (member->is_banned) throw why::entrant_banned(name);
  if (std::ranges::count(member->hidden, director) > 0) throw why::entrant_must_enter(name);
  newcomer.profile = member->profile();
  newcomer.entrant.id = member->id;
  newcomer.entrant.name.clear();
  if (!newcomer.has_rating)
    newcomer.entrant.rating = newcomer.profile.member.value_or(protocol::Membership{}).rating;
}

}  // namespace

void TournamentService::handle(const protocol::CreateTournament& request, const Caller& caller,
                               Moment /*now*/) {
  const PlayerId director = caller.player().profile.id;
  with_.store.read<int>(
      [director](const Tables& tables) { return tables.shelf.unfinished_of(director); }, caller.refuser(),
      [=, this](int unfinished, Moment now) {
        if (is_at(with_.limits.tournaments_per_member, unfinished)) {
          caller.refuse(why::too_many_tournaments());
          return;
        }
        const protocol::TournamentCode code(with_.shards.place(with_.random.next()));
        with_.host.submit(
            code,
            TournamentHost::Create{tournament::create(request, with_.site.first, code, director, now.wall)},
            caller, now);
      });
}

void TournamentService::handle(const protocol::ListTournaments& /*request*/, const Caller& caller,
                               Moment /*now*/) {
  const auto list = [player = caller.player().profile.id,
                     has_lobby = with_.site.lobby](const Tables& tables) {
    return protocol::Tournaments{
        summaries_of(tables, tables.shelf.entered_or_directed_by(player, most_listed)),
        summaries_of(tables, tables.shelf.listed(has_lobby ? most_listed : 0)),
        summaries_of(tables, tables.shelf.inviting(player, most_listed))};
  };
  with_.store.read<protocol::Tournaments>(
      list, caller.refuser(),
      [caller](const protocol::Tournaments& found, Moment /*then*/) { caller.answer(found); });
}

void TournamentService::handle(const protocol::AddEntrants& request, const Caller& caller, Moment /*now*/) {
  tournament::Admit wanted{.reinstates = request.reinstate.value_or(false)};
  for (const auto& [name, rating] : request.entrants) {
    const PlayerId id(with_.random.next());
    wanted.newcomers.push_back({{id, name, rating.value_or(0)}, {id, name}, rating.value_or(0) > 0});
  }
  const auto resolve = [wanted, director = caller.player().profile.id](const Tables& tables) {
    tournament::Admit found = wanted;
    for (auto& newcomer : found.newcomers) look_up(tables.roll, director, newcomer);
    return found;
  };
  with_.store.read<tournament::Admit>(
      resolve, caller.refuser(),
      [this, caller, code = request.tournament](const tournament::Admit& found, Moment now) {
        with_.host.submit(code, found, caller, now);
      });
}

}  // namespace othello::runtime
