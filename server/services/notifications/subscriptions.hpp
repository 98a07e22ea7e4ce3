#pragma once

#include "server/core/sweep.hpp"
#include "server/ports/notifier.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Where players want their notifications, and when they need none.
class Subscriptions final : public Service {
 public:
  Subscriptions(Core& core, const Notifier& notifier);

  void handle(const protocol::SubscribePush& request, const Caller& caller, Moment now);
  void handle(const protocol::UnsubscribePush& request, const Caller& caller, Moment now);
  static void handle(const protocol::Focus& request, const Caller& caller, Moment /*now*/) {
    caller.session->is_visible = request.is_visible;
    caller.acknowledge();
  }

 private:
  void tick(Moment now) override { unrenewed_.tick(now); }

  /// What it last said here may be from before another node had presence.
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& /*nobody*/) override {
    if (topic == Topic::presence()) session->is_visible = false;
  }

  const Notifier& notifier_;
  Sweep unrenewed_;
};

}  // namespace othello::services
