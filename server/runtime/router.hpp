#pragma once

#include <memory>
#include <optional>
#include <tuple>

#include "server/services/accounts/account_service.hpp"
#include "server/services/accounts/administration.hpp"
#include "server/services/accounts/sign_in.hpp"
#include "server/services/analysis/analysis_service.hpp"
#include "server/services/games/game_host.hpp"
#include "server/services/games/lobby_feed.hpp"
#include "server/services/history/profile_service.hpp"
#include "server/services/matchmaking/challenges.hpp"
#include "server/services/matchmaking/quick_pairing.hpp"
#include "server/services/tournaments/tournament_service.hpp"

namespace othello::runtime {

/// Checks once whether a connection may make a request, and hands it to the room or service for it.
class Router {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    GameReader& games;
    SignIn& sign_in;
    GameHost& rooms;
    LobbyFeed& lobby;
    Challenges& challenges;
    Cluster* neighbours;
    /// Each takes the requests for which it has a `handle`.
    std::tuple<SignIn&, AnalysisService&, AccountService&, Administration&, ProfileService&, QuickPairing&,
               Challenges&, TournamentService&>
        handlers;
  };

  explicit Router(Services services) : with_(std::move(services)) {}

  /// Returns false if the connection is over its request rate.
  bool receive(const std::shared_ptr<Session>& session, Received received);
  /// For a request that has passed the checks, on this node or another.
  void dispatch(protocol::Request& request, Caller caller, Moment now);

 private:
  void route(const std::shared_ptr<Session>& session, Received received, Moment now);
  Objection check(const protocol::Request& request, const Caller& caller) const;

  void handle(const protocol::Hello& request, const Caller& caller, Moment now);
  void handle(const protocol::ListGames& request, const Caller& caller, Moment now);
  static void handle(const protocol::Ping& request, const Caller& caller, Moment now);
  void handle(const protocol::WatchLobby& request, const Caller& caller, Moment now);
  void handle(const protocol::LeaveLobby& request, const Caller& caller, Moment now);
  void handle(const protocol::Create& request, const Caller& caller, Moment now);

  Services with_;
};

}  // namespace othello::runtime
