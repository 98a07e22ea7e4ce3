#include "engine/search/table.hpp"

#include <algorithm>
#include <memory>

#include <sys/mman.h>

namespace othello::search {

Table::Table(int bits) : shift_(64 - (bits - 2)) {
  const std::size_t count = std::size_t{1} << (bits - 2);
  buckets_.reserve(count);
#ifdef MADV_HUGEPAGE
  // With small pages, nearly every look-up would first miss the processor's cache of addresses.
  constexpr std::size_t page = 4096;
  void* start = buckets_.data();
  if (std::size_t size = count * sizeof(Bucket); std::align(page, page, start, size) != nullptr)
    ::madvise(start, size, MADV_HUGEPAGE);
#endif
  buckets_.resize(count);
}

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
