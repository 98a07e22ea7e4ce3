#pragma once

#include <optional>
#include <vector>

#include "server/model/tournament/tournament.hpp"

namespace othello::tournament {

/// A tournament without its rounds, but for their number.
struct Heading {
  Tournament tournament;
  int rounds_paired = 0;
};

/// The stored tournaments. Its functions block, so they run only on the store's threads, and throw if it
/// fails.
class TournamentTable {
 public:
  virtual ~TournamentTable() = default;

  virtual std::optional<Tournament> find(TournamentCode code) const = 0;
  /// All give the unfinished first, and then the newest.
  virtual std::vector<Heading> listed(int limit) const = 0;
  virtual std::vector<Heading> entered_or_directed_by(PlayerId player, int limit) const = 0;
  virtual std::vector<Heading> inviting(PlayerId player, int limit) const = 0;
  /// The unfinished ones that the player directs, has entered or is invited to.
  virtual std::vector<Heading> involving(PlayerId player) const = 0;
  virtual int unfinished_of(PlayerId director) const = 0;
  virtual std::vector<TournamentCode> running() const = 0;
};

}  // namespace othello::tournament
