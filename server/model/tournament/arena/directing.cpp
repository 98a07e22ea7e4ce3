#include "server/model/tournament/arena/decide.hpp"
#include "server/model/tournament/checks.hpp"

namespace othello::tournament::arena {
namespace {

Objection unless_changeable(const Tournament& tournament, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (tournament.settings.system == protocol::System::league) return why::league_is_standing();
  return std::nullopt;
}

}  // namespace

Objection decide(Tournament& tournament, const protocol::DirectTournament& request, const Context& context) {
  using enum protocol::DirectorAction;
  if (request.action != pause && request.action != resume) {
    if (auto refusal = unless_changeable(tournament, context)) return refusal;
  }
  if (request.action == undo_round || request.rounds) return why::not_in_arena();
  return apply(tournament, request, context);
}

Objection decide(Tournament& tournament, const protocol::ChangeTournament& request, const Context& context) {
  if (auto refusal = unless_changeable(tournament, context)) return refusal;
  if (request.rounds || request.brightwell || request.options != protocol::EventOptions{})
    return why::not_in_arena();
  return apply(tournament, request, context);
}

Objection decide(Tournament& tournament, const Appoint& request, const Context& context) {
  if (auto refusal = unless_changeable(tournament, context)) return refusal;
  return apply(tournament, request, context);
}

}  // namespace othello::tournament::arena
