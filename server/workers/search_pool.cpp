#include "server/workers/search_pool.hpp"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

#include "engine/search/searcher.hpp"

namespace othello::workers {
namespace {

/// Not the lowest priority there is: on a busy machine that gets so little time that the computer's flag
/// falls.
constexpr int niceness = 10;

void give_way() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), getpriority(PRIO_PROCESS, 0) + niceness);
#endif
}

}  // namespace

SearchPool::SearchPool(int threads, std::function<void(std::function<void()>)> post)
    : post_(std::move(post)) {
  if (threads == 0) threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, 8);
  while (size() < threads) threads_.emplace_back([this] { serve(); });
}

SearchPool::~SearchPool() {
  {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void SearchPool::run(std::function<void(search::Searcher&)> work, std::function<void()> done) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back({std::move(work), std::move(done)});
  }
  wake_.notify_one();
}

std::optional<SearchPool::Job> SearchPool::next_job() {
  std::unique_lock lock(mutex_);
  wake_.wait(lock, [this] { return is_closed_ || !jobs_.empty(); });
  if (is_closed_) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void SearchPool::serve() {
  give_way();
  std::optional<search::Searcher> searcher;
  while (auto job = next_job()) {
    job->work(searcher ? *searcher : searcher.emplace());
    post_(std::move(job->done));
  }
}

}  // namespace othello::workers
