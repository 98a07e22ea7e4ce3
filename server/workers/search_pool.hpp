#pragma once

#include <functional>

#include "server/workers/thread_pool.hpp"

namespace othello::workers {

/// Each thread takes its searcher's memory with its first search.
class SearchPool final : public ports::SearchWorkers {
 public:
  /// With 0 `threads`, half as many as there are processors, up to 8.
  SearchPool(int threads, ports::Post post);

  int size() const override { return threads_.size(); }
  void run(std::function<void(search::Searcher&)> work, std::function<void()> done) override;

 private:
  ThreadPool threads_;
};

}  // namespace othello::workers
