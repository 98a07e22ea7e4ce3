#pragma once

#include "server/model/tournament/decide.hpp"

namespace othello::tournament {

inline Objection unless_director(const Tournament& tournament, const Context& context) {
  if (!may_direct(tournament, context.club, context.player.id, context.is_admin))
    return why::directors_only();
  return std::nullopt;
}

inline Objection unless_directing_unfinished(const Tournament& tournament, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (has_ended(tournament.status)) return why::tournament_over();
  return std::nullopt;
}

inline Objection unless_eligible(const Tournament& tournament, const protocol::Player& profile,
                                 const Context& context) {
  const protocol::TournamentSettings& settings = tournament.settings;
  // At real boards, the games between members count, and the others are played all the same.
  if (settings.terms.is_rated && !settings.is_over_the_board && !profile.member)
    return why::tournament_is_rated(profile.name);
  if (profile.is_bot() && !settings.takes_bots) return why::tournament_without_bots();
  const bool is_sender = profile.id == context.player.id;
  // An organiser may list anyone for a real board.
  if (settings.is_club_only() && (profile.member || is_sender) && !context.club.has(profile.person()))
    return is_sender ? why::club_members_only() : why::entrant_not_in_club(profile.name);
  return std::nullopt;
}

/// Call before a player's own change is logged. Without a limit, one player could fill the log for all.
inline Objection count_own_ruling(const Tournament& tournament, Entrant& entrant, const Context& context) {
  if (!unless_director(tournament, context)) return std::nullopt;
  if (entrant.own_rulings >= most_own_rulings) return why::too_many_own_changes();
  ++entrant.own_rulings;
  return std::nullopt;
}

/// The server gives out numbered names by chance. A guest never has a member's name.
inline bool may_share_a_name(const protocol::Player& profile) {
  return profile.member || protocol::person_key(profile.name).starts_with("guest ");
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
