#pragma once

#include <optional>
#include <vector>

#include "protocol/federation.hpp"
#include "server/model/tournament/tournament.hpp"
#include "server/ports/shards.hpp"

namespace othello::ports {

/// See tournament::read_player_list.
struct StoredList {
  protocol::ListSummary summary;
  std::string text;
};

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
  virtual std::vector<Heading> entered_or_directed_by(PlayerId player, int limit, int offset) const = 0;
  virtual std::vector<Heading> inviting(PlayerId player, int limit) const = 0;
  /// The unfinished ones that the player directs, has entered or is invited to, without their rounds.
  virtual std::vector<Tournament> involving(PlayerId player) const = 0;
  virtual int count_unfinished_of(PlayerId director) const = 0;
  virtual std::vector<TournamentCode> running() const = 0;
  /// Those that will have started by themselves by then.
  virtual std::vector<TournamentCode> starting_by(game::WallTime time) const = 0;
  /// The unfinished with the earliest first, or else the finished with the latest first.
  virtual std::vector<Heading> held_by(protocol::ClubCode club, bool finished, int limit,
                                       int offset) const = 0;
  /// What a tournament counts for the board at which that game was the last to be played.
  virtual std::optional<ByColor<int>> score_of(GameCode game) const = 0;
  /// `before` is what is stored, or null for a new one. Throws if the stored one is not older than `after`.
  virtual void save(const Tournament* before, const Tournament& after) = 0;
  /// Deletes up to `limit` that were called off before that time, and returns how many.
  virtual int delete_called_off(game::WallTime before, int limit) = 0;

  virtual void add_to_log(TournamentCode code, const protocol::Ruling& ruling) = 0;
  /// Newest first.
  virtual std::vector<protocol::Ruling> log_of(TournamentCode code, std::int64_t before, int limit) const = 0;

  /// A member has one list of the federation's players, which a new one replaces.
  virtual void save_list(PlayerId owner, const StoredList& list) = 0;
  /// The newest that any of them has loaded.
  virtual std::optional<StoredList> list_of(const std::vector<PlayerId>& owners) const = 0;
};

}  // namespace othello::ports
