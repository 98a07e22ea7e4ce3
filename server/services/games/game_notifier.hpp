#pragma once

#include <functional>
#include <utility>

#include "server/core/cluster.hpp"

namespace othello::runtime {

/// Brings word from a room to its players' connections and its tournament, on every node.
class GameNotifier {
 public:
  struct Services {
    Sessions& sessions;
    Cluster* neighbours;
    /// Told of each tournament game that ends. It must not call back.
    std::function<void(protocol::TournamentCode, protocol::GameCode)> on_end;
  };

  explicit GameNotifier(Services services) : with_(std::move(services)) {}

  void tell(GameNotice::Event event, const game::GameRecord& record) const;
  void tell(const GameNotice& notice) const;
  void tell_rating(const protocol::Player& rated) const;

  /// These do this node's part alone.
  void hear(const GameNotice& notice) const;
  void hear_rating(const protocol::Player& rated) const;

 private:
  Services with_;
};

}  // namespace othello::runtime
