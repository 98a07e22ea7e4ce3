#pragma once

#include <memory>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// A seek for a slow game is a public game, which waits without its maker and which the lobby shows. So it
/// becomes a `join` or a `create`. One is handled at a time, so that two that come together find each other.
class SlowSeeks final : public Service {
 public:
  SlowSeeks(Core& core, GameRequests& games) : Service(core), games_(games) {}

  void add(const protocol::Seek& request, const Caller& caller);

 private:
  struct Waiting {
    protocol::Seek request;
    Caller caller;
  };

  void tick(Moment /*now*/) override { take_next(); }
  void take_next();

  GameRequests& games_;
  FairQueue<Waiting> waiting_;
  /// It lives until the one that is being handled has its answer.
  std::weak_ptr<Receipt> under_way_;
};

}  // namespace othello::services
