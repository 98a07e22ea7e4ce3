#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

namespace othello::store {

/// Hands jobs from the event loop to one worker thread, a batch at a time.
template <class Job>
class WorkQueue {
 public:
  void push(Job job) {
    std::unique_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    const bool is_first = jobs_.size() == 1;
    lock.unlock();
    if (is_first) wake_.notify_one();
  }

  /// Blocks until there is a job. Returns false once the queue is closed and empty.
  bool wait() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return is_closed_ || !jobs_.empty(); });
    return !jobs_.empty();
  }

  /// The same, but it also returns true, with no job, once that time has passed.
  bool wait_for(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, longest, [this] { return is_closed_ || !jobs_.empty(); });
    return !is_closed_ || !jobs_.empty();
  }

  std::vector<Job> take_all() {
    std::vector<Job> taken;
    const std::scoped_lock lock(mutex_);
    taken.swap(jobs_);
    return taken;
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    wake_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Job> jobs_;
  bool is_closed_ = false;
};

}  // namespace othello::store
