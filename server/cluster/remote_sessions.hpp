#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "server/cluster/links.hpp"
#include "server/cluster/shard_map.hpp"
#include "server/runtime/gateway.hpp"

namespace othello::cluster {

/// Stands in for other nodes' connections: their requests go to the runtime, and what it sends them goes
/// back.
class Visitors {
 public:
  Visitors(const runtime::Gateway& gateway, Links& links, const Routes& routes)
      : gateway_(gateway), links_(links), routes_(routes) {}

  void on_memo(NodeId node, const Introduce& memo, Moment now);
  void on_memo(NodeId node, const Depart& memo, Moment now);
  void on_memo(NodeId node, const Forward& memo, Moment now);
  void on_link_broken(NodeId node, Instant since, Moment now);
  /// Stops the clocks of players whose nodes are silent.
  void tick(Moment now);

 private:
  struct Visitor final : runtime::Peer {
    Visitor(Links& all, NodeId home, std::uint64_t number_there)
        : links(all), node(home), number(number_there) {}

    void send(runtime::Payload payload, runtime::Urgency urgency) override {
      if (!is_cut_off) links.deliver(node, payload, number, urgency);
    }
    /// Its own node does that.
    void expel() override {}
    Millis lag() const override { return round_trip; }
    Instant heard() const override { return links.heard(node); }
    void on_following(Topic topic, bool follows) override { tell(Following{number, topic, follows}); }
    void leave_word(std::uint64_t key, const runtime::Payload& payload) override {
      tell(LastWord{number, key, payload ? *payload : ""});
    }
    void tell(const Memo& memo) const {
      if (!is_cut_off) links.send(node, memo);
    }

    Links& links;
    NodeId node;
    std::uint64_t number;
    Millis round_trip{};
    bool is_cut_off = false;
    std::shared_ptr<runtime::Session> session;
  };
  /// Those of one link, by their numbers at its other end. It goes when the link breaks.
  using Party = std::map<std::uint64_t, Visitor>;

  const runtime::Gateway& gateway_;
  Links& links_;
  const Routes& routes_;
  std::map<NodeId, std::shared_ptr<Party>> parties_;
  std::set<NodeId> silent_;
};

}  // namespace othello::cluster
