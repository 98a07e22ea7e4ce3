#pragma once

#include <deque>

#include "server/cluster/forwarder.hpp"
#include "server/cluster/remote_sessions.hpp"

namespace othello::cluster {

/// Takes word of a game's start and end, and of new ratings, to the nodes that care: those of the players'
/// connections, which only the presence shard knows, and that of the game's tournament.
///
/// So it costs a few messages however many nodes there are. While presence has no owner, it goes to all.
class NoticeRelay {
 public:
  NoticeRelay(runtime::Gateway& gateway, Links& links, const ShardMap& shard_map,
              const RemoteSessions& remote, Forwarder& forwarder)
      : gateway_(gateway), links_(links), shard_map_(shard_map), remote_(remote), forwarder_(forwarder) {}

  /// This node has heard them already.
  void spread(const core::GameNotice& notice, Instant now);
  void spread_rating(const protocol::Player& player);

  void on_message(NodeId node, const core::GameNotice& message, Moment now);
  void on_message(NodeId node, const Rated& message, Moment now);
  void on_message(NodeId node, const RelayNotice& message, Moment now);
  void on_message(NodeId node, const RelayRating& message, Moment now);
  /// Makes up for what was relayed after a new connection had read its games, but before it was known here.
  /// It puts the message's list right too.
  void catch_up(NodeId node, Introduce& message);
  void tick(Moment now);

 private:
  using Players = ByColor<std::optional<protocol::PlayerId>>;

  std::set<NodeId> homes_of(const Players& players) const;
  void note_news(const Players& players);
  /// To the players' nodes but `origin`, if presence is here. Otherwise towards it.
  void relay(NodeId origin, const Players& players, const NodeMessage& for_homes,
             const NodeMessage& for_presence);
  void relay(NodeId origin, const core::GameNotice& notice, Instant now);

  runtime::Gateway& gateway_;
  Links& links_;
  const ShardMap& shard_map_;
  const RemoteSessions& remote_;
  Forwarder& forwarder_;
  /// What has been relayed of late, for each player, and when each entry is to be forgotten. Both are oldest
  /// first.
  std::multimap<protocol::PlayerId, core::GameNotice> recent_;
  std::deque<std::pair<Instant, decltype(recent_)::iterator>> ageing_;
};

}  // namespace othello::cluster
