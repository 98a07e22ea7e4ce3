#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <unordered_map>

#include "protocol/server_message.hpp"
#include "server/model/game/room.hpp"

namespace othello::lobby {

/// Which public games, slow ones aside, are open or live, newest first. Its message has a bounded size
/// however many there are.
class Lobby {
 public:
  static constexpr std::size_t open_shown = 50;
  static constexpr std::size_t live_shown = 12;

  /// Call whenever anything about a room in memory may have changed.
  void update(const game::Room& room);
  void remove(protocol::GameCode code);

  /// Whether `view` may differ from the last one made.
  bool has_changed() const { return changed_; }
  protocol::Lobby view(const std::function<protocol::Summary(protocol::GameCode)>& summarise);

 private:
  using Listings = std::map<std::uint64_t, protocol::GameCode, std::greater<>>;

  struct Listing {
    bool is_live = false;
    std::uint64_t arrival = 0;
  };

  Listings& shelf(bool is_live) { return is_live ? live_ : open_; }

  Listings open_;
  Listings live_;
  std::unordered_map<protocol::GameCode, Listing> listings_;
  std::uint64_t arrivals_ = 0;
  bool changed_ = true;
};

/// One view from those of several nodes, taking a game from each in turn.
protocol::Lobby merged(std::span<const protocol::Lobby* const> parts);

}  // namespace othello::lobby
