#include "server/cluster/nats_bus.hpp"

#include <atomic>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <fmt/format.h>
#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include "engine/text/ascii.hpp"
#include "server/accounts/secrets.hpp"
#include "server/store/work_queue.hpp"

namespace othello::cluster {

namespace {

/// Of frames that wait to be sent, and of those that wait for the event loop. Any more are dropped, which
/// breaks their links.
constexpr std::size_t most_bytes_waiting = std::size_t{64} << 20U;

/// The text of libnats's last error can quote an address, and so a password.
void must(natsStatus status, const char* doing) {
  if (status != NATS_OK)
    throw std::runtime_error(fmt::format("cannot {} NATS: {}", doing, natsStatus_GetText(status)));
}

natsConnection* connect_to_nats(const std::string& urls) {
  std::vector<std::string> each;
  for (std::string_view rest = urls; !rest.empty();) each.emplace_back(trimmed(take_until(rest, ',')));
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
  natsConnection* connection = nullptr;
  must(natsConnection_Connect(&connection, made), "reach");
  return connection;
}

/// Each node has one subject. One thread publishes and one receives, since either can block.
class NatsBus final : public Bus {
 public:
  NatsBus(const std::string& urls, std::string prefix, NodeId self, Post post)
      : prefix_(std::move(prefix)),
        post_(std::move(post)),
        connection_(connect_to_nats(urls), natsConnection_Destroy) {
    natsSubscription* made = nullptr;
    must(natsConnection_SubscribeSync(&made, connection_.get(), (prefix_ + self.text()).c_str()),
         "subscribe on");
    subscription_.reset(made);
    publisher_ = std::thread([this] { publish_all(); });
  }
  NatsBus(const NatsBus&) = delete;
  NatsBus& operator=(const NatsBus&) = delete;
  ~NatsBus() override {
    is_closing_ = true;
    outgoing_.close();
    publisher_.join();
    natsConnection_Close(connection_.get());
    if (receiver_.joinable()) receiver_.join();
  }

  void listen(std::function<void(std::string_view)> receive) override {
    receive_ = std::move(receive);
    receiver_ = std::thread([this] { receive_all(); });
  }

  void publish(NodeId to, std::string frame) override {
    if (bytes_out_ > most_bytes_waiting) return;
    bytes_out_ += frame.size();
    outgoing_.push({to, std::move(frame)});
  }

 private:
  void publish_all() {
    while (outgoing_.wait()) {
      for (const auto& [to, frame] : outgoing_.take_all()) {
        // libnats would keep it until NATS is back, when it is of no use.
        if (natsConnection_Status(connection_.get()) == NATS_CONN_STATUS_CONNECTED)
          natsConnection_Publish(connection_.get(), (prefix_ + to.text()).c_str(), frame.data(),
                                 static_cast<int>(frame.size()));
        bytes_out_ -= frame.size();
      }
    }
  }

  void receive_all() {
    for (;;) {
      natsMsg* message = nullptr;
      const natsStatus status = natsSubscription_NextMsg(&message, subscription_.get(), 60'000);
      if (status == NATS_TIMEOUT || status == NATS_SLOW_CONSUMER) continue;
      if (status != NATS_OK && !is_closing_)
        spdlog::error(
            "NATS has closed the connection for good, as after a wrong password: restart this node");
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

  std::string prefix_;
  Post post_;
  std::function<void(std::string_view)> receive_;
  std::unique_ptr<natsConnection, void (*)(natsConnection*)> connection_;
  std::unique_ptr<natsSubscription, void (*)(natsSubscription*)> subscription_{nullptr,
                                                                               natsSubscription_Destroy};
  store::WorkQueue<std::pair<NodeId, std::string>> outgoing_;
  std::atomic<std::size_t> bytes_out_ = 0;
  std::atomic<std::size_t> bytes_in_ = 0;
  std::atomic<bool> is_closing_ = false;
  std::thread publisher_;
  std::thread receiver_;
};

}  // namespace

std::unique_ptr<Bus> open_nats(const std::string& urls, const accounts::SiteKey& key, NodeId self,
                               Post post) {
  const std::string site =
      accounts::digest_of("subject " + std::string(key.begin(), key.end())).substr(0, 16);
  return std::make_unique<NatsBus>(urls, "othello." + site + ".", self, std::move(post));
}

}  // namespace othello::cluster
