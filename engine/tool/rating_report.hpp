#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/bridge/player.hpp"
#include "engine/tool/mistakes.hpp"
#include "engine/tool/rating.hpp"

/// What `rate` has found, and how it is told.
namespace othello::tool {

/// A game that was lost by a fault.
struct Forfeit {
  int game = 0;
  bridge::Fault fault = bridge::Fault::crash;
  std::string message;
  /// The last lines of the program's standard error.
  std::vector<std::string> log;
};

struct RatingReport {
  /// Printable.
  std::string player;
  std::string file;
  std::uint64_t seed = 0;
  int games_wanted = 0;
  int games = 0;
  Scores scores;
  Mistakes mistakes;
  std::vector<Forfeit> forfeits;
};

/// "1240 +/- 100", "above 3300" or "below -200".
std::string rating_text(const Rating& rating);
/// The lines of the log, each after a newline; empty without any.
std::string log_text(const Forfeit& forfeit);

/// Of at least one game.
std::string report_text(const RatingReport& report);
std::string report_json(const RatingReport& report);

}  // namespace othello::tool
