#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>

#include "tests/sim/machine.hpp"

namespace othello::sim {

/// One machine alone, or several as a cluster, and all that can go wrong for them.
class Site {
 public:
  Site(Events& events, std::uint64_t seed, int nodes);

  /// As through a load balancer. Null if the machine that it picks is down.
  std::shared_ptr<Line> connect() { return any_machine().connect(); }
  void cause_fault();
  /// Takes every machine down for that long.
  void black_out(Duration span);
  /// Lets days go by for slow games, which would take too long tick by tick: the stored time moves on, as if
  /// another node had served meanwhile.
  void skip(Millis span);
  void check_site_time() const {
    common_.slow.check_site_time(events_.now() - opened_ - blacked_out_ + skipped_);
  }
  /// A machine alone gets a disk that now and then claims to have stored what it has not. A cluster gets a
  /// database that checks no fence.
  void plant_fault() { common_.is_faulty = true; }

  /// Whether all faults have been over for long enough to have been made good.
  bool is_calm() const { return events_.now() > common_.calm_from + std::chrono::seconds(15); }
  const testing::TestDatabase& games() const { return *common_.database; }
  const SlowCheckers& slow_checkers() const { return common_.slow; }
  Checkers& checkers() { return common_.checkers; }
  std::size_t fingerprint() const { return common_.fingerprint; }

 private:
  Machine& any_machine() { return machines_[events_.below(machines_.size())]; }
  void take_service_down(const char* name, void (Machine::*cut_off)(Instant));

  Events& events_;
  Instant opened_ = events_.now();
  Duration blacked_out_{};
  Millis skipped_{};
  Common common_;
  std::deque<Machine> machines_;
};

}  // namespace othello::sim
