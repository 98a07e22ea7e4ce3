#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "server/cluster/ports.hpp"
#include "server/core/cluster.hpp"
#include "server/core/sessions.hpp"

/// What nodes say to each other.
namespace othello::cluster {

// From a connection's node to a room's.

/// Makes a remote session, or brings its account and its games up to date.
struct Introduce {
  std::uint64_t session = 0;
  /// An `account` message.
  std::string account;
  std::string digest;
  std::vector<protocol::GameCode> unfinished;
  std::string address;

  static auto parts(auto& self) {
    return std::tie(self.session, self.account, self.digest, self.unfinished, self.address);
  }
};

struct Depart {
  std::uint64_t session = 0;

  static auto parts(auto& self) { return std::tie(self.session); }
};

/// It is answered by `Concluded` or `Bounced`.
struct Forward {
  std::uint64_t number = 0;
  std::uint64_t session = 0;
  Topic topic;
  Millis lag{};
  /// As a client would send it; empty to follow the topic again.
  std::string request;
  /// With presence and no request: the session's seek, if it has one, and how long that has waited.
  std::string seek;
  Millis waited{};

  static auto parts(auto& self) {
    return std::tie(self.number, self.session, self.topic, self.lag, self.request, self.seek, self.waited);
  }
};

// From a room's node back to the connection's.

/// A message for clients. The `Deliver`s after it name its receivers, so it crosses the bus once however many
/// they are.
struct Broadcast {
  std::string text;

  static auto parts(auto& self) { return std::tie(self.text); }
};

struct Deliver {
  std::uint64_t session = 0;
  ports::Urgency urgency = ports::Urgency::prompt;

  static auto parts(auto& self) { return std::tie(self.session, self.urgency); }
};

struct Following {
  std::uint64_t session = 0;
  Topic topic;
  bool follows = false;

  static auto parts(auto& self) { return std::tie(self.session, self.topic, self.follows); }
};

/// See `Peer::set_fallback`.
struct Fallback {
  std::uint64_t session = 0;
  std::uint64_t key = 0;
  std::string text;

  static auto parts(auto& self) { return std::tie(self.session, self.key, self.text); }
};

/// See `Peer::on_seek`.
struct Sought {
  std::uint64_t session = 0;
  /// A `seek` request; empty once it is over.
  std::string seek;

  static auto parts(auto& self) { return std::tie(self.session, self.seek); }
};

struct Concluded {
  std::uint64_t number = 0;
  std::optional<protocol::ErrorCode> refusal;

  static auto parts(auto& self) { return std::tie(self.number, self.refusal); }
};

/// Nothing was done, since the shard is changing hands.
struct Bounced {
  std::uint64_t number = 0;

  static auto parts(auto& self) { return std::tie(self.number); }
};

// Between any two nodes.

/// The shards that the sender holds. It sends nothing more about any other.
struct Serving {
  std::uint64_t shards = 0;

  static auto parts(auto& self) { return std::tie(self.shards); }
};

/// There are free shards in the lease table.
struct Vacated {
  static auto parts(auto& /*self*/) { return std::tuple(); }
};

/// The sender reads no more from its connections, and is about to close them.
struct Leaving {
  static auto parts(auto& /*self*/) { return std::tuple(); }
};

struct Rated {
  /// An `account` message.
  std::string account;

  static auto parts(auto& self) { return std::tie(self.account); }
};

/// For the node with the presence shard, which passes them on to the nodes of those players' connections.
struct RelayNotice {
  core::GameNotice notice;

  static auto parts(auto& self) { return std::tie(self.notice); }
};

struct RelayRating : Rated {};

/// A link of the sender's has broken, so what it sent to be relayed may be lost.
struct Unsure {
  static auto parts(auto& /*self*/) { return std::tuple(); }
};

/// Requests for the receiver have been waiting that long at the sender.
struct Congested {
  Millis waited{};

  static auto parts(auto& self) { return std::tie(self.waited); }
};

struct LobbyPart {
  /// A `lobby` message.
  std::string lobby;

  static auto parts(auto& self) { return std::tie(self.lobby); }
};

/// See `Cluster::pass_on`. Its sender repeats it until the store shows that it is done.
struct RoomCommand {
  protocol::GameCode game;
  std::optional<core::Adjudication> ruling;
  static auto parts(auto& self) { return std::tie(self.game, self.ruling); }
};

struct NodeRequest {
  enum class Kind : std::uint8_t { game, tournament, transfer, online };

  std::uint64_t number = 0;
  Kind kind = Kind::game;
  Topic topic;
  std::vector<std::string> texts;

  static auto parts(auto& self) { return std::tie(self.number, self.kind, self.topic, self.texts); }
};

/// With a refusal, the one text is its `error` message.
struct NodeReply {
  std::uint64_t number = 0;
  std::optional<protocol::ErrorCode> refusal;
  std::vector<std::string> texts;

  static auto parts(auto& self) { return std::tie(self.number, self.refusal, self.texts); }
};

/// Two versions run side by side during an upgrade. So add kinds and parts only at the end: a reader skips
/// those that it does not know, and leaves those that it does not get at their defaults.
using NodeMessage =
    std::variant<Introduce, Depart, Forward, Broadcast, Deliver, Following, Fallback, Concluded, Bounced,
                 Serving, Vacated, Leaving, core::GameNotice, Rated, LobbyPart, RoomCommand, NodeRequest,
                 NodeReply, Sought, RelayNotice, RelayRating, Unsure, Congested>;

void append_message(std::string& bytes, const NodeMessage& message);
/// Throws `store::Damaged`.
std::vector<NodeMessage> read_messages(std::string_view bytes);

/// Null unless that is a `seek` request.
std::shared_ptr<const core::StandingSeek> seek_in(std::string_view json, Instant since);

/// Reads a server message that a message holds. Throws `std::runtime_error` if it is no `Kind`.
template <class Kind>
Kind message_in(std::string_view json) {
  auto message = protocol::read_server_message(json);
  auto* body = message ? std::get_if<Kind>(&*message) : nullptr;
  if (body == nullptr) throw std::runtime_error("a message holds the wrong message");
  return std::move(*body);
}

}  // namespace othello::cluster
