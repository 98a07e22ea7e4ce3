#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "server/cluster/link.hpp"

namespace othello::cluster {

/// A node's links to all others. What is sent during one turn of the event loop leaves together.
class Links {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_link_up(NodeId node) = 0;
    virtual void on_link_broken(NodeId node, Instant since, Moment now) = 0;
    /// The window, which was full, takes requests again.
    virtual void on_room(NodeId node, Moment now) = 0;
    /// If it throws `std::runtime_error`, the link is broken.
    virtual void on_messages(NodeId node, std::vector<NodeMessage> messages, Moment now) = 0;
  };

  Links(NodeId self, const ports::Time& time, Bus& bus, Post post, Listener& listener)
      : self_(self), time_(time), bus_(bus), post_(std::move(post)), listener_(listener) {}

  NodeId self() const { return self_; }
  /// A node sends itself frames to test the bus. This is when the newest that came back was sent.
  std::optional<Instant> bus_heard() const { return bus_heard_; }
  Instant heard(NodeId node) const { return links_.at(node).heard(); }
  std::size_t count_up() const;
  /// Whether those frames come back. It goes by how many are missing and not by the time, since a node that
  /// is short of CPU reads them late, but also sends few.
  bool has_bus() const {
    return bus_heard_ && probes_sent_ - probe_heard_ <= Link::deadline / Link::heartbeat;
  }
  /// Whether that node, which may be this one, takes long to read what it is sent.
  bool is_behind(NodeId node, Instant now) const;
  /// Those of the listed nodes that may have died, in order.
  std::vector<NodeId> silent(Instant now) const;
  bool has_room(NodeId node) const { return node == self_ || links_.at(node).has_room(); }

  /// Links up with the nodes that the lease table lists. A link to one that is no longer listed lasts until
  /// it falls silent.
  void set_nodes(const std::vector<NodeId>& nodes);
  /// These do nothing for a link that is down.
  void send(NodeId node, const NodeMessage& message);
  void send_request(NodeId node, const NodeMessage& message);
  void send_to_all(const NodeMessage& message, std::optional<NodeId> except = {});
  void deliver(NodeId node, const ports::Payload& payload, std::uint64_t session, ports::Urgency urgency);

  void receive(std::string_view bytes, Moment now);
  void cut(NodeId node, Moment now);
  void tick(Moment now);
  void flush();

 private:
  void flush_soon();

  NodeId self_;
  const ports::Time& time_;
  Bus& bus_;
  Post post_;
  Listener& listener_;
  std::map<NodeId, Link> links_;
  std::vector<NodeId> listed_;
  std::optional<Instant> bus_heard_;
  std::int64_t probes_sent_ = 0;
  std::int64_t probe_heard_ = 0;
  Instant next_probe_;
  bool is_flush_posted_ = false;
};

}  // namespace othello::cluster
