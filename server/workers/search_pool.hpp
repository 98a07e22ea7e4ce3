#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "server/runtime/ports.hpp"

namespace othello::workers {

/// Search threads that give way to everything else on the machine. Each takes its memory with its first
/// search.
class SearchPool final : public runtime::Workers {
 public:
  /// With 0 `threads`, half as many as there are processors, up to 8. `post` queues a job on the event loop.
  SearchPool(int threads, std::function<void(std::function<void()>)> post);
  SearchPool(const SearchPool&) = delete;
  SearchPool& operator=(const SearchPool&) = delete;
  /// Waits for the searches that are under way.
  ~SearchPool() override;

  int size() const override { return static_cast<int>(threads_.size()); }
  void run(std::function<void(search::Searcher&)> work, std::function<void()> done) override;

 private:
  struct Job {
    std::function<void(search::Searcher&)> work;
    std::function<void()> done;
  };

  std::optional<Job> next_job();
  void serve();

  std::function<void(std::function<void()>)> post_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Job> jobs_;
  bool is_closed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace othello::workers
