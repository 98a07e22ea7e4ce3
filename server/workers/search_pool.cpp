#include "server/workers/search_pool.hpp"

#include <algorithm>
#include <functional>
#include <thread>
#include <utility>

#include "engine/search/searcher.hpp"

namespace othello::workers {

SearchPool::SearchPool(int threads, ports::Post post)
    : threads_(
          threads > 0 ? threads : std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, 8),
          std::move(post)) {}

void SearchPool::run(std::function<void(search::Searcher&)> work, std::function<void()> done) {
  threads_.run(
      [work = std::move(work)] {
        thread_local search::Searcher searcher;
        work(searcher);
      },
      std::move(done));
}

}  // namespace othello::workers
