#pragma once

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Files the site's finished public games for the explorer, a few at a time and never in a move's commit.
/// What is left to do follows from the store, so it goes on after a restart. One node does it for all.
class SiteFiler final : public Service {
 public:
  using Service::Service;

 private:
  void tick(Moment now) override;

  Instant next_;
};

}  // namespace othello::services
