#include "server/model/notification/notice.hpp"

#include <algorithm>

namespace othello::notification {
namespace {

/// With a live clock, a notification is worth nothing once the flag has fallen.
game::Millis worth_for(const game::GameRecord& record, Color color) {
  if (!record.terms.clock || record.terms.is_slow() || record.has_ended()) return shelf_life;
  return std::max<game::Millis>(record.clock.left[color] + record.grace.value_or(game::Millis{}),
                                std::chrono::minutes(1));
}

/// What the change means for one player who has not seen it.
std::vector<Kind> news_for(protocol::PlayerId player, const game::GameRecord* before,
                           const game::GameRecord& after) {
  if (before != nullptr && before->version == after.version) {
    if (after.slow_turn.reminder == before->slow_turn.reminder || !after.waits_for(player)) return {};
    return {after.slow_turn.reminder == game::Reminder::day_left ? Kind::day_left : Kind::hour_left};
  }
  const bool starts =
      after.status == protocol::Status::playing && (before == nullptr || before->status != after.status);
  std::vector<Kind> kinds;
  // The computer answers at once, so whoever has left its game knows that it is their move.
  if (after.waits_for(player) && !after.computer()) kinds.push_back(Kind::move);
  if (starts && !after.computer()) kinds.push_back(Kind::start);
  if (after.has_ended() && (!after.computer() || after.terms.is_slow())) kinds.push_back(Kind::end);
  return kinds;
}

}  // namespace

std::vector<Notice> notices_of(const game::GameRecord* before, const game::GameRecord& after,
                               ByColor<bool> aware, SiteTime now) {
  std::vector<Notice> notices;
  for (const Color color : both_colors) {
    const auto player = after.players[color];
    if (aware[color] || !player || game::is_computer(player)) continue;
    for (const Kind kind : news_for(*player, before, after))
      notices.push_back(
          {*player, kind, {Subject::Sort::game, after.code.value()}, now + worth_for(after, color)});
  }
  return notices;
}

}  // namespace othello::notification
