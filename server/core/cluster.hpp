#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "protocol/documents.hpp"
#include "server/core/caller.hpp"
#include "server/model/accounts/secrets.hpp"

namespace othello::core {

/// That a game has its players or has ended, for their connections and its tournament, on whichever nodes
/// those are.
struct GameNotice {
  /// `announced` is `seated` by the server's doing, which the players learn from `game_started`.
  enum class Event : std::uint8_t { seated, announced, ended };
  Event event = Event::seated;
  GameCode game;
  ByColor<std::optional<PlayerId>> players;
  std::optional<TournamentCode> tournament;
  bool is_slow = false;
};

/// A director's end to a game; without a result, the game is aborted.
struct Adjudication {
  std::optional<Result> result;
  /// It does not touch a game in which both sides have moved.
  bool spares_begun = false;
};

/// A game as it stands, for readers who do not follow it.
struct GameSnapshot {
  game::NamedRecord stored;
  protocol::GameDocument document;
};

/// The same for a tournament.
struct TournamentSnapshot {
  std::shared_ptr<const tournament::Tournament> state;
  tournament::Profiles profiles;
  protocol::TournamentNews news;
};

/// The other nodes, as the services need them: for whatever is in a shard that this node does not hold.
///
/// Whatever is sent may be lost. A `Done` is called exactly once, and never inside the call.
class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual ShardSet shards_at_start() const = 0;
  /// How soon a change that another process makes to an account should show here.
  virtual Millis account_poll_interval() const = 0;
  /// Gives up any shards whose leases are no longer certain. Returns since when the node has been out of
  /// touch, if that is long enough to stop the clocks.
  virtual std::optional<Instant> keep_watch(Moment now) = 0;

  /// Whether it holds a shard. While no node does, as without NATS, the site is down.
  virtual bool is_serving() const = 0;

  virtual void on_changed(const OnlinePlayer& player) = 0;
  virtual void on_close(const Session& session) = 0;
  virtual void spread(const GameNotice& notice) = 0;
  virtual void spread_rating(const protocol::Player& player) = 0;

  /// Has the game's node apply the ruling or, without one, only load the game.
  virtual void pass_on(GameCode game, const std::optional<Adjudication>& ruling) = 0;
  virtual void look(GameCode game, Done<GameSnapshot> done, Moment now) = 0;
  virtual void look(TournamentCode code, Done<TournamentSnapshot> done, Moment now) = 0;
  virtual void redeem(const std::string& transfer, Done<accounts::Credential> done, Moment now) = 0;
  virtual void find_online(const std::vector<PlayerId>& players, Done<std::set<PlayerId>> done,
                           Moment now) = 0;
};

}  // namespace othello::core
