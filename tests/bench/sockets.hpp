#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

/// Just enough of a WebSocket client for a load generator. It shares two cores with the server that it
/// measures, so it has to cost much less than that for each message.
namespace othello::bench {

using Clock = std::chrono::steady_clock;

class Poller {
 public:
  Poller();
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;
  ~Poller();

  int descriptor() const { return descriptor_; }
  /// Reads from every socket that has something, waiting up to a millisecond.
  void poll() const;

 private:
  int descriptor_;
};

/// A connection to a port on loopback. Any failure throws.
class Socket {
 public:
  std::function<void()> on_open;
  std::function<void(std::string_view message)> on_message;

  Socket() = default;
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { drop(); }

  void connect(const Poller& poller, std::uint16_t port);
  void drop();
  void send(std::string_view text) const { send_frame(1, text); }
  void read();

 private:
  void write(std::string_view bytes) const;
  void send_frame(unsigned opcode, std::string_view payload) const;
  /// Returns how many bytes it used.
  std::size_t take(std::string_view bytes);

  int descriptor_ = -1;
  bool is_open_ = false;
  std::string partial_;
};

/// The value of the first field called `name` in compact JSON, without its quotes. No escapes, no nesting.
std::string_view field(std::string_view json, std::string_view name);
int number(std::string_view json, std::string_view name);

}  // namespace othello::bench
