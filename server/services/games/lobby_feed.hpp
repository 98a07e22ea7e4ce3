#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "server/services/games/game_host.hpp"

namespace othello::services {

/// Sends the lobby to those who watch it: one message for all, at a pace that does not depend on the games.
class LobbyFeed final : public Service {
 public:
  LobbyFeed(Core& core, GameHost& host) : Service(core), host_(host) {}

  void handle(const protocol::WatchLobby& request, const Caller& caller, Moment now);
  void handle(const protocol::LeaveLobby& request, const Caller& caller, Moment now);
  /// For HTTP.
  void look(const Requester& requester, const Done<std::string>& done);

  /// The lobby of this node's games alone. It is the same pointer for as long as that stays the same.
  const Payload& own_part();
  /// Takes that of another node, or forgets it.
  void set_part(std::uint64_t node, std::optional<protocol::Lobby> part);

 private:
  /// The public slow games that wait for an opponent. They are not in memory, so each node reads them all.
  static protocol::Lobby open_slow_in(const Tables& tables);

  void start() override;
  void tick(Moment now) override;
  void on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) override {
    watchers_.remove(session);
  }

  protocol::Lobby with_other_parts(const protocol::Lobby& open_slow);
  void refresh();
  void read_open_slow(Moment now);
  void greet(const Caller& caller);

  GameHost& host_;
  Followers watchers_;
  protocol::Lobby own_;
  Payload own_payload_;
  std::map<std::uint64_t, protocol::Lobby> parts_;
  protocol::Lobby open_slow_;
  /// `GameHost::open_slow_changes` as the last read that has ended began.
  std::uint64_t slow_changes_read_ = 0;
  /// The greatest instant during a read.
  Instant next_slow_read_;
  /// They have asked for the lobby while that was behind, and wait for the read.
  std::vector<Caller> ungreeted_;
  bool has_changed_ = true;
  Payload newest_;
  bool is_sent_to_all_ = true;
  Instant next_push_;
};

}  // namespace othello::services
