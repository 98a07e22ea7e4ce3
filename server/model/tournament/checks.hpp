#pragma once

#include "server/model/tournament/decide.hpp"

namespace othello::tournament {

inline Objection unless_director(const Tournament& tournament, const Context& context) {
  if (!tournament.is_directed_by(context.player.id) && !context.is_admin) return why::directors_only();
  return std::nullopt;
}

inline Objection unless_directing_unfinished(const Tournament& tournament, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (has_ended(tournament.status)) return why::tournament_over();
  return std::nullopt;
}

/// A ruling changes no rating, so it must not be a way out of a lost game. A co-director may be the director
/// under another name.
inline Objection unless_impartial(const Tournament& tournament, const Board& board, const Context& context) {
  if (!tournament.settings.terms.is_rated || !board.game) return std::nullopt;
  for (const Color color : both_colors) {
    const PlayerId person = context.person_behind(tournament.entrants[board.players[color]]);
    if (person == context.player.person()) return why::ruling_on_own_game();
    if (person == context.profiles.at(tournament.director).person() && !context.is_admin)
      return why::ruling_on_directors_game();
  }
  return std::nullopt;
}

}  // namespace othello::tournament
