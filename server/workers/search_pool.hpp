#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "server/workers/thread_pool.hpp"

namespace othello::search {
class Table;
}

namespace othello::workers {

/// The threads share one hash table, so a search that was stopped goes on as well on any of them. Its memory
/// is taken with the first search.
class SearchPool final : public ports::SearchWorkers {
 public:
  /// With 0 `threads`, half as many as there are processors, up to 8.
  SearchPool(int threads, ports::Post post);

  int size() const override { return threads_.size(); }
  void run(std::function<void(search::Searcher&)> work, std::function<void()> done) override;

 private:
  std::once_flag has_table_;
  std::shared_ptr<search::Table> table_;
  /// Last, so that its jobs end first.
  ThreadPool threads_;
};

}  // namespace othello::workers
