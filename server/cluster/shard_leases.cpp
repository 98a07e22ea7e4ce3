#include "server/cluster/shard_leases.hpp"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

namespace othello::cluster {

namespace {

/// After the database has been away, every lease has run out. The nodes get this long to renew theirs.
constexpr Millis time_to_return{1000};
constexpr Millis longest_hand_over{500};

}  // namespace

void ShardLeases::enforce(bool is_fit, Moment now) {
  if (std::exchange(is_fit_, is_fit) != is_fit) renew_soon();
  if (held().none() || (is_fit && is_certain(now.instant))) return;
  spdlog::warn("{}; this node gives up its games", is_fit
                                                       ? "the lease could not be renewed in time"
                                                       : "NATS does not answer, or moves cannot be stored");
  give_up(held(), now);
}

void ShardLeases::tick(Moment now) {
  if (shards().closed().any() && (now.instant >= closed_by_ || !gateway_.is_busy_in(shards().closed())))
    give_up(shards().closed(), now);
  if (now.instant >= next_renewal_ && !is_renewing_ && !has_left_) renew(now.instant);
}

void ShardLeases::set_silent(std::vector<NodeId> nodes) {
  if (!std::ranges::includes(silent_, nodes)) renew_soon();
  silent_ = std::move(nodes);
}

void ShardLeases::leave(Moment now) {
  is_leaving_ = true;
  hand_over(held(), now.instant);
  renew_soon();
}

void ShardLeases::renew(Instant now) {
  const Renewal renewal{.keep = held(),
                        .may_evict = steady_since_ && now - *steady_since_ >= time_to_return,
                        .resigns = held().none() && (is_leaving_ || !is_fit_),
                        .silent = silent_};
  is_renewing_ = true;
  next_renewal_ = now + renewal_interval;
  table_.renew(renewal, [this, renewal, asked = now,
                         frees = std::exchange(has_given_up_, false)](const std::optional<Holding>& holding) {
    const Moment then = gateway_.enter();
    is_renewing_ = false;
    is_failing_ = !holding;
    if (!holding || renewal.resigns || then.instant - asked >= certain_for) steady_since_.reset();
    if (!holding) return;
    has_left_ = renewal.resigns && is_leaving_;
    renewed_ = renewal.resigns ? std::nullopt : std::optional(asked);
    if (!steady_since_ && !renewal.resigns) steady_since_ = then.instant;
    on_renewed(renewal, *holding, then);
    if (frees || has_left_) listener_.on_vacated();
  });
}

void ShardLeases::on_renewed(const Renewal& renewal, const Holding& holding, Moment now) {
  listener_.on_nodes(holding.nodes);
  ShardSet lost = held();
  std::vector<ports::Lease> taken;
  for (const ports::Lease& lease : holding.leases) {
    const auto known = shards().lease_of({.code = static_cast<std::uint64_t>(lease.shard)});
    if (known && known->fence == lease.fence) lost.reset(lease.shard);
    // A shard that was given up while the renewal was under way is not taken back. The next renewal frees it.
    if (!renewal.keep[lease.shard]) taken.push_back(lease);
  }
  if (lost.any()) give_up(lost, now);

  // Others may not have seen yet that a node is gone, and its shards free.
  if (std::ranges::any_of(renewal.silent,
                          [&](NodeId node) { return std::ranges::count(holding.nodes, node) == 0; }))
    listener_.on_vacated();
  if (!taken.empty() && is_certain(now.instant) && is_fit_ && !is_leaving_) {
    for (const ports::Lease& lease : taken) gateway_.take_up(lease);
    spdlog::info("this node has {} of {} shards", held().count(), ports::shard_count);
    listener_.on_shards();
  }

  // Presence is in the first shard, and moving it ends all challenges.
  ShardSet kept = shards().open();
  for (int shard = ports::shard_count - 1; kept.count() > share_of(self_, holding.nodes); --shard)
    kept.reset(shard);
  hand_over(shards().open() & ~kept, now.instant);
}

void ShardLeases::hand_over(ShardSet some, Instant now) {
  if (some.none()) return;
  if (shards().closed().none()) closed_by_ = now + longest_hand_over;
  gateway_.close(some);
  listener_.on_shards();
}

void ShardLeases::give_up(ShardSet some, Moment now) {
  gateway_.give_up(some, now);
  spdlog::info("this node has {} of {} shards", held().count(), ports::shard_count);
  has_given_up_ = true;
  renew_soon();
  listener_.on_shards();
}

}  // namespace othello::cluster
