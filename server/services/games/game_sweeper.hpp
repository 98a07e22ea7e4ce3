#pragma once

#include <memory>

#include "server/core/sweep.hpp"
#include "server/services/games/game_host.hpp"

namespace othello::services {

/// Finds in the store the games that time has caught up with, and that are not in memory to notice: idle
/// ones, which expire, and those with a deadline in shards that have just come to this node. Also deletes
/// what is not kept for ever.
class GameSweeper final : public Service {
 public:
  GameSweeper(Core& core, GameHost& host);

 private:
  void tick(Moment now) override;
  void resync() override { next_resync_ = {}; }

  void expire_idle(WallTime certain);
  void wake_ticking();

  GameHost& host_;
  Sweep chat_;
  Sweep unplayed_;
  Instant next_expiry_;
  Instant next_resync_ = Instant::max();
  /// Set by the receipts of wake-ups, which may outlive this.
  std::shared_ptr<bool> has_failed_ = std::make_shared<bool>();
};

}  // namespace othello::services
