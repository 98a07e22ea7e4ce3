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
        commits_(commits),
        play_(monitor, play_reads_at_once),
        browse_(monitor, browse_reads_at_once) {}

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
            [outcome, done = std::move(done)](const Objection& refusal, Moment now) {
              done(refusal ? Outcome<T>(*refusal) : std::move(*outcome), now);
            });
  }

  /// An exclusive commit of one step. If that refuses, nothing that it did is kept. `done` may run inside
  /// this call.
  template <class T>
  void write(std::function<Outcome<T>(Tables&)> work, Moment now, Done<T> done) {
    if (!commits_.is_open()) {
      done(unavailable(), now);
      return;
    }
    const auto outcome = std::make_shared<std::optional<Outcome<T>>>();
    Step step = [outcome, work = std::move(work)](Tables& tables) {
      return outcome->emplace(work(tables)).has_value();
    };
    commits_.commit({.steps = {std::move(step)}, .is_exclusive = true}, now.instant,
                    [outcome, done = std::move(done)](Committed committed, Moment then) {
                      const std::optional<Outcome<T>>& given = *outcome;
                      // Only its own refusal says more than that the commit was rejected.
                      const bool stands =
                          given && committed == (*given ? Committed::stored : Committed::rejected);
                      done(stands ? *given : Outcome<T>(refusal_for(committed)), then);
                    });
  }

  /// For start-up only: blocks, and throws if it fails.
  void read_now(const Query& query) { store_.read_now(query); }

 private:
  // More would spare the threads a pause between reads, but a read that has been handed over is past taking
  // turns.
  static constexpr int play_reads_at_once = 8;
  static constexpr int browse_reads_at_once = 2;

  Store& store_;
  CommitQueue& commits_;
  Scheduler play_;
  Scheduler browse_;
};

}  // namespace othello::core
