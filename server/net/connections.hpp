#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <boost/asio/steady_timer.hpp>

#include "server/net/buffered_socket.hpp"
#include "server/runtime/runtime.hpp"

namespace othello::net {

/// All open sockets: how many there may be, whose turn it is to write, and their once-a-second checks.
/// One timer serves them all, since a timeout on each operation would cost a quarter of a move.
class Connections {
 public:
  Connections(Executor executor, runtime::Runtime& runtime, std::vector<Network> trusted_proxies);

  runtime::Runtime& runtime() const { return runtime_; }
  const runtime::Limits& limits() const { return runtime_.limits(); }
  std::span<const Network> trusted_proxies() const { return trusted_proxies_; }
  std::size_t size() const { return size_; }

  /// Keeps the socket until it closes.
  std::shared_ptr<BufferedSocket> adopt(Socket accepted, const Ip& peer);
  /// Whether a new socket is within the limits. If not, it has been told so and is closing.
  bool admit(BufferedSocket& socket);
  /// Counts the socket against `client`, if that has room. A proxy's socket is counted once its client is
  /// known.
  Objection count_against(BufferedSocket& socket, const Ip& client);
  Objection take_request(const Ip& client);
  /// Logs a few of these an hour: a browser does not show why a WebSocket was refused.
  void report_refusal(std::string_view cause);
  /// Null if there is no room for another large import. The room is taken for as long as this is held.
  std::shared_ptr<void> take_import_slot() const {
    return runtime::is_at(limits().imports, import_slots_.use_count() - 1) ? nullptr : import_slots_;
  }

  /// Call every `Runtime::tick_interval`.
  void tick();
  /// From now on, requests are dropped unanswered: their senders are about to be told to reconnect.
  void stop_reading() { is_reading_ = false; }
  bool is_reading() const { return is_reading_; }
  void shut_down();
  void close_all();

 private:
  friend class BufferedSocket;

  /// Each tick checks one round of sockets, so that pings and timeouts come evenly.
  static constexpr std::size_t rounds = std::chrono::seconds(1) / runtime::Runtime::tick_interval;
  using Round = std::list<std::shared_ptr<BufferedSocket>>;

  void schedule(BufferedSocket& socket, runtime::Urgency urgency);
  void post_write();
  void write_slice();
  void write_some(runtime::Urgency urgency, std::size_t most);
  void forget(BufferedSocket& socket);
  /// A copy, since checking a socket may close it.
  static std::vector<std::shared_ptr<BufferedSocket>> copy_of(const Round& round) {
    return {round.begin(), round.end()};
  }

  Executor executor_;
  runtime::Runtime& runtime_;
  std::vector<Network> trusted_proxies_;
  std::array<Round, rounds> rounds_;
  std::size_t size_ = 0;
  std::size_t turned_away_ = 0;
  std::size_t adopted_ = 0;
  std::size_t ticks_ = 0;
  std::unordered_map<std::string, std::size_t> per_address_;
  runtime::AddressRate requests_;
  runtime::Allowance reports_;
  std::shared_ptr<void> import_slots_ = std::make_shared<char>();
  std::array<std::deque<std::shared_ptr<BufferedSocket>>, 2> to_write_;
  bool is_write_posted_ = false;
  boost::asio::steady_timer crowd_timer_;
  bool is_crowd_held_ = false;
  bool is_reading_ = true;
};

}  // namespace othello::net
