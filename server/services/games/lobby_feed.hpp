#pragma once

#include "server/core/sessions.hpp"
#include "server/model/lobby/lobby.hpp"
#include "server/services/games/game_host.hpp"

namespace othello::runtime {

/// Sends the lobby to those who watch it: one message for all, at a pace that does not depend on the games.
class LobbyFeed {
 public:
  static constexpr Millis interval{500};

  LobbyFeed(lobby::Lobby& lobby, const GameHost& rooms) : lobby_(lobby), rooms_(rooms) {}

  void add(Session& session);
  void remove(const Session& session) { watchers_.remove(session); }
  void tick(Instant now);

  /// The lobby of this node's games alone. It is the same pointer for as long as that stays the same.
  const Payload& own_part();
  /// Takes that of another node, or forgets it.
  void set_part(std::uint64_t node, std::optional<protocol::Lobby> part);

 private:
  void refresh();

  lobby::Lobby& lobby_;
  const GameHost& rooms_;
  Followers watchers_;
  protocol::Lobby own_;
  Payload own_payload_;
  std::map<std::uint64_t, protocol::Lobby> parts_;
  bool has_changed_ = true;
  Payload newest_;
  bool is_sent_to_all_ = true;
  Instant next_push_;
};

}  // namespace othello::runtime
