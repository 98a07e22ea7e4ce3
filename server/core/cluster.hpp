#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/model/accounts/secrets.hpp"
#include "server/services/games/task.hpp"

namespace othello::runtime {

/// Word of a game for its players' connections and its tournament, on whichever nodes those are.
struct GameNotice {
  /// `announced` also sends `game_started`.
  enum class Event : std::uint8_t { seated, announced, ended };

  Event event = Event::seated;
  protocol::GameCode game;
  ByColor<std::optional<protocol::PlayerId>> players;
  std::optional<protocol::TournamentCode> tournament;
};

/// The other nodes of a cluster, as the runtime needs them. A server that is alone has none.
///
/// Whatever is sent may be lost. An `Answer` is called exactly once, and never inside the call.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Runs first on each way into the runtime, and gives up any shards whose leases are no longer certain.
  /// Returns since when the node has been out of touch, if that is long enough to stop the clocks.
  virtual std::optional<Instant> keep_watch(Moment now) = 0;
  virtual void tick(Moment now) = 0;
  virtual bool is_ready(Instant now) const = 0;
  /// Hands all shards over. Call it until it returns true.
  virtual bool leave(Moment now) = 0;

  /// Returns false if the request is to be handled here and now.
  virtual bool forward(const protocol::Request& request, const Caller& caller) = 0;
  virtual void on_welcome(const std::shared_ptr<Session>& session) = 0;
  virtual void on_changed(const OnlinePlayer& player) = 0;
  virtual void on_close(const Session& session) = 0;

  /// For a `Look`, `Wake` or `Adjudicate`.
  virtual void pass_on(protocol::GameCode game, const Command& command, Moment now) = 0;
  virtual void look(protocol::TournamentCode code, Answer<TournamentSnapshot> answer, Moment now) = 0;
  virtual void redeem(const std::string& transfer, Answer<accounts::Credential> answer, Moment now) = 0;
  virtual void find_online(const std::vector<protocol::PlayerId>& players,
                           Answer<std::set<protocol::PlayerId>> answer, Moment now) = 0;

  virtual void spread(const GameNotice& notice) = 0;
  virtual void spread_rating(const protocol::Player& player) = 0;
};

}  // namespace othello::runtime
