#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/net/address.hpp"
#include "server/net/site_files.hpp"
#include "server/runtime/runtime.hpp"

namespace othello::net {

/// The event loop and its listening sockets. It must outlive whatever may call `post`.
class Server {
 public:
  struct Options {
    Endpoint listen{"127.0.0.1", 8080};
    std::optional<Endpoint> metrics;
    std::vector<Network> trusted_proxies;
    std::vector<std::string> allowed_origins;
    SiteFiles files;
  };

  /// What the rest of the program has to tell or to hear.
  struct Hooks {
    std::function<void()> on_signal;
    /// See `Metrics`.
    std::function<std::int64_t()> last_backup;
  };

  /// Starts listening; throws `std::runtime_error` if it cannot.
  explicit Server(const Options& options);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// With the port that was really bound.
  Endpoint endpoint() const;
  std::optional<Endpoint> metrics_endpoint() const;
  /// Where others on the local network reach the site, if it listens there and has such an address.
  std::optional<std::string> local_network_url() const;

  /// Queues a job on the loop, from any thread.
  void post(std::function<void()> job);

  /// Serves until SIGTERM or SIGINT. Then it calls `on_signal`, lets commits finish, hands over any shards,
  /// closes every WebSocket with 1012, and returns within 3 seconds.
  void run(runtime::Runtime& runtime, const Hooks& hooks);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

/// Whether the server at `endpoint` answers /readyz with 200 within a few seconds.
bool is_ready(const Endpoint& endpoint);

}  // namespace othello::net
