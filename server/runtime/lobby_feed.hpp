#pragma once

#include "server/lobby/lobby.hpp"
#include "server/runtime/room_host.hpp"
#include "server/runtime/sessions.hpp"

namespace othello::runtime {

/// Sends the lobby to those who watch it: one message for all, at a pace that does not depend on the games.
class LobbyFeed {
 public:
  static constexpr Millis interval{500};

  LobbyFeed(lobby::Lobby& lobby, const RoomHost& rooms) : lobby_(lobby), rooms_(rooms) {}

  void add(Session& session);
  void remove(const Session& session) { watchers_.remove(session); }
  void tick(Instant now);

 private:
  void refresh();

  lobby::Lobby& lobby_;
  const RoomHost& rooms_;
  Followers watchers_;
  Payload newest_;
  bool is_sent_to_all_ = true;
  Instant next_push_;
};

}  // namespace othello::runtime
