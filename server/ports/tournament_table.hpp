#pragma once

#include <optional>
#include <vector>

#include "server/model/tournament/tournament.hpp"
#include "server/ports/shards.hpp"

namespace othello::ports {

class TournamentTable {
 public:
  using Heading = tournament::Heading;
  using Tournament = tournament::Tournament;

  virtual ~TournamentTable() = default;

  virtual std::optional<Tournament> find(TournamentCode code) const = 0;
  virtual std::optional<Heading> heading(TournamentCode code) const = 0;
  virtual bool is_invited(PlayerId player, TournamentCode code) const = 0;
  /// These three give the unfinished first, and then the newest.
  virtual std::vector<Heading> listed(int limit) const = 0;
  virtual std::vector<Heading> entered_or_directed_by(PlayerId player, int limit) const = 0;
  virtual std::vector<Heading> inviting(PlayerId player, int limit) const = 0;
  /// The unfinished ones that the player directs, has entered or is invited to, without their rounds.
  virtual std::vector<Tournament> involving(PlayerId player) const = 0;
  virtual int count_unfinished_of(PlayerId director) const = 0;
  virtual std::vector<TournamentCode> running() const = 0;
  /// What a tournament counts for the board at which that game was the last to be played.
  virtual std::optional<ByColor<int>> score_of(GameCode game) const = 0;
  /// `before` is what is stored, or null for a new one. Throws if the stored one is not older than `after`.
  virtual void save(const Tournament* before, const Tournament& after) = 0;
};

}  // namespace othello::ports
