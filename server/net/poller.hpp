#pragma once

#include <deque>

#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/net/buffered_socket.hpp"

namespace othello::net {

/// Finds out which sockets can be read or written, with an epoll set of its own that Asio waits for.
///
/// Asio would try each read before it waits, and after a move that try finds nothing: a quarter of all system
/// calls. Here a short read means that there is no more. A busy server also looks only every so often, so
/// that many requests share one wake-up, and it reads in slices, so that timers and other nodes are heard in
/// between.
class Poller {
 public:
  explicit Poller(const Executor& executor);
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;
  ~Poller();

  /// Until it is closed. Returns false if the kernel has no room.
  bool add(BufferedSocket& socket) const;
  /// Its pending read can go ahead.
  void queue(std::shared_ptr<BufferedSocket> socket);
  /// Call every `Runtime::tick_interval`.
  void tick();
  /// Since when the sockets whose turn it is have waited, if there are any.
  std::optional<ports::Instant> behind_since() const {
    return round_.empty() ? std::nullopt : std::optional(polled_at_);
  }

 private:
  void wait();
  void poll();
  void serve();
  void post(void (Poller::*step)());

  int epoll_;
  /// Open only while the server is not busy, since each event would otherwise wake Asio.
  boost::asio::posix::basic_stream_descriptor<Executor> descriptor_;
  boost::asio::steady_timer pause_;
  std::deque<std::shared_ptr<BufferedSocket>> round_;
  std::deque<std::shared_ptr<BufferedSocket>> next_round_;
  ports::Instant polled_at_;
  int reads_this_tick_ = 0;
  bool is_busy_ = false;
  bool is_waiting_ = false;
  /// Counts the waits, so that one that has been overtaken does nothing.
  std::uint64_t waits_ = 0;
};

}  // namespace othello::net
