#pragma once

#include <memory>

#include "server/services/games/game_host.hpp"

namespace othello::services {

/// Keeps the site's time in the store, and wakes the slow games for which something is due. They are not in
/// memory to notice, unless somebody follows them.
class SlowSweeper final : public Service {
 public:
  SlowSweeper(Core& core, GameHost& host) : Service(core), host_(host) {}

 private:
  struct Agenda {
    SiteTime stored_time;
    bool has_slow_games = false;
    std::vector<GameCode> due;
  };

  void start() override;
  void tick(Moment now) override;
  void resync() override { next_look_ = {}; }
  void store_time(Moment now);
  void take_in(const Agenda& agenda, Moment now);

  GameHost& host_;
  Instant next_look_;
  bool is_reading_ = false;
  /// It lives for as long as a game is working on the last wake-ups.
  std::weak_ptr<Receipt> waking_;
  /// Set by that receipt, which may outlive this.
  std::shared_ptr<bool> has_more_ = std::make_shared<bool>();
};

}  // namespace othello::services
