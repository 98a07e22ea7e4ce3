#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "server/core/commit_queue.hpp"
#include "server/core/scheduler.hpp"

namespace othello::core {

/// Reads the store, and makes changes that belong to no game or tournament.
///
/// Each `work` runs on one of the store's threads, so it must own all that it uses.
class StoreTasks {
 public:
  StoreTasks(Store& store, OutageMonitor& monitor, CommitQueue& commits)
      : store_(store),
        monitor_(monitor),
        commits_(commits),
        play_(monitor, play_reads_at_once),
        browse_(monitor, browse_reads_at_once),
        writes_(monitor, writes_at_once) {}

  template <class T>
  void read(Lane lane, Requester requester, std::function<Outcome<T>(const Tables&)> work, Done<T> done) {
    const auto outcome = std::make_shared<Outcome<T>>(Refusal());
    Query query = [outcome, work = std::move(work)](const Tables& tables) { *outcome = work(tables); };
    (lane == Lane::play ? play_ : browse_)
        .add(
            std::move(requester),
            [this, lane, query = std::move(query)](const auto& finish) {
              store_.read(lane, query,
                          [finish](bool worked) { finish(worked ? Objection() : unavailable()); });
            },
            Scheduler::handing_over(outcome, std::move(done)));
  }

  /// An exclusive commit of one step. If that refuses, nothing that it did is kept. `done` may run inside
  /// this call.
  template <class T>
  void write(Requester requester, std::function<Outcome<T>(Tables&)> work, Moment now, Done<T> done) {
    if (!commits_.is_open()) {
      done(unavailable(), now);
      return;
    }
    const auto outcome = std::make_shared<Outcome<T>>(refusal_for(Committed::rejected));
    Step step = [outcome, work = std::move(work)](Tables& tables) {
      return (*outcome = work(tables)).has_value();
    };
    const auto start = [this, outcome, step = std::move(step)](const auto& finish) {
      commits_.commit({.steps = {step}, .is_exclusive = true}, monitor_.last_check().instant,
                      [outcome, finish](Committed committed, Moment /*then*/) {
                        // Only its own refusal says more than that the commit was rejected.
                        const bool stands = committed == (*outcome ? Committed::stored : Committed::rejected);
                        finish(stands ? Objection() : refusal_for(committed));
                      });
    };
    writes_.add(std::move(requester), start, Scheduler::handing_over(outcome, std::move(done)));
  }

  /// The same, for a change that nobody waits for.
  void write(Requester requester, std::function<void(Tables&)> work, Moment now) {
    const auto step = [work = std::move(work)](Tables& tables) {
      work(tables);
      return true;
    };
    write<bool>(std::move(requester), step, now, [](const Outcome<bool>& /*done*/, Moment /*then*/) {});
  }

  /// For start-up only: blocks, and throws if it fails.
  void read_now(const Query& query) { store_.read_now(query); }

 private:
  // More would spare the threads a pause between reads, but a read that has been handed over is past taking
  // turns.
  static constexpr int play_reads_at_once = 8;
  static constexpr int browse_reads_at_once = 2;
  /// A move waits behind all that the writer has been handed.
  static constexpr int writes_at_once = 32;

  Store& store_;
  OutageMonitor& monitor_;
  CommitQueue& commits_;
  Scheduler play_;
  Scheduler browse_;
  Scheduler writes_;
};

}  // namespace othello::core
