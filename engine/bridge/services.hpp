#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "engine/bridge/lines.hpp"

/// This engine for other programs. Each function answers commands until `quit` or the end of the input.
namespace othello::bridge {

struct Service {
  std::string version;
  /// The most for one move. Without it, GTP takes a second unless it has a clock, and NBoard goes by depth.
  std::optional<Millis> move_time;
  /// GTP plays as the computer does at this level, and not its best.
  std::optional<int> level;
  int threads = 1;
  int table_bits = 21;
};

void serve_gtp(const Service& service, Lines& input, std::ostream& output);
void serve_nboard(const Service& service, Lines& input, std::ostream& output);

}  // namespace othello::bridge
