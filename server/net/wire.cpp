#include "server/net/wire.hpp"

#include <algorithm>
#include <cerrno>

#include <sys/socket.h>
#include <sys/uio.h>

#include "server/net/hub.hpp"

namespace othello::net {
namespace {

using boost::system::error_code;

constexpr int linger_seconds = 2;

}  // namespace

void Wire::send(std::string_view prefix, runtime::Payload payload, runtime::Urgency urgency) {
  if (is_sealed_) return;
  queued_bytes_ += payload->capacity() + sizeof(Chunk);
  Chunk& chunk = queue_.emplace_back(Chunk{std::move(payload), {}, static_cast<std::uint8_t>(prefix.size())});
  std::ranges::copy(prefix, chunk.prefix.begin());
  if (!is_blocked_) {
    hub_.schedule(*this, urgency);
  } else if (queued_bytes_ > static_cast<std::size_t>(hub_.limits().send_queue_bytes)) {
    close();
  }
}

void Wire::send(std::string bytes) {
  send({}, std::make_shared<const std::string>(std::move(bytes)), runtime::Urgency::prompt);
}

void Wire::flush() {
  if (is_blocked_ || !socket_.is_open()) return;
  while (!queue_.empty()) {
    std::array<iovec, 64>
        parts;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as it is used
    msghdr message{.msg_iov = parts.data()};
    std::size_t skip = written_;
    const auto add = [&](const char* data, std::size_t size) {
      const std::size_t skipped = std::min(skip, size);
      skip -= skipped;
      if (size > skipped) parts[message.msg_iovlen++] = {const_cast<char*>(data) + skipped, size - skipped};
    };
    for (const Chunk& chunk : queue_) {
      if (message.msg_iovlen + 2 > parts.size()) break;
      add(chunk.prefix.data(), chunk.prefix_size);
      add(chunk.payload->data(), chunk.payload->size());
    }

    const ssize_t written = ::sendmsg(socket_.native_handle(), &message, MSG_DONTWAIT | MSG_NOSIGNAL);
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

void Wire::consume(std::size_t written) {
  lingered_seconds_ = 0;
  written_ += written;
  auto chunk = queue_.begin();
  for (; chunk != queue_.end() && written_ >= chunk->prefix_size + chunk->payload->size(); ++chunk) {
    written_ -= chunk->prefix_size + chunk->payload->size();
    queued_bytes_ -= chunk->payload->capacity() + sizeof(Chunk);
  }
  queue_.erase(queue_.begin(), chunk);
}

void Wire::on_flushed() {
  constexpr std::size_t usual_chunks = 8;
  if (queue_.capacity() > usual_chunks) queue_.shrink_to_fit();
  if (!is_sealed_) return;
  ::shutdown(socket_.native_handle(), SHUT_WR);
  if (is_input_done_) close();
}

void Wire::seal() {
  is_sealed_ = true;
  flush();
}

void Wire::finish() {
  owner_.reset();
  seal();
  discard_input();
}

void Wire::discard_input() {
  // Every wire discards into the same bytes, which nobody reads.
  static thread_local std::array<char, 4096> sink;
  if (!socket_.is_open()) return;
  socket_.async_read_some(boost::asio::buffer(sink),
                          [self = shared_from_this()](error_code error, std::size_t) {
                            self->is_input_done_ = error.failed();
                            error ? self->flush() : self->discard_input();
                          });
}

void Wire::close() {
  if (!socket_.is_open()) return;
  const auto self = shared_from_this();
  error_code ignored;
  std::ignore = socket_.close(ignored);
  is_sealed_ = true;
  queue_ = std::vector<Chunk>();
  hub_.forget(*this);
}

void Wire::on_second() {
  if (is_sealed_) {
    if (++lingered_seconds_ > linger_seconds) close();
  } else if (const auto owner = owner_.lock()) {
    owner->on_second();
  } else {
    close();
  }
}

}  // namespace othello::net
