#include "server/model/lobby/seeks.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <vector>

#include "engine/search/levels.hpp"

namespace othello::lobby {

namespace {

using namespace std::chrono_literals;

constexpr auto step = 5s;
constexpr auto widest_after = 30s;
constexpr auto computer_after = 20s;
constexpr protocol::Membership newcomer{.rating = 1500};

}  // namespace

int Seek::rating() const {
  return player.member.value_or(newcomer).rating;
}

std::optional<int> Seek::window(game::Instant now) const {
  if (now - since >= widest_after) return std::nullopt;
  const int at_first = player.member.value_or(newcomer).is_provisional ? 300 : 100;
  return at_first + (100 * static_cast<int>((now - since) / step));
}

std::optional<int> Seek::computer(game::Instant now) const {
  if (now - since < computer_after) return std::nullopt;
  return std::clamp((rating() - 900) / 200, 1, search::top_level);
}

void Seeks::remove(const Seek& seek) {
  const auto pool = pools_.find(key_of(seek));
  if (pool == pools_.end()) return;
  std::erase_if(pool->second, [&](const Seek& other) { return other.player.id == seek.player.id; });
  if (pool->second.empty()) pools_.erase(pool);
}

void Seeks::match(Pool& pool, game::Instant now, std::vector<Pair>& pairs) {
  for (auto seek = pool.begin(); seek != pool.end();) {
    auto best = pool.end();
    int least_gap = std::numeric_limits<int>::max();
    for (auto other = seek + 1; other != pool.end(); ++other) {
      if (seek->terms.is_rated && seek->player.person() == other->player.person()) continue;
      const int gap = std::abs(seek->rating() - other->rating());
      if (gap >= least_gap || gap > seek->window(now).value_or(gap) || gap > other->window(now).value_or(gap))
        continue;
      best = other;
      least_gap = gap;
    }
    if (best == pool.end()) {
      ++seek;
      continue;
    }
    pairs.emplace_back(*seek, *best);
    pool.erase(best);
    seek = pool.erase(seek);
  }
}

std::vector<Seeks::Pair> Seeks::match(game::Instant now) {
  std::vector<Pair> pairs;
  for (auto& [key, pool] : pools_) match(pool, now, pairs);
  std::erase_if(pools_, [](const auto& entry) { return entry.second.empty(); });
  return pairs;
}

std::vector<Seeks::Pair> Seeks::match(const Seek& seek, game::Instant now) {
  std::vector<Pair> pairs;
  match(pools_[key_of(seek)], now, pairs);
  return pairs;
}

}  // namespace othello::lobby
