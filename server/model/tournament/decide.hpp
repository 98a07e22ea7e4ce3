#pragma once

#include <functional>
#include <vector>

#include "server/model/tournament/tournament.hpp"

/// What requests do to a tournament. Each changes a copy, which its host stores before anyone sees it, or
/// throws away if the request is refused.
namespace othello::tournament {

struct Context {
  protocol::Player player;
  bool is_admin = false;
  /// Gives a new game between two entrants. It is stored together with the tournament.
  std::function<GameCode(const ByColor<PlayerId>&, bool may_be_rated)> new_game;
  /// Of everyone in the tournament who has an account.
  const Profiles& profiles;

  PlayerId person_behind(const Entrant& entrant) const {
    return entrant.is_in_person() ? entrant.id : profiles.at(entrant.id).person();
  }
};

/// An `add_entrants` whose members have been looked up.
struct Admit {
  struct Newcomer {
    Entrant entrant;
    protocol::Player profile;
    /// The director gave the entrant's rating.
    bool has_rating = false;
  };
  std::vector<Newcomer> newcomers;
  bool reinstates = false;
};

/// Takes a player who is deleted, banned or adopted out of a tournament, as an entrant and as its director.
struct Depart {
  PlayerId leaver;
  /// Takes the place of an adopted guest, unless they have one of their own.
  std::optional<protocol::Player> heir;
};

Tournament create(const protocol::CreateTournament& request, Color default_first, TournamentCode code,
                  PlayerId director, game::WallTime now);

// entries.cpp: who takes part.
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::Enter& request, const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::Withdraw& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const Admit& request, const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const Depart& request, const Context& context);
/// Whether that would change anything. It needs no rounds.
bool is_due(const Tournament& tournament, const Depart& request);

// decide.cpp: rounds and results.
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::DirectTournament& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::SetResult& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::RestartBoard& request,
                              const Context& context);

/// Adds the round, and the rest if all begin at once, with a game for each board that is not a real one.
void begin_round(Tournament& tournament, Round round, const Context& context);
/// Boards without a result score nothing, except that rated games are played out. Before the first round,
/// this calls it off.
void finish(Tournament& tournament);
/// Takes in the end of one of its awaited games.
void record_end(Tournament& tournament, const game::GameRecord& record);

}  // namespace othello::tournament
