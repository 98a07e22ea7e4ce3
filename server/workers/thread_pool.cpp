#include "server/workers/thread_pool.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <sys/resource.h>
#include <unistd.h>

namespace othello::workers {
namespace {

/// Not to the lowest priority there is: on a busy machine that gets so little time that the computer's flag
/// falls.
void give_way() {
#ifdef __linux__
  constexpr int niceness = 10;
  static thread_local bool has_given_way = false;
  if (!std::exchange(has_given_way, true))
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), getpriority(PRIO_PROCESS, 0) + niceness);
#endif
}

}  // namespace

ThreadPool::ThreadPool(int threads, ports::Post post)
    : size_(threads), post_(std::move(post)), threads_(std::make_unique<boost::asio::thread_pool>(threads)) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::function<void()> work, std::function<void()> done) {
  // `done` is moved back, since what it holds may only be destroyed on the event loop.
  boost::asio::post(*threads_, [this, work = std::move(work), done = std::move(done)]() mutable {
    give_way();
    work();
    post_(std::exchange(done, nullptr));
  });
}

}  // namespace othello::workers
