#include "server/workers/search_pool.hpp"

#include <algorithm>
#include <bit>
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
      [this, work = std::move(work)] {
        std::call_once(has_table_, [this] {
          // 12 MB a thread, rounded up to a power of two, from 24 MB to 192.
          const auto bits = 19 + static_cast<int>(std::bit_width(static_cast<unsigned>(size() - 1)));
          table_ = std::make_shared<search::Table>(std::clamp(bits, 20, 23));
        });
        thread_local search::Searcher searcher({.table = table_});
        work(searcher);
      },
      std::move(done));
}

}  // namespace othello::workers
