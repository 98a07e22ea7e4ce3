#include <algorithm>

#include "protocol/names.hpp"
#include "server/model/tournament/checks.hpp"

namespace othello::tournament {

/// For a scorer. Naming one again keeps their link.
Objection apply(Tournament& tournament, const protocol::SetStaff& request, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  std::vector<protocol::Scorer>& scorers = tournament.scorers;
  const auto known =
      std::ranges::find(scorers, protocol::person_key(request.name),
                        [](const protocol::Scorer& scorer) { return protocol::person_key(scorer.name); });
  if (request.remove.value_or(false)) {
    if (known == scorers.end()) return why::not_on_staff(request.name);
    context.note({.kind = RulingKind::remove_scorer, .text = known->name});
    scorers.erase(known);
  } else if (known != scorers.end()) {
    known->relays = request.relays.value_or(known->relays);
  } else {
    if (std::ssize(scorers) >= protocol::most_scorers) return why::too_much_staff(protocol::most_scorers);
    scorers.push_back({request.name, context.new_key(), request.relays.value_or(false)});
    context.note({.kind = RulingKind::add_scorer, .text = request.name});
  }
  return std::nullopt;
}

/// A co-director can step down, but has no say about the others.
Objection apply(Tournament& tournament, const Appoint& request, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  const protocol::Player& member = request.member;
  const bool steps_down = request.removes && member.id == context.player.id;
  if (context.player.id != tournament.director && !context.is_admin &&
      !context.is_organiser(context.player.id) && !steps_down)
    return why::head_director_only();
  if (request.removes) {
    if (std::erase(tournament.co_directors, member.id) == 0) return why::not_on_staff(member.name);
    context.note({RulingKind::remove_director, {{member.id}}});
  } else if (!tournament.is_directed_by(member.id)) {
    if (tournament.settings.is_club_only() && !context.club.may_view({member.id}))
      return why::entrant_not_in_club(member.name);
    if (std::ssize(tournament.co_directors) >= protocol::most_co_directors)
      return why::too_much_staff(protocol::most_co_directors);
    tournament.co_directors.push_back(member.id);
    context.note({RulingKind::add_director, {{member.id}}});
  }
  return std::nullopt;
}

}  // namespace othello::tournament
