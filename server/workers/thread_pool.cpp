#include "server/workers/thread_pool.hpp"

#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include <sys/resource.h>
#include <unistd.h>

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

ThreadPool::ThreadPool(int threads, Post post) : post_(std::move(post)) {
  while (size() < threads) threads_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(std::function<void()> work, std::function<void()> done) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back({std::move(work), std::move(done)});
  }
  wake_.notify_one();
}

std::optional<ThreadPool::Job> ThreadPool::next_job() {
  std::unique_lock lock(mutex_);
  wake_.wait(lock, [this] { return is_closed_ || !jobs_.empty(); });
  if (is_closed_) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

void ThreadPool::serve() {
  give_way();
  while (auto job = next_job()) {
    job->work();
    post_(std::move(job->done));
  }
}

}  // namespace othello::workers
