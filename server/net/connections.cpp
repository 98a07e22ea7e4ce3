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

Hub::Hub(Executor executor, runtime::Runtime& runtime, std::vector<Network> trusted_proxies)
    : executor_(std::move(executor)),
      runtime_(runtime),
      trusted_proxies_(std::move(trusted_proxies)),
      requests_(runtime::Rate::per_second(runtime.limits().http_requests_per_second)),
      crowd_timer_(executor_) {}

std::shared_ptr<Wire> Hub::adopt(Socket socket, const Ip& peer) {
  auto wire = std::make_shared<Wire>(std::move(socket), peer, *this);
  wire->round_ = adopted_++ % rounds;
  wire->place_ = rounds_[wire->round_].insert(rounds_[wire->round_].end(), wire);
  ++size_;
  return wire;
}

bool Hub::admit(Wire& wire) {
  std::optional<Refusal> refusal;
  if (runtime::is_at(limits().connections, size_ - turned_away_ - 1)) {
    refusal = {ErrorCode::unavailable, "the server is full", come_back_in};
  } else if (!is_in(trusted_proxies_, wire.peer())) {
    refusal = count_against(wire, wire.peer());
  }
  if (!refusal) return true;

  wire.is_turned_away_ = true;
  wire.send(serialise(refusal_response(*refusal), /*keep_alive=*/false, /*with_body=*/true));
  ++turned_away_ > most_turned_away ? wire.close() : wire.finish();
  return false;
}

std::optional<Refusal> Hub::count_against(Wire& wire, const Ip& client) {
  if (wire.counted_as_ || limits().connections_per_address == 0 || !wire.socket().is_open())
    return std::nullopt;
  std::size_t& count = per_address_[client.household()];
  if (runtime::is_at(limits().connections_per_address, count)) {
    return Refusal{ErrorCode::rate_limited, "too many connections from your address", come_back_in};
  }
  ++count;
  wire.counted_as_ = client.household();
  return std::nullopt;
}

std::optional<Refusal> Hub::take_request(const Ip& client) {
  const auto wait = requests_.take(client.household(), std::chrono::steady_clock::now());
  if (!wait) return std::nullopt;
  return Refusal{ErrorCode::rate_limited, "too many HTTP requests from your address", wait};
}

void Hub::report_refusal(std::string_view cause) {
  if (!reports_.take(runtime::Rate::per_hour(10), std::chrono::steady_clock::now()))
    spdlog::warn("a request was refused: {}", cause.substr(0, cause.find('\n')));
}

void Hub::forget(Wire& wire) {
  if (wire.counted_as_ && --per_address_[*wire.counted_as_] == 0) per_address_.erase(*wire.counted_as_);
  if (wire.is_turned_away_) --turned_away_;
  --size_;
  rounds_[wire.round_].erase(wire.place_);
}

void Hub::schedule(Wire& wire, Urgency urgency) {
  if (std::exchange(wire.is_scheduled_[index_of(urgency)], true)) return;
  auto& wires = to_write_[index_of(urgency)];
  wires.push_back(wire.shared_from_this());
  if (urgency == Urgency::prompt) {
    post_write();
  } else if (wires.size() == 1) {
    is_crowd_held_ = true;
    crowd_timer_.expires_after(crowd_delay);
    crowd_timer_.async_wait([this](boost::system::error_code error) {
      if (error) return;
      is_crowd_held_ = false;
      post_write();
    });
  }
}

void Hub::post_write() {
  if (std::exchange(is_write_posted_, true)) return;
  boost::asio::post(executor_, [this] { write_slice(); });
}

void Hub::write_slice() {
  is_write_posted_ = false;
  write_some(Urgency::prompt, prompt_slice);
  if (!is_crowd_held_) write_some(Urgency::crowd, crowd_slice);
}

void Hub::write_some(Urgency urgency, std::size_t most) {
  auto& wires = to_write_[index_of(urgency)];
  for (; most > 0 && !wires.empty(); --most) {
    const auto wire = std::move(wires.front());
    wires.pop_front();
    wire->is_scheduled_[index_of(urgency)] = false;
    wire->flush();
  }
  if (!wires.empty()) post_write();
}

void Hub::tick() {
  for (const auto& wire : copy_of(rounds_[ticks_++ % rounds])) wire->on_second();
  if (ticks_ % (10 * rounds) == 0) requests_.forget_settled(std::chrono::steady_clock::now());
}

void Hub::shut_down() {
  for (const Round& round : rounds_) {
    for (const auto& wire : copy_of(round)) {
      if (const auto owner = wire->owner_.lock()) owner->on_shutdown();
    }
  }
}

void Hub::close_all() {
  for (const Round& round : rounds_) {
    for (const auto& wire : copy_of(round)) wire->close();
  }
}

}  // namespace othello::net
