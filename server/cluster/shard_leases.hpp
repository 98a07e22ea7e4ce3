#pragma once

#include <optional>
#include <vector>

#include "server/cluster/ports.hpp"
#include "server/runtime/gateway.hpp"

namespace othello::cluster {

/// Keeps a node's lease and its share of the shards.
///
/// Its rooms are in memory only while its lease is certain, so it never serves a game that another node has
/// moved on. That rests on clocks running at about the same speed. What is stored does not: commits are
/// fenced.
class ShardLeases {
 public:
  static constexpr Millis renewal_interval = LeaseTable::renewal_interval;
  /// How long a renewal is relied on, counted from when it was asked for.
  static constexpr Millis certain_for = LeaseTable::term - Millis{1000};

  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_nodes(const std::vector<NodeId>& nodes) = 0;
    /// This node has gained, closed or lost a shard.
    virtual void on_shards() = 0;
    virtual void on_vacated() = 0;
  };

  ShardLeases(NodeId self, LeaseTable& table, runtime::Gateway& gateway, Listener& listener)
      : self_(self), table_(table), gateway_(gateway), listener_(listener) {}

  /// When the last renewal that worked was asked for.
  std::optional<Instant> renewed() const {
    return renewed_ ? std::max(renewed_, table_.extended()) : std::nullopt;
  }
  bool is_certain(Instant now) const {
    const auto since = renewed();
    return since && now - *since < certain_for;
  }
  /// Whether the last renewal failed, which shows an outage sooner than waiting for one that works.
  bool is_failing() const { return is_failing_; }
  bool has_left() const { return has_left_; }

  /// Gives up all shards unless the lease is certain and the node can be reached and can store.
  void enforce(bool is_fit, Moment now);
  void tick(Moment now);
  void renew_soon() { next_renewal_ = {}; }
  /// See `Renewal::silent`.
  void set_silent(std::vector<NodeId> nodes);
  bool is_leaving() const { return is_leaving_; }
  /// Hands all shards over, and takes no more.
  void leave(Moment now);

 private:
  const core::Shards& shards() const { return gateway_.shards(); }
  ShardSet held() const { return shards().held(); }
  void renew(Instant now);
  void on_renewed(const Renewal& renewal, const Holding& holding, Moment now);
  /// Takes no more requests for them, and gives them up once their commits are over.
  void hand_over(ShardSet some, Instant now);
  void give_up(ShardSet some, Moment now);

  NodeId self_;
  LeaseTable& table_;
  runtime::Gateway& gateway_;
  Listener& listener_;
  std::optional<Instant> renewed_;
  /// Since when every renewal has worked.
  std::optional<Instant> steady_since_;
  std::vector<NodeId> silent_;
  Instant next_renewal_;
  Instant closed_by_;
  bool has_given_up_ = false;
  bool is_renewing_ = false;
  bool is_failing_ = false;
  bool is_fit_ = false;
  bool is_leaving_ = false;
  bool has_left_ = false;
};

}  // namespace othello::cluster
