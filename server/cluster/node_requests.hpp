#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/cluster/forwarder.hpp"
#include "server/cluster/reply_codec.hpp"

namespace othello::cluster {

/// Questions to a room or the presence shard from those who have no session: HTTP requests, reviews and
/// `hello`.
class NodeRequests {
 public:
  NodeRequests(runtime::Gateway& gateway, Links& links, const ShardMap& shard_map, Post post)
      : gateway_(gateway), links_(links), shard_map_(shard_map), post_(std::move(post)) {}

  /// As in `core::Cluster`.
  void look(protocol::GameCode game, const core::Done<core::GameSnapshot>& answer, Instant now);
  void look(protocol::TournamentCode code, const core::Done<core::TournamentSnapshot>& answer, Instant now);
  void redeem(const std::string& transfer, const core::Done<accounts::Credential>& answer, Instant now);
  void find_online(const std::vector<protocol::PlayerId>& players,
                   const core::Done<std::set<protocol::PlayerId>>& answer, Instant now);

  void on_message(NodeId node, const NodeRequest& message, Moment now);
  void on_message(NodeId node, const NodeReply& message, Moment now);
  void on_link_broken(NodeId node);
  void tick(Moment now);

 private:
  struct Asked {
    NodeRequest request;
    core::Done<Texts> answer;
    Instant since;
    /// The node that was asked; none until its shard has an owner.
    std::optional<NodeId> node;
  };

  template <class T>
  void ask(NodeRequest request, const core::Done<T>& answer, Instant now);
  template <class T>
  core::Done<T> replier(NodeId node, std::uint64_t number);
  void reply(NodeId node, const NodeReply& message);
  void send(Asked& asked);

  runtime::Gateway& gateway_;
  Links& links_;
  const ShardMap& shard_map_;
  Post post_;
  std::uint64_t count_ = 0;
  std::map<std::uint64_t, Asked> asked_;
};

}  // namespace othello::cluster
