#include "server/core/outage_monitor.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "server/core/caller.hpp"

namespace othello::runtime {
namespace {

constexpr Millis probe_interval{500};
/// After a failure, clocks wait a little longer, so that a refused move is resent before they run.
constexpr Millis time_to_resend = 2 * retry_delay;

}  // namespace

OutageMonitor::OutageMonitor(const Limits& limits, const Time& time, Writer& writer, Statistics& statistics,
                             Cluster* neighbours, Listener listener)
    : limits_(limits),
      time_(time),
      writer_(writer),
      statistics_(statistics),
      neighbours_(neighbours),
      listener_(std::move(listener)),
      last_seen_(time.now().instant) {}

Moment OutageMonitor::now() {
  const Moment now = wall_clock_.read(time_.now());
  if (neighbours_ != nullptr) out_of_touch_since_ = neighbours_->keep_watch(now);
  report(now);
  return now;
}

void OutageMonitor::report(Moment now) {
  std::optional<Instant> since = failed_since_ ? failed_since_ : hanging_since(now.instant);
  if (out_of_touch_since_) since = std::min(since.value_or(now.instant), *out_of_touch_since_);
  const bool is_ongoing = since || now.instant < held_until_;
  const bool stood_still = now.instant - last_seen_ > longest_stall;
  if (stood_still) {
    spdlog::warn("the server stood still for {} ms; clocks are not charged for it",
                 std::chrono::floor<Millis>(now.instant - last_seen_).count());
    since = std::min(since.value_or(last_seen_), last_seen_);
  } else if (is_ongoing && !is_interrupted_ && !failed_since_) {
    spdlog::warn("{} is slow to answer; clocks are stopped until it does",
                 out_of_touch_since_ ? "NATS or PostgreSQL" : "storage");
  }
  last_seen_ = now.instant;

  if (is_ongoing == is_interrupted_ && (is_ongoing || !stood_still)) return;
  is_interrupted_ = is_ongoing;
  listener_({since.value_or(now.instant), is_ongoing}, now);
}

std::optional<Instant> OutageMonitor::hanging_since(Instant now) const {
  if (in_flight_.empty() || now - in_flight_.front().since <= longest_stall) return std::nullopt;
  return in_flight_.front().since;
}

void OutageMonitor::commit(Commit commit, Instant now, std::function<void(Committed, Moment)> done) {
  in_flight_.push_back({now, std::move(done)});
  writer_.commit(std::move(commit), [this](Committed outcome) { on_committed(outcome); });
}

void OutageMonitor::on_committed(Committed outcome) {
  const Moment moment = now();
  const InFlight commit = std::move(in_flight_.front());
  in_flight_.pop_front();
  if (statistics_.on_commit) statistics_.on_commit(moment.instant - commit.since);

  if (outcome == Committed::in_doubt) {
    ++statistics_.failed_commits;
    if (!failed_since_) {
      spdlog::error("moves cannot be stored; games and clocks are paused until they can");
      failed_since_ = commit.since;
      next_probe_ = moment.instant + probe_interval;
    }
  }
  report(moment);
  commit.done(outcome, moment);
}

void OutageMonitor::tick(Instant now) {
  if (!failed_since_ || is_probing_ || now < next_probe_) return;
  is_probing_ = true;
  writer_.probe([this](bool works) {
    const Instant answered = this->now().instant;
    is_probing_ = false;
    next_probe_ = answered + probe_interval;
    if (!works) return;
    spdlog::info("moves can be stored again; play resumes");
    failed_since_.reset();
    held_until_ = answered + time_to_resend;
  });
}

}  // namespace othello::runtime
