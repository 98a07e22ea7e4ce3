#include "server/net/buffered_socket.hpp"

#include <algorithm>
#include <cerrno>

#include <boost/asio/post.hpp>
#include <sys/socket.h>

#include "server/net/connections.hpp"

namespace othello::net {
namespace {

using boost::system::error_code;

constexpr int linger_seconds = 2;
constexpr std::size_t most_discarded = std::size_t{8} << 20U;

}  // namespace

void BufferedSocket::send(std::string_view prefix, runtime::Payload payload, runtime::Urgency urgency) {
  if (is_sealed_) return;
  queued_bytes_ += payload->capacity() + sizeof(Chunk);
  Chunk& chunk = queue_.emplace_back(Chunk{std::move(payload), {}, static_cast<std::uint8_t>(prefix.size())});
  std::ranges::copy(prefix, chunk.prefix.begin());
  if (!is_blocked_) {
    connections_.schedule(*this, urgency);
  } else if (queued_bytes_ > static_cast<std::size_t>(connections_.limits().send_queue_bytes)) {
    close();
  }
}

void BufferedSocket::send(std::string bytes) {
  send({}, std::make_shared<const std::string>(std::move(bytes)), runtime::Urgency::prompt);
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
  if (is_blocked_ || !socket_.is_open()) return;
  while (!queue_.empty()) {
    const std::string_view bytes = gather();
    const ssize_t written =
        ::send(socket_.native_handle(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (written >= 0) {
      consume(written);
    } else if (errno == EAGAIN) {
      is_blocked_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](error_code error) {
        self->is_blocked_ = false;
        error ? self->close() : self->flush();
      });
      return;
    } else if (errno != EINTR) {
      close();
      return;
    }
  }
  on_flushed();
}

void BufferedSocket::consume(std::size_t written) {
  lingered_seconds_ = 0;
  written_ += written;
  auto chunk = queue_.begin();
  for (; chunk != queue_.end() && written_ >= chunk->prefix_size + chunk->payload->size(); ++chunk) {
    written_ -= chunk->prefix_size + chunk->payload->size();
    queued_bytes_ -= chunk->payload->capacity() + sizeof(Chunk);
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
  ::shutdown(socket_.native_handle(), SHUT_WR);
  if (is_input_done_) close();
}

void BufferedSocket::when_written(std::function<void()> then) {
  if (is_sealed_) return;
  when_written_ = std::move(then);
  connections_.schedule(*this, runtime::Urgency::prompt);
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
  if (!socket_.is_open()) return;
  socket_.async_read_some(boost::asio::buffer(sink),
                          [self = shared_from_this()](error_code error, std::size_t size) {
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
  if (!socket_.is_open()) return;
  const auto self = shared_from_this();
  error_code ignored;
  std::ignore = socket_.close(ignored);
  is_sealed_ = true;
  queue_ = std::vector<Chunk>();
  // It may hold the last reference to the owner, which may be the caller.
  if (when_written_)
    boost::asio::post(socket_.get_executor(), [dropped = std::exchange(when_written_, nullptr)] {});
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
