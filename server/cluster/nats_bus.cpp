#include "server/cluster/nats_bus.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include "server/cluster/nats_addresses.hpp"
#include "server/model/accounts/secrets.hpp"
#include "server/store/sql/work_queue.hpp"

namespace othello::cluster {

namespace {

/// The limit on frames that wait to be sent, and on those that wait for the event loop. Any more are dropped,
/// which breaks their links.
constexpr std::size_t most_bytes_waiting = std::size_t{64} << 20U;

/// The text of libnats's last error can quote an address, and so a password.
void must(natsStatus status, const char* doing) {
  if (status != NATS_OK)
    throw std::runtime_error(fmt::format("cannot {} NATS: {}", doing, natsStatus_GetText(status)));
}

/// libnats's versions differ in how they decode a login in an address, so it is given apart. That allows only
/// one, so a server with another keeps its own in its address.
std::string url_of(const NatsAddress& address, const NatsAddress& first) {
  if (address.user.empty() || (address.user == first.user && address.password == first.password))
    return address.server;
  return fmt::format("nats://{}{}@{}", address.user, address.password ? ":" + *address.password : "",
                     address.server.substr(address.server.rfind('/') + 1));
}

void secure(natsOptions* options, const NatsOptions& wanted) {
  must(natsOptions_SetSecure(options, /*secure=*/true), "use TLS with");
  if (!wanted.ca_file.empty())
    must(natsOptions_LoadCATrustedCertificates(options, wanted.ca_file.c_str()), "read nats-ca-file for");
  if (!wanted.cert_file.empty())
    must(natsOptions_LoadCertificatesChain(options, wanted.cert_file.c_str(), wanted.key_file.c_str()),
         "read nats-cert-file and nats-key-file for");
}

natsConnection* connect_to_nats(const NatsOptions& wanted) {
  const std::vector<NatsAddress> addresses = nats_addresses(wanted.urls);
  const NatsAddress& first = addresses.at(0);
  std::vector<std::string> each;
  each.reserve(addresses.size());
  for (const NatsAddress& address : addresses) each.push_back(url_of(address, first));
  std::vector<const char*> servers;
  servers.reserve(each.size());
  for (const std::string& url : each) servers.push_back(url.c_str());

  natsOptions* made = nullptr;
  must(natsOptions_Create(&made), "set up");
  const std::unique_ptr<natsOptions, void (*)(natsOptions*)> options(made, natsOptions_Destroy);
  const auto on_error = [](natsConnection* /*connection*/, natsSubscription* /*subscription*/,
                           natsStatus status,
                           void* /*context*/) { spdlog::error("NATS: {}", natsStatus_GetText(status)); };
  for (const natsStatus status :
       {natsOptions_SetServers(made, servers.data(), static_cast<int>(servers.size())),
        natsOptions_SetName(made, "othello"), natsOptions_SetMaxReconnect(made, -1),
        natsOptions_SetReconnectWait(made, 200), natsOptions_SetPingInterval(made, 2000),
        natsOptions_SetWriteDeadline(made, 2000), natsOptions_SetSendAsap(made, /*sendAsap=*/true),
        natsOptions_SetErrorHandler(made, on_error, nullptr)})
    must(status, "set up");
  if (first.password)
    must(natsOptions_SetUserInfo(made, first.user.c_str(), first.password->c_str()), "set up");
  if (!first.password && !first.user.empty()) must(natsOptions_SetToken(made, first.user.c_str()), "set up");
  if (wanted.is_secure()) secure(made, wanted);
  natsConnection* connection = nullptr;
  const natsStatus status = natsConnection_Connect(&connection, made);
  if (status == NATS_SSL_ERROR)
    throw std::runtime_error(
        "cannot reach NATS over TLS: its certificate must be for that host name, and from an authority that "
        "the system or nats-ca-file trusts; it may also want a nats-cert-file");
  must(status, "reach");
  return connection;
}

/// A connection that is subscribed to one subject.
struct NatsLine {
  NatsLine(const NatsOptions& options, const std::string& subject)
      : connection(connect_to_nats(options), natsConnection_Destroy) {
    natsSubscription* made = nullptr;
    must(natsConnection_SubscribeSync(&made, connection.get(), subject.c_str()), "subscribe on");
    subscription.reset(made);
  }

  std::unique_ptr<natsConnection, void (*)(natsConnection*)> connection;
  std::unique_ptr<natsSubscription, void (*)(natsSubscription*)> subscription{nullptr,
                                                                              natsSubscription_Destroy};
};

/// Each node has one subject. One thread publishes and one receives, since either can block.
class NatsBus final : public Bus {
 public:
  NatsBus(NatsOptions options, std::string prefix, NodeId self, Post post)
      : options_(std::move(options)),
        prefix_(std::move(prefix)),
        subject_(prefix_ + self.text()),
        post_(std::move(post)),
        line_(std::make_shared<NatsLine>(options_, subject_)),
        largest_frame_(natsConnection_GetMaxPayload(line_->connection.get())),
        publisher_([this] { publish_all(); }) {}
  NatsBus(const NatsBus&) = delete;
  NatsBus& operator=(const NatsBus&) = delete;
  ~NatsBus() override {
    outgoing_.close();
    publisher_.join();
    {
      const std::scoped_lock lock(mutex_);
      is_closing_ = true;
      natsConnection_Close(line_->connection.get());
    }
    closing_.notify_one();
    if (receiver_.joinable()) receiver_.join();
  }

  void listen(std::function<void(std::string_view)> receive) override {
    receive_ = std::move(receive);
    receiver_ = std::thread([this] {
      receive_all(*line());
      while (reconnect()) receive_all(*line());
    });
  }

  std::size_t largest_frame() const override { return largest_frame_; }

  void publish(NodeId to, std::string frame) override {
    if (bytes_out_ > most_bytes_waiting) return;
    bytes_out_ += frame.size();
    outgoing_.push({to, std::move(frame)});
  }

 private:
  std::shared_ptr<NatsLine> line() {
    const std::scoped_lock lock(mutex_);
    return line_;
  }

  void publish_all() {
    while (outgoing_.wait()) {
      const auto kept = line();
      natsConnection* connection = kept->connection.get();
      for (const auto& [to, frame] : outgoing_.take_all()) {
        // libnats would keep it until NATS is back, when it is of no use.
        if (natsConnection_Status(connection) == NATS_CONN_STATUS_CONNECTED) send(connection, to, frame);
        bytes_out_ -= frame.size();
      }
    }
  }

  void send(natsConnection* connection, NodeId to, const std::string& frame) {
    // NATS may have come back with another limit.
    if (const auto limit = natsConnection_GetMaxPayload(connection); limit > 0) largest_frame_ = limit;
    const natsStatus status = natsConnection_Publish(connection, (prefix_ + to.text()).c_str(), frame.data(),
                                                     static_cast<int>(frame.size()));
    const auto now = std::chrono::steady_clock::now();
    if (status == NATS_OK || now < next_complaint_) return;
    next_complaint_ = now + std::chrono::seconds(10);
    spdlog::error("cannot send {} bytes over NATS: {}", frame.size(), natsStatus_GetText(status));
  }

  /// Until the connection is closed.
  void receive_all(const NatsLine& from) {
    for (;;) {
      natsMsg* message = nullptr;
      const natsStatus status = natsSubscription_NextMsg(&message, from.subscription.get(), 60'000);
      if (status == NATS_TIMEOUT || status == NATS_SLOW_CONSUMER) continue;
      if (status != NATS_OK) return;
      std::string frame(natsMsg_GetData(message), natsMsg_GetDataLength(message));
      natsMsg_Destroy(message);
      if (bytes_in_ > most_bytes_waiting) continue;
      bytes_in_ += frame.size();
      post_([this, frame = std::move(frame)] {
        bytes_in_ -= frame.size();
        receive_(frame);
      });
    }
  }

  /// libnats reconnects by itself, but gives up on a server that refuses it, as for a wrong password. False
  /// if the bus closes first.
  bool reconnect() {
    std::string last_failure;
    for (;;) {
      if (std::unique_lock lock(mutex_);
          closing_.wait_for(lock, std::chrono::seconds(1), [this] { return is_closing_; }))
        return false;
      try {
        auto fresh = std::make_shared<NatsLine>(options_, subject_);
        const std::scoped_lock lock(mutex_);
        line_.swap(fresh);
        return !is_closing_;
      } catch (const std::runtime_error& failure) {
        if (std::exchange(last_failure, failure.what()) != failure.what())
          spdlog::error("{}; trying again every second", failure.what());
      }
    }
  }

  NatsOptions options_;
  std::string prefix_;
  std::string subject_;
  Post post_;
  std::function<void(std::string_view)> receive_;
  /// Guards `line_` and `is_closing_`.
  std::mutex mutex_;
  std::shared_ptr<NatsLine> line_;
  bool is_closing_ = false;
  std::condition_variable closing_;
  store::WorkQueue<std::pair<NodeId, std::string>> outgoing_;
  std::atomic<std::size_t> bytes_out_ = 0;
  std::atomic<std::size_t> bytes_in_ = 0;
  std::atomic<std::size_t> largest_frame_;
  /// Only for the publisher.
  std::chrono::steady_clock::time_point next_complaint_;
  std::thread publisher_;
  std::thread receiver_;
};

}  // namespace

bool NatsOptions::is_secure() const {
  return std::ranges::any_of(nats_addresses(urls),
                             [](const NatsAddress& address) { return address.server.starts_with("tls://"); });
}

std::unique_ptr<Bus> open_nats(const NatsOptions& options, const accounts::SiteKey& key, NodeId self,
                               Post post) {
  const std::string site =
      accounts::digest_of("subject " + std::string(key.begin(), key.end())).substr(0, 16);
  return std::make_unique<NatsBus>(options, "othello." + site + ".", self, std::move(post));
}

}  // namespace othello::cluster
