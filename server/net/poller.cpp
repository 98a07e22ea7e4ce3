#include "server/net/poller.hpp"

#include <boost/asio/post.hpp>
#include <sys/epoll.h>

namespace othello::net {
namespace {

/// From 2,000 reads a second, a pause between looks saves more than it costs: their commits gather for longer
/// anyway.
constexpr int busy_reads_a_tick = 100;
constexpr std::chrono::milliseconds busy_pause{2};
constexpr int reads_a_slice = 64;

}  // namespace

Poller::Poller(const Executor& executor)
    : epoll_(::epoll_create1(EPOLL_CLOEXEC)), descriptor_(executor), pause_(executor) {
  if (epoll_ < 0) throw std::system_error(errno, std::generic_category(), "cannot wait for sockets");
  wait();
}

Poller::~Poller() {
  if (descriptor_.is_open()) descriptor_.release();
  ::close(epoll_);
}

bool Poller::add(BufferedSocket& socket) const {
  epoll_event wanted{.events = EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, .data = {.ptr = &socket}};
  return ::epoll_ctl(epoll_, EPOLL_CTL_ADD, socket.descriptor_, &wanted) == 0;
}

void Poller::queue(std::shared_ptr<BufferedSocket> socket) {
  next_round_.push_back(std::move(socket));
  if (std::exchange(is_waiting_, false)) post(&Poller::poll);
}

void Poller::tick() {
  is_busy_ = std::exchange(reads_this_tick_, 0) >= busy_reads_a_tick;
}

void Poller::post(void (Poller::*step)()) {
  boost::asio::post(pause_.get_executor(), [this, step] { (this->*step)(); });
}

void Poller::wait() {
  if (!next_round_.empty()) return post(&Poller::poll);
  is_waiting_ = true;
  const auto wake = [this, number = ++waits_](boost::system::error_code /*error*/) {
    if (number == waits_ && std::exchange(is_waiting_, false)) poll();
  };
  if (is_busy_) {
    if (descriptor_.is_open()) descriptor_.release();
    pause_.expires_at(polled_at_ + busy_pause);
    pause_.async_wait(wake);
  } else {
    if (!descriptor_.is_open()) descriptor_.assign(epoll_);
    descriptor_.async_wait(decltype(descriptor_)::wait_read, wake);
  }
}

void Poller::poll() {
  static thread_local std::array<epoll_event, 1024> events;
  polled_at_ = ports::Instant::clock::now();
  for (int count = events.size(); count == events.size();) {
    count = ::epoll_wait(epoll_, events.data(), events.size(), 0);
    for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
      const bool has_ended = (event.events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0;
      static_cast<BufferedSocket*>(event.data.ptr)
          ->on_event((event.events & EPOLLIN) != 0, (event.events & EPOLLOUT) != 0, has_ended);
    }
  }
  round_.swap(next_round_);
  serve();
}

void Poller::serve() {
  for (int count = 0; count < reads_a_slice && !round_.empty(); ++count) {
    const auto socket = std::move(round_.front());
    round_.pop_front();
    ++reads_this_tick_;
    socket->complete_read();
  }
  if (round_.empty()) {
    wait();
  } else {
    post(&Poller::serve);
  }
}

}  // namespace othello::net
