#include "server/net/buffered_socket.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include <boost/asio/post.hpp>
#include <sys/socket.h>

#include "server/net/connections.hpp"

namespace othello::net {
namespace {

using boost::system::error_code;

constexpr int linger_seconds = 2;
constexpr std::size_t most_discarded = std::size_t{8} << 20U;

}  // namespace

Executor BufferedSocket::executor() const {
  return connections_.executor_;
}

void BufferedSocket::start_read(boost::asio::mutable_buffer into, std::unique_ptr<PendingRead> read) {
  read_ = std::move(read);
  read_->into = into;
  if (!is_open()) {
    fail_read();
  } else if (has_input_) {
    connections_.poller_.queue(shared_from_this());
  }
}

void BufferedSocket::on_event(bool has_input, bool has_room, bool has_ended) {
  has_ended_ |= has_ended;
  if ((has_input || has_ended) && !std::exchange(has_input_, true) && read_)
    connections_.poller_.queue(shared_from_this());
  if ((has_room || has_ended) && std::exchange(is_blocked_, false)) {
    backlog_.reset();
    connections_.schedule(*this, ports::Urgency::prompt);
  }
}

void BufferedSocket::complete_read() {
  if (!read_) return;
  const boost::asio::mutable_buffer into = read_->into;
  if (into.size() == 0) return std::exchange(read_, nullptr)->complete({}, 0);

  const ssize_t size = ::recv(descriptor_, into.data(), into.size(), MSG_DONTWAIT);
  error_code error;
  if (size < 0 && errno == EAGAIN) {
    has_input_ = false;
    return;
  }
  if (size < 0) error.assign(errno, boost::system::system_category());
  if (size == 0) error = boost::asio::error::eof;
  has_input_ = has_ended_ || error || std::cmp_equal(size, into.size());
  std::exchange(read_, nullptr)->complete(error, error ? 0 : size);
}

void BufferedSocket::fail_read() {
  if (read_)
    boost::asio::post(
        executor(), [read = std::move(read_)] { read->complete(boost::asio::error::operation_aborted, 0); });
}

void BufferedSocket::send(std::string_view prefix, ports::Payload payload, ports::Urgency urgency) {
  if (is_sealed_) return;
  Chunk& chunk = queue_.emplace_back(Chunk{
      std::move(payload), {}, static_cast<std::uint8_t>(prefix.size()), urgency == ports::Urgency::crowd});
  std::ranges::copy(prefix, chunk.prefix.begin());
  queued_bytes_ += chunk.memory();
  if (!chunk.is_shared) unshared_bytes_ += chunk.memory();

  if (is_blocked_) {
    check_backlog();
  } else if (std::cmp_greater(queued_bytes_, connections_.limits().send_queue_bytes) && queue_.size() > 1) {
    // Only trying shows whether the client reads.
    flush();
  } else {
    connections_.schedule(*this, urgency);
  }
}

void BufferedSocket::check_backlog() {
  backlog_.reset();
  backlog_ = connections_.take_backlog_room(client_, unshared_bytes_);
  // One message may be larger than the limit.
  if (!backlog_ ||
      (std::cmp_greater(queued_bytes_, connections_.limits().send_queue_bytes) && queue_.size() > 1))
    close();
}

void BufferedSocket::send(std::string bytes) {
  send({}, std::make_shared<const std::string>(std::move(bytes)), ports::Urgency::prompt);
}

/// One copy into a buffer costs less than the kernel takes over a list of small pieces.
std::string_view BufferedSocket::gather() const {
  static thread_local std::array<char, 32768> bytes;
  std::size_t size = 0;
  std::size_t skip = written_;
  for (const Chunk& chunk : queue_) {
    for (const std::string_view part :
         {{chunk.prefix.data(), chunk.prefix_size}, std::string_view(*chunk.payload)}) {
      const std::size_t skipped = std::min(skip, part.size());
      skip -= skipped;
      size += part.copy(bytes.data() + size, bytes.size() - size, skipped);
    }
    if (size == bytes.size()) break;
  }
  return {bytes.data(), size};
}

void BufferedSocket::flush() {
  if (is_blocked_ || !is_open()) return;
  while (!queue_.empty()) {
    const std::string_view bytes = gather();
    const ssize_t written = ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (written >= 0) {
      consume(written);
    } else if (errno == EAGAIN) {
      is_blocked_ = true;

      check_backlog();
      return;
    } else if (errno != EINTR) {
      close();
      return;
    }
  }
  on_flushed();
}

void BufferedSocket::write_ahead() {
  if (is_blocked_ || queue_.empty()) return;
  const std::string_view bytes = gather();
  const ssize_t written = ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (written > 0) consume(written);
}

void BufferedSocket::consume(std::size_t written) {
  lingered_seconds_ = 0;
  written_ += written;
  auto chunk = queue_.begin();
  for (; chunk != queue_.end() && written_ >= chunk->prefix_size + chunk->payload->size(); ++chunk) {
    written_ -= chunk->prefix_size + chunk->payload->size();
    queued_bytes_ -= chunk->memory();
    if (!chunk->is_shared) unshared_bytes_ -= chunk->memory();
  }
  queue_.erase(queue_.begin(), chunk);
}

void BufferedSocket::on_flushed() {
  constexpr std::size_t usual_chunks = 8;
  if (queue_.capacity() > usual_chunks) queue_.shrink_to_fit();
  if (!is_sealed_) {
    if (when_written_) std::exchange(when_written_, nullptr)();
    return;
  }
  ::shutdown(descriptor_, SHUT_WR);
  if (is_input_done_) close();
}

void BufferedSocket::when_written(std::function<void()> then) {
  if (is_sealed_) return;
  when_written_ = std::move(then);
  connections_.schedule(*this, ports::Urgency::prompt);
}

void BufferedSocket::seal() {
  is_sealed_ = true;
  flush();
}

void BufferedSocket::finish() {
  owner_.reset();
  seal();
  discard_input();
}

void BufferedSocket::discard_input() {
  // Every socket discards into the same bytes, which nobody reads.
  static thread_local std::array<char, 4096> sink;
  if (!is_open()) return;
  read(boost::asio::buffer(sink), [self = shared_from_this()](error_code error, std::size_t size) {
    self->is_input_done_ = error.failed();
    self->discarded_ += size;
    if (error) {
      self->flush();
    } else if (self->discarded_ > most_discarded) {
      self->close();
    } else {
      self->discard_input();
    }
  });
}

void BufferedSocket::close() {
  if (!is_open()) return;
  const auto self = shared_from_this();
  ::close(std::exchange(descriptor_, -1));
  fail_read();
  is_sealed_ = true;
  queue_ = std::vector<Chunk>();
  backlog_.reset();
  // It may hold the last reference to the owner, which may be the caller.
  if (when_written_) boost::asio::post(executor(), [dropped = std::exchange(when_written_, nullptr)] {});
  connections_.forget(*this);
}

void BufferedSocket::on_second() {
  if (is_sealed_) {
    if (++lingered_seconds_ > linger_seconds) close();
  } else if (const auto owner = owner_.lock()) {
    owner->on_second();
  } else {
    close();
  }
}

}  // namespace othello::net
