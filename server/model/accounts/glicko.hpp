#pragma once

#include <cmath>
#include <span>

/// Mark Glickman's Glicko-2, with tau 0.5.
namespace othello::accounts {

struct Rating {
  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;

  int rounded() const { return static_cast<int>(std::lround(value)); }
  bool is_provisional() const { return deviation > 110; }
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
