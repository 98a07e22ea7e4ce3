#include "server/net/connections.hpp"

#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>

#include "server/net/routes.hpp"

namespace othello::net {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using runtime::Urgency;

/// Wires written before the loop looks for new events. A crowd gets few, so that players never wait on it.
constexpr std::size_t prompt_slice = 256;
constexpr std::size_t crowd_slice = 8;
/// A crowd's first write waits this long, so that the players' bytes have the machine to themselves.
constexpr std::chrono::milliseconds crowd_delay{2};
/// Wires that are only being told why they are refused. Beyond this many they are closed unanswered.
constexpr std::size_t most_turned_away = 128;
constexpr runtime::Millis come_back_in{5000};

std::size_t index_of(Urgency urgency) {
  return static_cast<std::size_t>(urgency);
}

}  // namespace

Connections::Connections(Executor executor, runtime::Runtime& runtime, std::vector<Network> trusted_proxies)
    : executor_(std::move(executor)),
      runtime_(runtime),
      trusted_proxies_(std::move(trusted_proxies)),
      requests_(runtime::Rate::per_second(runtime.limits().http_requests_per_second)),
      crowd_timer_(executor_) {}

std::shared_ptr<BufferedSocket> Connections::adopt(Socket accepted, const Ip& peer) {
  auto socket = std::make_shared<BufferedSocket>(std::move(accepted), peer, *this);
  socket->round_ = adopted_++ % rounds;
  socket->place_ = rounds_[socket->round_].insert(rounds_[socket->round_].end(), socket);
  ++size_;
  return socket;
}

bool Connections::admit(BufferedSocket& socket) {
  Objection refusal;
  if (runtime::is_at(limits().connections, size_ - turned_away_ - 1)) {
    refusal = why::server_full().after(come_back_in);
  } else if (!is_in(trusted_proxies_, socket.peer())) {
    refusal = count_against(socket, socket.peer());
  }
  if (!refusal) return true;

  socket.is_turned_away_ = true;
  socket.send(serialise(refusal_response(*refusal), /*keep_alive=*/false, /*with_body=*/true));
  ++turned_away_ > most_turned_away ? socket.close() : socket.finish();
  return false;
}

Objection Connections::count_against(BufferedSocket& socket, const Ip& client) {
  if (socket.counted_as_ || limits().connections_per_address == 0 || !socket.tcp().is_open())
    return std::nullopt;
  std::size_t& count = per_address_[client.household()];
  if (runtime::is_at(limits().connections_per_address, count)) {
    return why::too_many_connections().after(come_back_in);
  }
  ++count;
  socket.counted_as_ = client.household();
  return std::nullopt;
}

Objection Connections::take_request(const Ip& client) {
  const auto wait = requests_.take(client.household(), std::chrono::steady_clock::now());
  if (!wait) return std::nullopt;
  return why::too_many_http_requests().after(*wait);
}

void Connections::report_refusal(std::string_view cause) {
  if (!reports_.take(runtime::Rate::per_hour(10), std::chrono::steady_clock::now()))
    spdlog::warn("a request was refused: {}", cause.substr(0, cause.find('\n')));
}

void Connections::forget(BufferedSocket& socket) {
  if (socket.counted_as_ && --per_address_[*socket.counted_as_] == 0) per_address_.erase(*socket.counted_as_);
  if (socket.is_turned_away_) --turned_away_;
  --size_;
  rounds_[socket.round_].erase(socket.place_);
}

void Connections::schedule(BufferedSocket& socket, Urgency urgency) {
  if (std::exchange(socket.is_scheduled_[index_of(urgency)], true)) return;
  auto& sockets = to_write_[index_of(urgency)];
  sockets.push_back(socket.shared_from_this());
  if (urgency == Urgency::prompt) {
    post_write();
  } else if (sockets.size() == 1) {
    is_crowd_held_ = true;
    crowd_timer_.expires_after(crowd_delay);
    crowd_timer_.async_wait([this](boost::system::error_code error) {
      if (error) return;
      is_crowd_held_ = false;
      post_write();
    });
  }
}

void Connections::post_write() {
  if (std::exchange(is_write_posted_, true)) return;
  boost::asio::post(executor_, [this] { write_slice(); });
}

void Connections::write_slice() {
  is_write_posted_ = false;
  write_some(Urgency::prompt, prompt_slice);
  if (!is_crowd_held_) write_some(Urgency::crowd, crowd_slice);
}

void Connections::write_some(Urgency urgency, std::size_t most) {
  auto& sockets = to_write_[index_of(urgency)];
  for (; most > 0 && !sockets.empty(); --most) {
    const auto socket = std::move(sockets.front());
    sockets.pop_front();
    socket->is_scheduled_[index_of(urgency)] = false;
    socket->flush();
  }
  if (!sockets.empty()) post_write();
}

void Connections::tick() {
  for (const auto& socket : copy_of(rounds_[ticks_++ % rounds])) socket->on_second();
  if (ticks_ % (10 * rounds) == 0) requests_.forget_settled(std::chrono::steady_clock::now());
}

void Connections::shut_down() {
  for (const Round& round : rounds_) {
    for (const auto& socket : copy_of(round)) {
      if (const auto owner = socket->owner_.lock()) owner->on_shutdown();
    }
  }
}

void Connections::close_all() {
  for (const Round& round : rounds_) {
    for (const auto& socket : copy_of(round)) socket->close();
  }
}

}  // namespace othello::net
