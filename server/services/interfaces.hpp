#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/core/core.hpp"

/// One folder a feature. A service never includes another: all that they know of each other is here.
namespace othello::services {

using namespace core;

/// Starts games between two players who have agreed to one, and tells them with `game_started`.
class GameStarter {
 public:
  struct Pairing {
    protocol::Terms terms;
    protocol::Player first;
    protocol::Player second;
    /// Of `first`.
    protocol::ColorChoice color = protocol::ColorChoice::random;
    bool is_public = false;
    /// The time for each player's first move.
    std::optional<Millis> grace;
    /// `second` has just asked for it, and needs no notification.
    bool is_asked_by_second = false;
    /// If set, the game is stored only together with this, in an exclusive commit.
    Step condition;
  };

  virtual ~GameStarter() = default;
  /// Why the caller may not have another game, or else why `opponent` may not.
  virtual Objection unless_free(const Caller& caller, std::optional<PlayerId> opponent) const = 0;
  /// After a refusal the game may still have been stored. `done` may run inside this call.
  virtual void start(const Pairing& pairing, Moment now,
                     std::function<void(const Objection&, Moment)> done) = 0;
};

/// Has a request that a caller's own has led to handled and answered as if they had sent it, on any node.
class GameRequests {
 public:
  virtual ~GameRequests() = default;

  virtual void pass_on(const protocol::Join& request, const Caller& caller, Moment now) = 0;
  virtual void pass_on(const protocol::Create& request, const Caller& caller, Moment now) = 0;
};

/// What other features do with games. All of it works for a game on any node, unless it says otherwise.
class GameControl {
 public:
  virtual ~GameControl() = default;
  /// The first record of a game between two players. Whoever stores it then calls `wake` and `announce`.
  /// Balanced games with one `opening` begin alike, and 0 leaves that to chance.
  virtual game::GameRecord draft(const protocol::Terms& terms, const ByColor<PlayerId>& players,
                                 std::uint64_t opening, Moment now) = 0;
  /// Sends its players `game_started`.
  virtual void announce(const game::GameRecord& record) = 0;
  /// Brings the game into memory, where its deadlines run.
  virtual void wake(GameCode game, Moment now) = 0;
  virtual void adjudicate(GameCode game, const Adjudication& ruling, Moment now) = 0;
  /// Ends the game of a player who is deleted or banned, if it is on this node.
  virtual void desert(GameCode game, PlayerId leaver, Moment now) = 0;
  /// Gives an adopted guest's seat to their heir, if the game is on this node.
  virtual void hand_over(GameCode game, PlayerId guest, const protocol::Player& heir, Moment now) = 0;
  /// The player's finished games get no rematch.
  virtual void note_leaver(PlayerId leaver) = 0;
  virtual void look(GameCode game, std::shared_ptr<const Client> client, Done<GameSnapshot> done,
                    Moment now) = 0;
};

/// The one guard on help: reviews, move values, the explorer, and games against the computer. Nobody gets it
/// for a position that they or their bots are playing against another person, or for one a move further on,
/// however the board is turned and whichever colour is which.
class EngineGuard {
 public:
  /// It may run inside the call that takes it.
  using Verdict = std::function<void(const Objection&, Moment)>;

  /// Says of a game why `vet` would not let that player have it.
  using Screen = std::function<Objection(const Game&)>;
  using ScreenMaker = Screen (*)(const Tables&, PlayerId player);

  virtual ~EngineGuard() = default;
  /// For a read of the store that goes through many games.
  virtual ScreenMaker screens() const = 0;
  /// Judges the positions of `game` from ply `from` on, but for the opening's, which so many games share.
  virtual void vet(const Caller& caller, const Game& game, int from, Moment now,
                   const Verdict& done) const = 0;
  /// For a question about one position, which counts from the second move on, and also for the last few
  /// before theirs.
  virtual void vet(const Caller& caller, const Position& position, Moment now, const Verdict& done) const = 0;
  /// The same without a session.
  virtual void vet(const Requester& requester, PlayerId player, const Position& position,
                   const Verdict& done) const = 0;
};

/// Challenges to live games are not stored: only the node with the presence shard knows them.
class LiveChallenges {
 public:
  virtual ~LiveChallenges() = default;
  virtual bool is_open(PlayerId from, PlayerId to) const = 0;
};

class GameEndListener {
 public:
  virtual ~GameEndListener() = default;
  /// It must not call back.
  virtual void on_game_ended(TournamentCode tournament, GameCode game) = 0;
};

class TournamentControl {
 public:
  virtual ~TournamentControl() = default;
  /// Takes a leaver out of the tournament, if that is on this node. An `heir` takes their place if they can.
  virtual void remove(TournamentCode tournament, PlayerId leaver, const std::optional<protocol::Player>& heir,
                      Moment now) = 0;
};

}  // namespace othello::services
