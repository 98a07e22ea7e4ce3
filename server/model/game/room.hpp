#pragma once

#include <chrono>
#include <optional>

#include "protocol/server_message.hpp"
#include "server/model/game/record.hpp"

namespace othello::game {

/// The limits that concern a single game.
struct Policy {
  /// How long a player on turn may be away, and how long clocks wait for one after a restart.
  std::chrono::seconds away{60};
  /// For the first move of a game from quick pairing.
  std::chrono::seconds first_move{30};
  std::chrono::days unjoined{7};
  std::chrono::days deserted{30};
  /// From a game's end until its chat is deleted.
  std::chrono::days chat{30};
  /// From the end of a game that nobody played until it is deleted.
  std::chrono::days unplayed{7};
  /// Of one kind, by one player, that were not accepted.
  int offers = 3;
};

/// What a request would do to a room. It is stored before it is installed.
struct Change {
  std::optional<GameRecord> record;
  /// A new game, to be stored together with `record`.
  std::optional<GameRecord> rematch;
  std::optional<protocol::ChatLine> line;
  /// Set by a move: what its player was forgiven.
  std::optional<Millis> lag_refund;
  /// It ends a slow game by its deadline, and so holds only if the mover has not gone on vacation meanwhile.
  bool is_overdue = false;
};

/// A game in memory: its record, and what is not stored (presence, the running turn).
///
/// Requests never change a room: `decide` reads it, and its host installs the change once that is stored.
/// The other setters take what the host observes.
class Room {
 public:
  /// If the record's clock is in use, the server has restarted, and each clock waits for its player.
  /// `policy` must outlive the room.
  Room(const GameRecord& record, const Policy& policy, Instant now);

  const GameRecord& record() const { return record_; }
  const Offers& offers() const { return record_.offers; }
  const Policy& policy() const { return *policy_; }
  /// The last named position that the game has been through; empty if none.
  std::string_view opening() const { return opening_; }
  bool is_present(Color color) const { return present_[color]; }
  /// Since the room was loaded.
  bool has_come(Color color) const { return has_come_[color]; }

  const Vacations& vacations(Color color) const { return vacations_[color]; }
  bool is_held() const { return held_; }

  /// A new turn's time starts at `now`, so send the state at once.
  void install(const Change& change, Instant now);
  void set_present(Color color, bool present, Instant now);
  /// The player has been out of reach through the server's fault, so their clock waits as after a restart.
  void await(Color color, Instant since);
  void set_vacations(const ByColor<Vacations>& vacations) { vacations_ = vacations; }
  void set_lag(Color color, Millis lag) { lag_[color] = lag; }
  /// While held, no time counts against anyone. `at` may lie in the past.
  void set_held(bool held, Instant at);
  /// Ends the wait after a restart, if that is due.
  void wake(Instant now);
  /// The next time at which `wake` or a flag has something to do.
  std::optional<Instant> next_wake() const;

  // The rest is about live clocks. Those of slow games are in slow.hpp.
  std::optional<Color> running() const;
  std::optional<protocol::Pause> pause() const;
  /// What the player on turn has used of this turn.
  Millis turn_time(Instant now) const { return std::chrono::floor<Millis>(turn_.elapsed(now)); }
  Millis lag_allowance() const;
  bool has_flag_fallen(Instant now) const;
  /// Who is waiting for an absent player on turn. The computer just waits for the flag, and so does
  /// anyone in a game so long that players come and go.
  std::optional<Color> claimant() const;
  Millis time_to_claim(Instant now) const;
  /// What is left for the first move of the player on turn, if that is timed.
  std::optional<Millis> grace_left(Instant now) const;

 private:
  Color turn() const { return record_.game.turn(); }
  Millis time_to_flag() const;
  void run_stopwatches(Instant at);

  GameRecord record_;
  const Policy* policy_;
  std::string_view opening_;
  ByColor<bool> present_;
  ByColor<bool> has_come_;
  /// Not seen since the restart, or since the server lost them.
  ByColor<bool> awaited_;
  bool held_ = false;
  ByColor<Vacations> vacations_;
  ByColor<Millis> lag_;
  ByColor<LagQuota> quota_;
  Stopwatch turn_;
  Stopwatch absence_;
  Stopwatch grace_;
  Stopwatch since_restart_;
};

}  // namespace othello::game
