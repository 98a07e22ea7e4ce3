#include "server/net/connections.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <spdlog/spdlog.h>

namespace othello::net {
namespace {

using ports::Urgency;

/// Sockets written before the loop looks for new events. A crowd gets few, so that players never wait on it.
constexpr std::size_t prompt_slice = 256;
constexpr std::size_t crowd_slice = 8;
/// A crowd's first write waits this long, so that the players' bytes have the machine to themselves.
constexpr std::chrono::milliseconds crowd_delay{2};
/// Merely queueing a message for a crowd of this size or more takes long, so the players' go out first.
constexpr std::size_t large_crowd = 64;
/// Sockets that are only being told why they are refused. Beyond this many they are closed unanswered.
constexpr std::size_t most_turned_away = 128;
constexpr ports::Millis come_back_in{5000};

std::size_t index_of(Urgency urgency) {
  return static_cast<std::size_t>(urgency);
}

}  // namespace

Connections::Connections(Executor executor, runtime::Runtime& runtime, std::vector<Network> trusted_proxies)
    : executor_(std::move(executor)),
      runtime_(runtime),
      trusted_proxies_(std::move(trusted_proxies)),
      crowd_timer_(executor_) {}

std::shared_ptr<BufferedSocket> Connections::adopt(Socket accepted, const Ip& peer) {
  auto socket = std::make_shared<BufferedSocket>(accepted.release(), peer, *this);
  socket->round_ = adopted_++ % rounds;
  socket->place_ = rounds_[socket->round_].insert(rounds_[socket->round_].end(), socket);
  ++size_;
  if (!poller_.add(*socket)) socket->close();
  return socket;
}

bool Connections::admit(BufferedSocket& socket) {
  if (!socket.is_open()) return false;
  Objection refusal;
  if (core::is_at(limits().connections, size_ - turned_away_ - 1)) {
    refusal = why::server_full().after(come_back_in);
  } else if (!is_in(trusted_proxies_, socket.peer())) {
    refusal = count_against_client(socket);
  }
  if (!refusal) return true;

  socket.is_turned_away_ = true;
  socket.send(serialise(refusal_response(*refusal), /*keep_alive=*/false, /*with_body=*/true));
  if (++turned_away_ > most_turned_away) {
    socket.close();
  } else {
    socket.finish();
  }
  return false;
}

Objection Connections::count_against_client(BufferedSocket& socket) {
  if (socket.count_of_address_ || limits().connections_per_address == 0 || !socket.is_open())
    return std::nullopt;
  const std::string address = socket.client().household();
  if (core::is_at(limits().connections_per_address, sockets_.held_by(address)))
    return why::too_many_connections().after(come_back_in);
  socket.count_of_address_ = sockets_.take(address);
  return std::nullopt;
}

bool Connections::is_crowded(const BufferedSocket& socket) const {
  return socket.count_of_address_ &&
         core::is_at(limits().connections_per_address, 2 * sockets_.held_by(socket.peer().household()));
}

Objection Connections::take_request(Route::Limit limit, const Ip& client) {
  if (limit == Route::Limit::none) return std::nullopt;
  core::AddressRate& rate =
      requests_.try_emplace(limit, core::Rate::per_second(limits().http_requests_per_second)).first->second;
  const auto wait = rate.take(client.household(), std::chrono::steady_clock::now());
  if (!wait) return std::nullopt;
  return why::too_many_http_requests().after(*wait);
}

core::Place Connections::take_import_room(const Ip& client, std::size_t bytes) {
  const std::string address = client.household();
  const auto fits = [&](std::size_t held, std::size_t files) {
    return files == 0 || held + bytes <= files * limits().import_bytes;
  };
  const bool has_room = fits(import_bytes_.total(), limits().imports) &&
                        fits(import_bytes_.held_by(address), limits().share_of_an_address(limits().imports));
  return has_room ? import_bytes_.take(address, bytes) : nullptr;
}

core::Place Connections::take_backlog_room(const Ip& client, std::size_t bytes) {
  const std::string address = client.household();
  if (core::is_at(limits().send_queue_bytes_per_address, backlog_bytes_.held_by(address) + bytes))
    return nullptr;
  return backlog_bytes_.take(address, bytes);
}

void Connections::report_refusal(std::string_view cause) {
  if (!reports_.take(core::Rate::per_hour(10), std::chrono::steady_clock::now()))
    spdlog::warn("a request was refused: {}", cause.substr(0, cause.find('\n')));
}

void Connections::forget(BufferedSocket& socket) {
  socket.count_of_address_.reset();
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
  } else if (sockets.size() == large_crowd) {
    for (const auto& prompt : to_write_[index_of(Urgency::prompt)]) prompt->write_ahead();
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
  poller_.tick();
  if (const auto since = poller_.behind_since()) runtime_.on_backlog(*since);
  for (const auto& socket : copy_of(rounds_[ticks_++ % rounds])) socket->on_second();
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
