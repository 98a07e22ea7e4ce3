#pragma once

#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "server/core/outage_monitor.hpp"
#include "server/core/round_robin.hpp"

namespace othello::core {

/// Hands jobs to something that does them elsewhere, a few at a time. The rest wait here, where clients take
/// turns and the jobs of those who have gone are dropped.
class Scheduler {
 public:
  /// Begins a job, and has `finish` called on the event loop later.
  using Start = std::function<void(std::function<void(Objection)> finish)>;
  using Finished = std::function<void(const Objection&, Moment)>;

  Scheduler(OutageMonitor& monitor, int at_once) : monitor_(monitor), at_once_(at_once) {}

  /// `finished` runs later, unless the requester only asks and the queue is full.
  void add(Requester requester, Start start, Finished finished);

  /// For a job that leaves its result in `outcome`: gives `done` that, unless the job itself has failed.
  template <class T>
  static Finished handing_over(std::shared_ptr<Outcome<T>> outcome, Done<T> done) {
    return [outcome = std::move(outcome), done = std::move(done)](const Objection& refusal, Moment now) {
      done(refusal ? Outcome<T>(*refusal) : std::move(*outcome), now);
    };
  }

 private:
  struct Job {
    Requester requester;
    Start start;
    Finished finished;
  };

  void begin(const Start& start, Finished finished);

  OutageMonitor& monitor_;
  int at_once_;
  int running_ = 0;
  FairQueue<Job> waiting_;
};

/// Slow work on a pool of threads.
class WorkerTasks {
 public:
  WorkerTasks(OutageMonitor& monitor, Workers& workers)
      : workers_(workers), scheduler_(monitor, workers.size()) {}

  /// `work` runs on another thread, so it must own all that it uses.
  template <class T>
  void run(Requester requester, std::function<Outcome<T>()> work, Done<T> done) {
    const auto outcome = std::make_shared<Outcome<T>>(Refusal());
    auto guarded = [outcome, work = std::move(work)] {
      try {
        *outcome = work();
      } catch (const std::bad_alloc&) {
        *outcome = why::out_of_memory().after(retry_delay);
      }
    };
    scheduler_.add(
        std::move(requester),
        [this, guarded = std::move(guarded)](const auto& finish) {
          workers_.run(guarded, [finish] { finish(std::nullopt); });
        },
        Scheduler::handing_over(outcome, std::move(done)));
  }

 private:
  Workers& workers_;
  Scheduler scheduler_;
};

/// Work that has to run on the event loop, but can take a millisecond or more. One piece runs at a time, and
/// all sockets are served between two.
class LoopTasks {
 public:
  LoopTasks(OutageMonitor& monitor, Post post) : post_(std::move(post)), scheduler_(monitor, 1) {}

  /// `work` never runs inside this call.
  void run(std::shared_ptr<const Client> client, std::function<void(Moment)> work) {
    scheduler_.add(
        {std::move(client)}, [this](const auto& finish) { post_([finish] { finish(std::nullopt); }); },
        [work = std::move(work)](const Objection& /*none*/, Moment now) { work(now); });
  }

 private:
  Post post_;
  Scheduler scheduler_;
};

}  // namespace othello::core
