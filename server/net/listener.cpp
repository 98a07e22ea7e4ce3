#include "server/net/listener.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <utility>

#include <boost/asio/ip/v6_only.hpp>
#include <fmt/format.h>
#include <spdlog/spdlog.h>

namespace othello::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

/// Left alone, the kernel would hold megabytes for a client that never reads.
constexpr int kernel_send_buffer = 64 * 1024;

}  // namespace

Listener::Listener(asio::io_context& context, const Endpoint& wanted)
    : acceptor_(context), endpoint_(wanted) {
  try {
    // A name such as localhost may give several addresses, and clients try IPv4 more often.
    const auto found =
        tcp::resolver(context).resolve(wanted.host, std::to_string(wanted.port), tcp::resolver::passive);
    const auto v4 =
        std::ranges::find_if(found, [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    const tcp::endpoint local = (v4 != found.end() ? v4 : found.begin())->endpoint();
    acceptor_.open(local.protocol());
    acceptor_.set_option(asio::socket_base::reuse_address(true));
    if (local.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    // Accepted sockets inherit these.
    acceptor_.set_option(tcp::no_delay(true));
    acceptor_.set_option(asio::socket_base::send_buffer_size(kernel_send_buffer));
    acceptor_.bind(local);
    acceptor_.listen();
    endpoint_.port = acceptor_.local_endpoint().port();
  } catch (const boost::system::system_error& failure) {
    const bool is_taken = failure.code() == asio::error::address_in_use;
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}{}", wanted.text(), failure.code().message(),
                    is_taken ? "; stop the other program, or choose another port with --listen" : ""));
  }
}

void Listener::start(Connections& connections, HttpService service) {
  connections_ = &connections;
  service_ = std::move(service);
  accept();
}

void Listener::accept() {
  acceptor_.async_accept(peer_, [this](error_code error, Socket accepted) {
    if (!acceptor_.is_open()) return;
    if (!error) {
      take(std::move(accepted));
      accept();
      return;
    }
    // Trying again at once would spin for as long as the cause lasts.
    is_resting_ = true;
    if (const auto now = std::chrono::steady_clock::now(); now >= next_warning_) {
      spdlog::warn("cannot accept connections: {}", error.message());
      next_warning_ = now + std::chrono::minutes(1);
    }
  });
}

void Listener::take(Socket accepted) {
  const auto socket = connections_->adopt(std::move(accepted), Ip::of(peer_.address()));
  if (!service_.is_public || connections_->admit(*socket)) serve_http(socket, service_);
}

void Listener::tick() {
  if (std::exchange(is_resting_, false) && acceptor_.is_open()) accept();
}

void Listener::stop() {
  error_code ignored;
  std::ignore = acceptor_.close(ignored);
}

}  // namespace othello::net
