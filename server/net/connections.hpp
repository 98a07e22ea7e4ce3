#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <boost/asio/steady_timer.hpp>

#include "server/net/buffered_socket.hpp"
#include "server/net/poller.hpp"
#include "server/net/route.hpp"
#include "server/runtime/runtime.hpp"

namespace othello::net {

/// All open sockets: how many there may be, whose turn it is to write, and their once-a-second checks.
/// One timer serves them all, since a timeout on each operation would cost a quarter of a move.
class Connections {
 public:
  Connections(Executor executor, runtime::Runtime& runtime, std::vector<Network> trusted_proxies);

  runtime::Runtime& runtime() const { return runtime_; }
  const core::Limits& limits() const { return runtime_.limits(); }
  std::span<const Network> trusted_proxies() const { return trusted_proxies_; }
  std::size_t size() const { return size_; }

  /// Keeps the socket until it closes.
  std::shared_ptr<BufferedSocket> adopt(Socket accepted, const Ip& peer);
  /// Whether a new socket is within the limits. If not, it has been told so and is closing.
  bool admit(BufferedSocket& socket);
  /// Counts the socket against its client's address, if that has room. A proxy's socket is counted once its
  /// client is known.
  Objection count_against_client(BufferedSocket& socket);
  /// Whether its address has used half of its connections, so that idle ones should soon make room.
  bool is_crowded(const BufferedSocket& socket) const;
  Objection take_request(Route::Limit limit, const Ip& client);
  /// Logs a few of these an hour: a browser does not show why a WebSocket was refused.
  void report_refusal(std::string_view cause);
  /// Memory for a file that is being imported. Null if the server or that address has too little left.
  core::Place take_import_room(const Ip& client, std::size_t bytes);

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

  void schedule(BufferedSocket& socket, ports::Urgency urgency);
  void post_write();
  void write_slice();
  void write_some(ports::Urgency urgency, std::size_t most);
  /// Memory for what waits on a blocked socket. Null if that address has too little left.
  core::Place take_backlog_room(const Ip& client, std::size_t bytes);
  void forget(BufferedSocket& socket);
  /// A copy, since checking a socket may close it.
  static std::vector<std::shared_ptr<BufferedSocket>> copy_of(const Round& round) {
    return {round.begin(), round.end()};
  }

  Executor executor_;
  Poller poller_{executor_};
  runtime::Runtime& runtime_;
  std::vector<Network> trusted_proxies_;
  std::array<Round, rounds> rounds_;
  std::size_t size_ = 0;
  std::size_t turned_away_ = 0;
  std::size_t adopted_ = 0;
  std::size_t ticks_ = 0;
  // All of these are by address.
  core::Places<std::string> sockets_;
  core::Places<std::string> import_bytes_;
  core::Places<std::string> backlog_bytes_;
  std::map<Route::Limit, core::AddressRate> requests_;
  core::Allowance reports_;
  std::array<std::deque<std::shared_ptr<BufferedSocket>>, 2> to_write_;
  bool is_write_posted_ = false;
  boost::asio::steady_timer crowd_timer_;
  bool is_crowd_held_ = false;
  bool is_reading_ = true;
};

}  // namespace othello::net
