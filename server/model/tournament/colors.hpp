#pragma once

#include <algorithm>

#include "engine/rules/color.hpp"

namespace othello::tournament {

/// The colours that a player has had. Byes are left out.
struct ColorHistory {
  static constexpr int worst_fault = 4;

  /// Games as Black, less those as White.
  int balance = 0;
  /// The last games with one colour, counted in the same way.
  int run = 0;

  ColorHistory after(Color color) const {
    const int step = color == Color::black ? 1 : -1;
    return {balance + step, run * step > 0 ? run + step : step};
  }
  /// Above 0 if they are due White; the further from 0, the more.
  int due() const { return (4 * balance) + std::clamp(run, -1, 1); }
  /// 3 for the colour a third time running, and 1 for having it three times more than the other.
  int fault_as(Color color) const {
    const int step = color == Color::black ? 1 : -1;
    return (run * step > 1 ? 3 : 0) + (balance * step > 1 ? 1 : 0);
  }
};

}  // namespace othello::tournament
