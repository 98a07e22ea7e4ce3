#pragma once

#include "server/model/tournament/decide.hpp"

namespace othello::tournament {

inline Objection unless_director(const Tournament& tournament, const Context& context) {
  if (context.player.id != tournament.director && !context.is_admin) return why::directors_only();
  return std::nullopt;
}

inline Objection unless_directing_unfinished(const Tournament& tournament, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (has_ended(tournament.status)) return why::tournament_over();
  return std::nullopt;
}

}  // namespace othello::tournament
