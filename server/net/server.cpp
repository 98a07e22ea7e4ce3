#include "server/net/server.hpp"

#include <chrono>
#include <csignal>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

#include "server/net/listener.hpp"
#include "server/net/metrics.hpp"
#include "server/net/routes.hpp"

namespace othello::net {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds time_to_commit{1500};
constexpr std::chrono::milliseconds time_to_close{1000};

}  // namespace

class Server::Loop {
 public:
  explicit Loop(const Options& options)
      : site(context, options.listen),
        signals_(context, SIGTERM, SIGINT),
        trusted_proxies_(options.trusted_proxies),
        allowed_origins_(options.allowed_origins),
        files_(options.files) {
    if (options.metrics) metrics.emplace(context, *options.metrics);
  }

  void run(runtime::Runtime& runtime, std::optional<std::string> local_network_url, const Hooks& hooks) {
    Connections connections(context.get_executor(), runtime, trusted_proxies_);
    std::optional<Metrics> figures;
    const Pages pages(runtime, files_);
    site.start(connections, {site_routes(runtime, pages), /*is_public=*/true, std::move(local_network_url),
                             Gate(runtime.site().url, allowed_origins_)});
    if (metrics)
      metrics->start(connections, {metrics_routes(figures.emplace(runtime, hooks.last_backup), connections)});

    bool is_signalled = false;
    signals_.async_wait([&](error_code error, int /*signal*/) {
      is_signalled = !error;
      context.stop();
    });
    while (!is_signalled) {
      const auto due = Clock::now() + runtime::Runtime::tick_interval;
      run_until(due);
      if (figures && !is_signalled) figures->observe_loop_delay(Clock::now() - due);
      runtime.tick();
      connections.tick();
      site.tick();
      if (metrics) metrics->tick();
    }
    hooks.on_signal();
    drain(connections);
  }  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of the routes, which the listener owns

  asio::io_context context{1};
  Listener site;
  std::optional<Listener> metrics;

 private:
  void run_until(Clock::time_point due) {
    alarm_.expires_at(due);
    alarm_.async_wait([this](error_code error) {
      if (!error) context.stop();
    });
    context.restart();
    context.run();
  }

  void run_while(std::chrono::milliseconds longest, const std::function<bool()>& is_busy) {
    constexpr std::chrono::milliseconds step{2};
    const auto deadline = Clock::now() + longest;
    while (is_busy() && Clock::now() < deadline) run_until(Clock::now() + step);
  }

  /// No tick runs from here on, so no flag falls.
  void drain(Connections& connections) {
    spdlog::info("stopping");
    site.stop();
    if (metrics) metrics->stop();
    connections.stop_reading();
    run_while(time_to_commit, [&] { return !connections.runtime().wind_down(); });
    connections.shut_down();
    run_while(time_to_close, [&] { return connections.size() > 0; });
    connections.close_all();
  }

  asio::signal_set signals_;
  asio::steady_timer alarm_{context};
  std::vector<Network> trusted_proxies_;
  std::vector<std::string> allowed_origins_;
  SiteFiles files_;
};

Server::Server(const Options& options) : loop_(std::make_unique<Loop>(options)) {}

Server::~Server() = default;

Endpoint Server::endpoint() const {
  return loop_->site.endpoint();
}

std::optional<Endpoint> Server::metrics_endpoint() const {
  const auto& metrics = loop_->metrics;
  return metrics ? std::optional(metrics->endpoint()) : std::nullopt;
}

std::optional<std::string> Server::local_network_url() const {
  const auto host = endpoint().is_every_interface() ? local_network_host() : std::nullopt;
  if (!host) return std::nullopt;
  return Endpoint{*host, endpoint().port}.url();
}

void Server::post(std::function<void()> job) {
  asio::post(loop_->context, std::move(job));
}

void Server::run(runtime::Runtime& runtime, const Hooks& hooks) {
  loop_->run(runtime, local_network_url(), hooks);
}

bool is_ready(const Endpoint& endpoint) {
  asio::ip::tcp::iostream stream;
  stream.expires_after(std::chrono::seconds(3));
  stream.connect(endpoint.host, std::to_string(endpoint.port));
  stream << "GET /readyz HTTP/1.0\r\n\r\n" << std::flush;
  std::string version;
  int status = 0;
  stream >> version >> status;
  return status == 200;
}

}  // namespace othello::net
