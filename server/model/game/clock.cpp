#include "server/model/game/clock.hpp"

namespace othello::game {
namespace {

constexpr int moves_a_side = 30;

}  // namespace

bool is_long(const TimeControl& control) {
  return std::max(control.initial, moves_a_side * control.gain()) > std::chrono::hours(1);
}

void Clock::log(const Game& game) {
  const int ply = game.ply() - 1;
  after_ply[ply] = static_cast<std::uint32_t>(left[game.mover(ply)].count());
}

void Clock::rewind(const Game& earlier, const TimeControl& control) {
  for (const Color color : both_colors) {
    const auto ply = earlier.last_ply_of(color);
    left[color] = ply && !control.is_per_move() ? Millis(after_ply[*ply]) : control.initial;
  }
  std::fill(after_ply.begin() + earlier.ply(), after_ply.end(), 0);
}

LagQuota::LagQuota(const TimeControl& control) {
  // Over a whole game, refunds come to a tenth of the clock at most, unless that is under 100 ms a move.
  const Millis whole_game = control.is_per_move() ? moves_a_side * control.initial
                                                  : control.initial + moves_a_side * control.gain();
  gain_ = std::clamp(whole_game / (10 * moves_a_side), Millis(100), most_a_move);
  balance_ = moves_saved * gain_;
}

}  // namespace othello::game
