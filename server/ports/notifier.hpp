#pragma once

#include <functional>
#include <string>

#include "server/model/notification/notice.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

struct Push {
  notification::Subscription to;
  std::string text;
  /// It replaces a push with the same tag that still waits at the service.
  std::string tag;
  /// How long the service is to keep it for a device that is off.
  std::chrono::seconds time_to_live{};
};

struct Delivery {
  /// `gone` is for a subscription that has ended, `refused` for a push that would be refused again.
  enum class Status : std::uint8_t { accepted, gone, refused, failed };

  Status status = Status::failed;
  /// For the log.
  std::string cause;
  /// What the service has asked for, after a failure.
  Millis retry_after{};
};

/// The way to push services.
class Notifier {
 public:
  virtual ~Notifier() = default;

  /// The name of the subscription's push service, unless its endpoint or its keys cannot be used.
  virtual Outcome<std::string> vet(const notification::Subscription& subscription) const = 0;
  /// Returns at once. `done` runs on the event loop later, within a bounded time.
  virtual void send(Push push, std::function<void(Delivery)> done) = 0;
};

}  // namespace othello::ports
