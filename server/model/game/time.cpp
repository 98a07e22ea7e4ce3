#include "server/model/game/time.hpp"

#include <fmt/chrono.h>

namespace othello::game {

std::string iso_text(WallTime time) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch();
  return fmt::format("{:%FT%TZ}", fmt::gmtime(seconds.count()));
}

}  // namespace othello::game
