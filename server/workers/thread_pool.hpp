#pragma once

#include <functional>
#include <memory>

#include "server/ports/workers.hpp"

namespace boost::asio {
class thread_pool;  // NOLINT(readability-identifier-naming)
}

namespace othello::workers {

/// Threads that give way to everything else on the machine.
class ThreadPool final : public ports::Workers {
 public:
  ThreadPool(int threads, ports::Post post);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  /// Waits for the jobs that are under way, and drops the rest.
  ~ThreadPool() override;

  int size() const override { return size_; }
  void run(std::function<void()> work, std::function<void()> done) override;

 private:
  int size_;
  ports::Post post_;
  std::unique_ptr<boost::asio::thread_pool> threads_;
};

}  // namespace othello::workers
