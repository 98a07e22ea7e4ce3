#include "server/model/accounts/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace othello::accounts {

namespace {

/// Rating points to one unit of the system's own scale.
constexpr double scale = 173.7178;
constexpr double tau = 0.5;
constexpr double tolerance = 0.000001;

constexpr double squared(double value) {
  return value * value;
}

/// Finds the root of Glickman's f by the Illinois algorithm. `uncertainty` is his phi squared plus v.
double next_volatility(double volatility, double uncertainty, double improvement) {
  const double start = std::log(squared(volatility));
  const double surprise = squared(improvement) - uncertainty;
  const auto f = [&](double x) {
    const double variance = std::exp(x);
    return (variance * (surprise - variance) / (2 * squared(uncertainty + variance))) -
           ((x - start) / squared(tau));
  };
  double kept = start;
  double newest = surprise > 0 ? std::log(surprise) : start - tau;
  while (surprise <= 0 && f(newest) < 0) newest -= tau;
  double at_kept = f(kept);
  double at_newest = f(newest);
  while (std::abs(newest - kept) > tolerance) {
    const double next = kept + ((kept - newest) * at_kept / (at_newest - at_kept));
    const double at_next = f(next);
    if (at_next * at_newest <= 0) {
      kept = newest;
      at_kept = at_newest;
    } else {
      at_kept /= 2;
    }
    newest = next;
    at_newest = at_next;
  }
  return std::exp(kept / 2);
}

}  // namespace

Rating after_period(const Rating& rating, std::span<const Encounter> games) {
  double information = 0;
  double excess = 0;
  for (const auto& [opponent, points] : games) {
    const double weight = 1 / std::sqrt(1 + (3 * squared(opponent.deviation / scale / std::numbers::pi)));
    const double expected = 1 / (1 + std::exp(-weight * (rating.value - opponent.value) / scale));
    information += squared(weight) * expected * (1 - expected);
    excess += weight * (points - expected);
  }
  const double before = squared(rating.deviation / scale);
  const double volatility =
      next_volatility(rating.volatility, before + (1 / information), excess / information);
  const double variance = 1 / ((1 / (before + squared(volatility))) + information);
  // The bounds keep a run of staged results from driving the numbers out of range.
  return {std::clamp(rating.value + (scale * variance * excess), 100.0, 4000.0),
          std::min(scale * std::sqrt(variance), Rating{}.deviation), std::min(volatility, 0.1)};
}

Rating after_rest(const Rating& rating, int periods) {
  const double deviation =
      std::sqrt(squared(rating.deviation) + (periods * squared(scale * rating.volatility)));
  return {rating.value, std::min(deviation, Rating{}.deviation), rating.volatility};
}

}  // namespace othello::accounts
