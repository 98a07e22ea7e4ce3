#pragma once

#include <cstdint>

#include <boost/container/static_vector.hpp>

#include "server/core/caller.hpp"

/// Wires the services together, and routes requests to them.
namespace othello::runtime {

using namespace core;

/// Who may send a request.
enum class Role : std::uint8_t {
  /// A connection that has not been welcomed yet.
  newcomer,
  anyone,
  /// Anyone but a bot.
  person,
  guest,
  /// Members and bots.
  member,
  /// The same, with a refusal that names rated games.
  rated_player,
  /// Members, but not their bots.
  member_in_person,
  administrator,
};

/// What a request counts against. Each of these also counts against all that the one above it does.
enum class Cost : std::uint8_t {
  /// The player's requests alone. It is for what a game cannot do without, which no neighbour must be able to
  /// use up.
  play,
  /// Their address's requests.
  work,
  /// The player's actions: it reaches other people, or leaves something behind.
  action,
};

/// The node on which a request is handled.
struct Runs {
  enum class Kind : std::uint8_t { here, with_topic, with_any_shard };
  Kind kind = Kind::here;
  Topic topic;

  static Runs here() { return {}; }
  static Runs with(Topic topic) { return {Kind::with_topic, topic}; }
  /// For a room that does not exist yet: here, if this node has a shard to put it in.
  static Runs with_any_shard() { return {Kind::with_any_shard}; }
};

/// All that is decided about a request before a service sees it.
struct RequestPolicy {
  enum class Following : std::uint8_t { same, more, less };

  RequestPolicy(Role who, Cost counted, Runs where) : role(who), cost(counted), runs(where) {}

  /// The operator can switch it off.
  RequestPolicy& needs(protocol::Feature feature, bool applies = true) {
    if (applies) features.push_back(feature);
    return *this;
  }
  /// It shows other people the sender's own words.
  RequestPolicy& not_if_muted(bool applies = true) {
    is_speech = applies;
    return *this;
  }
  RequestPolicy& follows(Following change) {
    following = change;
    return *this;
  }

  /// Why that player, on a site with those features, may not send it at all.
  Objection unless_permitted(const OnlinePlayer& player, const protocol::Site& site) const;

  Role role;
  Cost cost;
  Runs runs;
  boost::container::static_vector<protocol::Feature, 3> features;
  bool is_speech = false;
  Following following = Following::same;
};

RequestPolicy policy_of(const protocol::Request& request);

}  // namespace othello::runtime
