#include "engine/search/table.hpp"

#include <algorithm>
#include <climits>

namespace othello::search {

void Table::Entry::set(const Node& node, std::uint64_t found) {
  own.store(node.own ^ found, std::memory_order_relaxed);
  other.store(node.other ^ found, std::memory_order_relaxed);
  finding.store(found, std::memory_order_relaxed);
}

void Table::store(const Node& node, const Result& result) {
  const std::uint8_t age = age_.load(std::memory_order_relaxed);
  Bucket& bucket = buckets_[node.hash() >> shift_];
  Entry* chosen = bucket.data();
  Finding known;
  for (int least = INT_MAX; Entry & entry : bucket) {
    const std::uint64_t bits = entry.finding.load(std::memory_order_relaxed);
    const auto finding = std::bit_cast<Finding>(bits);
    if (entry.holds(node, bits)) {
      chosen = &entry;
      known = finding;
      break;
    }
    constexpr int cost_an_age = 6;
    const int worth = finding.cost - (cost_an_age * static_cast<std::uint8_t>(age - finding.age));
    chosen = worth < least ? &entry : chosen;
    least = std::min(least, worth);
  }

  known.age = age;
  if (known.effort() < result.effort) {
    known.lower = -best_score;
    known.upper = best_score;
    known.depth = static_cast<std::uint8_t>(result.effort.depth);
    known.confidence = result.effort.confidence;
  }
  if (known.effort() == result.effort) {
    known.cost = std::max(known.cost, static_cast<std::uint8_t>(std::bit_width(result.nodes)));
    known.narrow(result.alpha, result.beta, result.score, result.move);
  }
  chosen->set(node, std::bit_cast<std::uint64_t>(known));
}

void Table::grow_older(std::uint64_t nodes) {
  constexpr std::uint64_t nodes_a_bucket = 128;
  if (nodes_at_this_age_.fetch_add(nodes) + nodes < nodes_a_bucket * buckets_.size()) return;
  nodes_at_this_age_ = 0;
  ++age_;
}

void Table::clear() {
  for (Bucket& bucket : buckets_) {
    for (Entry& entry : bucket) entry.set({}, 0);
  }
  age_ = 0;
  nodes_at_this_age_ = 0;
}

}  // namespace othello::search
