#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "server/ports/ports.hpp"

namespace othello::workers {

/// Queues a job on the event loop.
using Post = std::function<void(std::function<void()>)>;

/// Threads that give way to everything else on the machine.
class ThreadPool final : public runtime::Background {
 public:
  ThreadPool(int threads, Post post);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  /// Waits for the jobs that are under way, and drops the rest.
  ~ThreadPool() override;

  int size() const { return static_cast<int>(threads_.size()); }
  void run(std::function<void()> work, std::function<void()> done) override;

 private:
  struct Job {
    std::function<void()> work;
    std::function<void()> done;
  };

  std::optional<Job> next_job();
  void serve();

  Post post_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Job> jobs_;
  bool is_closed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace othello::workers
