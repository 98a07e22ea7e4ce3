#include "engine/search/table.hpp"

#include <algorithm>

namespace othello::search {

Finding* Table::place(const Node& node, Effort effort, std::uint64_t nodes) {
  const auto worth = [this](const Finding& finding) { return (finding.age == age_ ? 64 : 0) + finding.cost; };
  Bucket& bucket = buckets_[node.hash() >> shift_];
  Finding* chosen = bucket.data();
  for (Finding& finding : bucket) {
    if (finding.node == node) {
      chosen = &finding;
      break;
    }
    if (worth(finding) < worth(*chosen)) chosen = &finding;
  }

  if (chosen->node != node) *chosen = {.node = node};
  chosen->age = age_;
  if (chosen->effort() > effort) return nullptr;
  if (chosen->effort() < effort) {
    chosen->lower = -best_score;
    chosen->upper = best_score;
    chosen->depth = static_cast<std::uint8_t>(effort.depth);
    chosen->confidence = effort.confidence;
  }
  chosen->cost = std::max(chosen->cost, static_cast<std::uint8_t>(64 - std::countl_zero(nodes)));
  return chosen;
}

void Table::clear() {
  std::ranges::fill(buckets_, Bucket{});
  age_ = 0;
}

}  // namespace othello::search
