#pragma once

#include <algorithm>
#include <cmath>
#include <span>

/// Mark Glickman's Glicko-2, with tau 0.5.
namespace othello::accounts {

struct Rating {
  static constexpr double settled = 110;

  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;

  int rounded() const { return static_cast<int>(std::lround(value)); }
  int rounded_deviation() const { return static_cast<int>(std::lround(deviation)); }
  bool is_provisional() const { return deviation > settled; }
  /// What tables are ordered by. One lucky game puts nobody on top, and yet everyone has a rank.
  double merit() const { return value - (2 * std::max(deviation - settled, 0.0)); }
  bool operator==(const Rating&) const = default;
};

struct Encounter {
  Rating opponent;
  /// 1, 0.5 or 0.
  double points = 0;
};

/// The rating after one period with those games, of which there must be some.
Rating after_period(const Rating& rating, std::span<const Encounter> games);

/// The rating after periods without a game: the same, but less certain.
Rating after_rest(const Rating& rating, int periods);

}  // namespace othello::accounts
