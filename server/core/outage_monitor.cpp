#include "server/core/outage_monitor.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/core/cluster.hpp"

namespace othello::core {

OutageMonitor::OutageMonitor(const Time& time, Cluster& cluster, Listener listener)
    : time_(time), cluster_(cluster), listener_(std::move(listener)) {
  serving_.run(true, last_check_.instant);
}

Moment OutageMonitor::check() {
  const Instant before = std::exchange(last_check_, wall_clock_.read(time_.now())).instant;
  if (last_check_.instant - before > longest_slow_stall) serving_.run(false, before);
  read_site_time();
  const Moment now = last_check_;
  out_of_touch_since_ = cluster_.keep_watch(now);
  const bool stood_still = now.instant - before > longest_stall;
  if (stood_still)
    spdlog::warn("the server stood still for {} ms; clocks are not charged for it",
                 std::chrono::floor<Millis>(now.instant - before).count());
  report(stood_still ? std::optional(before) : std::nullopt);
  return last_check_;
}

void OutageMonitor::on_backlog(Instant since) {
  const Instant now = last_check_.instant;
  if (now - since <= longest_stall) return;
  backlog_since_ = since;
  // Stopping and starting the clocks is itself work for every game, so it must not happen at each lull.
  backlog_until_ = now + 3 * longest_stall;
  report();
}

void OutageMonitor::catch_up(SiteTime stored) {
  site_origin_ += std::max(stored - last_check_.site, Millis{});
  read_site_time();
}

void OutageMonitor::report(std::optional<Instant> stood_still_since) {
  const Moment now = last_check_;
  std::optional<Instant> since = store_failed_since_ ? store_failed_since_ : commit_hanging_since();
  if (out_of_touch_since_) since = std::min(since.value_or(now.instant), *out_of_touch_since_);
  const bool is_overloaded = now.instant < backlog_until_;
  if (is_overloaded) since = std::min(since.value_or(now.instant), backlog_since_);
  const bool is_ongoing = since || now.instant < held_until_;
  serving_.run(!is_ongoing && cluster_.is_serving(), since.value_or(now.instant));
  read_site_time();

  if (stood_still_since) {
    since = std::min(since.value_or(now.instant), *stood_still_since);
  } else if (is_overloaded && !is_interrupted_) {
    spdlog::warn("requests come faster than they can be read; clocks are stopped until that ends");
  } else if (is_ongoing && !is_interrupted_ && !store_failed_since_) {
    spdlog::warn("{} is slow to answer; clocks are stopped until it does",
                 out_of_touch_since_ ? "NATS or PostgreSQL" : "storage");
  }
  if (is_ongoing == is_interrupted_ && (is_ongoing || !stood_still_since)) return;
  is_interrupted_ = is_ongoing;
  listener_({since.value_or(now.instant), is_ongoing}, last_check_);
}

std::optional<Instant> OutageMonitor::commit_hanging_since() const {
  return oldest_commit_ && last_check_.instant - *oldest_commit_ > longest_stall ? oldest_commit_
                                                                                 : std::nullopt;
}

void OutageMonitor::on_store_failed(Instant since) {
  spdlog::error("moves cannot be stored; games and clocks are paused until they can");
  store_failed_since_ = since;
}

void OutageMonitor::on_store_mended() {
  spdlog::info("moves can be stored again; play resumes");
  store_failed_since_.reset();
  // Clocks wait a little longer, so that a refused move is sent again before they run.
  held_until_ = last_check_.instant + 2 * retry_delay;
}

}  // namespace othello::core
