#include "tests/bench/sockets.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <stdexcept>
#include <system_error>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace othello::bench {
namespace {

void check(bool is_fine, const char* what) {
  if (!is_fine) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

Poller::Poller() : descriptor_(epoll_create1(EPOLL_CLOEXEC)) {}

Poller::~Poller() {
  ::close(descriptor_);
}

void Poller::poll() const {
  std::array<epoll_event, 256> events{};
  const int count = epoll_wait(descriptor_, events.data(), events.size(), 1);
  for (int index = 0; index < count; ++index) static_cast<Socket*>(events[index].data.ptr)->read();
}

void Socket::connect(const Poller& poller, std::uint16_t port) {
  descriptor_ = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "socket");
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const sockaddr_in server{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  check(::connect(descriptor_, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0, "connect");
  epoll_event event{.events = EPOLLIN, .data = {.ptr = this}};
  check(epoll_ctl(poller.descriptor(), EPOLL_CTL_ADD, descriptor_, &event) == 0, "epoll_ctl");
  write(
      "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
}

void Socket::drop() {
  if (descriptor_ < 0) return;
  // A reset frees the port at once; thousands left in TIME_WAIT would slow the next round.
  const linger reset{.l_onoff = 1, .l_linger = 0};
  setsockopt(descriptor_, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  ::close(descriptor_);
  descriptor_ = -1;
  is_open_ = false;
  partial_.clear();
}

void Socket::write(std::string_view bytes) const {
  check(::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes), "send");
}

/// The mask is zero, which leaves the payload as it is; the server still has to apply it.
void Socket::send_frame(unsigned opcode, std::string_view payload) const {
  std::string frame{static_cast<char>(0x80U | opcode)};
  if (payload.size() < 126) {
    frame += static_cast<char>(0x80U | payload.size());
  } else {
    frame += {static_cast<char>(0x80U | 126U), static_cast<char>(payload.size() >> 8U),
              static_cast<char>(payload.size())};
  }
  write(frame.append(4, '\0').append(payload));
}

void Socket::read() {
  static thread_local std::array<char, 65536> buffer;
  const ssize_t size = ::recv(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size == 0) throw std::runtime_error("the server closed a connection");
  check(size > 0, "recv");
  std::string_view bytes(buffer.data(), size);
  if (!partial_.empty()) bytes = partial_.append(bytes);
  while (const std::size_t used = take(bytes)) bytes.remove_prefix(used);
  partial_ = std::string(bytes);
}

std::size_t Socket::take(std::string_view bytes) {
  if (!is_open_) {
    const auto end = bytes.find("\r\n\r\n");
    if (end == std::string_view::npos) return 0;
    if (!bytes.starts_with("HTTP/1.1 101")) throw std::runtime_error("no upgrade: " + std::string(bytes));
    is_open_ = true;
    on_open();
    return end + 4;
  }
  if (bytes.size() < 2) return 0;
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  std::size_t size = byte(1);
  std::size_t header = 2;
  if (size >= 126) {
    header = size == 126 ? 4 : 10;
    if (bytes.size() < header) return 0;
    size = 0;
    for (std::size_t index = 2; index < header; ++index) size = size << 8U | byte(index);
  }
  if (bytes.size() < header + size) return 0;
  const std::string_view payload = bytes.substr(header, size);
  if (byte(0) == 0x81) {
    on_message(payload);
  } else if (byte(0) == 0x89) {
    send_frame(10, payload);
  } else {
    throw std::runtime_error("the server sent a close or an unexpected frame");
  }
  return header + size;
}

std::string_view field(std::string_view json, std::string_view name) {
  for (auto at = json.find(name); at != std::string_view::npos; at = json.find(name, at + 1)) {
    if (at == 0 || json[at - 1] != '"' || json.substr(at + name.size(), 2) != "\":") continue;
    const std::string_view value = json.substr(at + name.size() + 2);
    return value.starts_with('"') ? value.substr(1, value.find('"', 1) - 1)
                                  : value.substr(0, value.find_first_of(",}"));
  }
  return {};
}

int number(std::string_view json, std::string_view name) {
  const std::string_view digits = field(json, name);
  int value = -1;
  std::from_chars(digits.begin(), digits.end(), value);
  return value;
}

}  // namespace othello::bench
