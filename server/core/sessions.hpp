#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "protocol/client_message.hpp"
#include "protocol/names.hpp"
#include "protocol/server_message.hpp"
#include "server/core/places.hpp"
#include "server/core/request_rates.hpp"
#include "server/core/statistics.hpp"

namespace othello::core {

struct Session;

Payload payload_of(const protocol::ServerMessage& message);

/// Open sessions that get the same messages, in the order they connected.
class Followers {
 public:
  void add(Session& session);
  bool remove(const Session& session);
  void send(const Payload& payload, Urgency urgency) const;

  bool contains(const Session& session) const;
  std::size_t size() const { return sessions_.size(); }
  bool empty() const { return sessions_.empty(); }
  auto begin() const { return sessions_.begin(); }
  auto end() const { return sessions_.end(); }

 private:
  std::map<std::uint64_t, Session*> sessions_;
};

/// A player with at least one session on this node.
struct OnlinePlayer {
  protocol::Player profile;
  /// Both are of the profile's name, and are set by `note_name`.
  std::string name_key;
  protocol::Skeletons look;
  protocol::Standing standing;
  bool is_stored = false;
  Followers sessions;
  /// Their connections on other nodes that have sent requests here.
  Followers remote_sessions;
  std::set<GameCode> unfinished;

  void note_name() {
    name_key = protocol::name_key(profile.name);
    look = protocol::skeletons_of(profile.name);
  }
  bool hides(PlayerId other) const { return std::ranges::count(standing.hidden, other) > 0; }
  tournament::Viewer as_viewer() const { return {profile.person(), standing.is_admin}; }
  /// One of their connections shows a page of the site.
  bool is_looking() const;
  /// Not to remote sessions, which their own node tells.
  void send(const protocol::ServerMessage& message) const {
    sessions.send(payload_of(message), Urgency::prompt);
  }
  /// For what only this node knows.
  void send_everywhere(const protocol::ServerMessage& message) const {
    send(message);
    remote_sessions.send(payload_of(message), Urgency::prompt);
  }
};

/// Where a connection comes from.
struct Origin {
  /// What per-address limits count by.
  std::string address;
  /// The site's address for invite links, if the client's own would not do.
  std::optional<std::string> site_url;
  std::string device;
};

struct Received {
  std::variant<protocol::ClientMessage, protocol::Unreadable> message;
  Moment arrival;
};

struct StandingSeek {
  protocol::Seek request;
  Instant since;
};

/// One connection. Requests in progress keep it alive after it closes, and what they then send goes nowhere.
struct Session {
  std::uint64_t number = 0;
  /// Null once closed.
  Peer* peer = nullptr;
  std::shared_ptr<Client> client;
  std::optional<std::string> site_url;
  RequestRates* rates = nullptr;
  Statistics* statistics = nullptr;
  /// Signed out, banned, or remote and out of touch: whatever else it sends is dropped.
  bool is_expelled = false;
  /// It stands for a connection on another node.
  bool is_remote = false;
  /// That node has fallen silent, though its link has not broken yet.
  bool is_lapsed = false;
  /// It has said that it shows a page of the site. Only the node with the presence shard knows.
  bool is_visible = false;
  /// Null until welcomed.
  std::shared_ptr<OnlinePlayer> player;
  /// Of a member's token.
  std::string digest;
  /// Set while a `hello` waits for the store: what came after it.
  std::optional<std::vector<Received>> behind_hello;
  std::set<GameCode> following;
  std::set<TournamentCode> tournaments;
  /// What it follows on other nodes, or is waiting to follow again.
  std::set<Topic> elsewhere;
  /// For quick pairing. It outlives the node that has the presence shard.
  std::shared_ptr<const StandingSeek> seek;

  bool follows(GameCode game) const {
    return following.contains(game) || elsewhere.contains(Topic::of(game));
  }
  bool follows(TournamentCode code) const {
    return tournaments.contains(code) || elsewhere.contains(Topic::of(code));
  }
  std::size_t count_followed() const { return following.size() + tournaments.size() + elsewhere.size(); }

  void send(const Payload& payload, Urgency urgency = Urgency::prompt) const;
  void send(const protocol::ServerMessage& message) const;
};

/// Who is online.
class Sessions {
 public:
  Sessions(RequestRates& rates, Statistics& statistics) : rates_(rates), statistics_(statistics) {}

  std::shared_ptr<Session> open(Peer& peer, Origin origin);
  /// Attaches an open session to its player. `account` is used only if they have no other session.
  OnlinePlayer& identify(Session& session, const protocol::AccountNews& account);
  void close(Session& session);

  /// Null if the player has no session, local or remote.
  OnlinePlayer* find(PlayerId player) const;
  /// Looks at every player who is online.
  std::vector<OnlinePlayer*> find_all(const std::function<bool(const OnlinePlayer&)>& is_wanted) const;
  std::set<PlayerId> online_among(const std::vector<PlayerId>& players) const;
  std::size_t players_online() const { return connected_; }

 private:
  RequestRates& rates_;
  Statistics& statistics_;
  std::unordered_map<PlayerId, std::shared_ptr<OnlinePlayer>> players_;
  std::size_t connected_ = 0;
  std::uint64_t opened_ = 0;
};

}  // namespace othello::core
