#pragma once

#include <memory>
#include <optional>

#include "server/runtime/analyst.hpp"
#include "server/runtime/identities.hpp"
#include "server/runtime/lobby_feed.hpp"
#include "server/runtime/room_host.hpp"

namespace othello::runtime {

/// Checks once whether a connection may make a request, and hands it to the room or service for it.
class Router {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    GameReader& games;
    Identities& identities;
    RoomHost& rooms;
    LobbyFeed& lobby;
    Analyst& analyst;
  };

  explicit Router(const Services& services) : with_(services) {}

  /// Returns false if the connection is over its request rate.
  bool receive(const std::shared_ptr<Session>& session, Received received);

 private:
  void route(const std::shared_ptr<Session>& session, Received received, Moment now);
  std::optional<protocol::Refusal> check(const protocol::Request& request, const Caller& caller) const;

  void handle(const protocol::Hello& request, const Caller& caller, Moment now);
  void handle(const protocol::Rename& request, const Caller& caller, Moment now);
  void handle(const protocol::Transfer& request, const Caller& caller, Moment now);
  void handle(const protocol::ListGames& request, const Caller& caller, Moment now);
  static void handle(const protocol::Ping& request, const Caller& caller, Moment now);
  void handle(const protocol::WatchLobby& request, const Caller& caller, Moment now);
  void handle(const protocol::LeaveLobby& request, const Caller& caller, Moment now);
  void handle(const protocol::Create& request, const Caller& caller, Moment now);
  void handle(const protocol::AskReview& request, const Caller& caller, Moment now);
  void handle(const protocol::Evaluate& request, const Caller& caller, Moment now);

  Services with_;
};

}  // namespace othello::runtime
