#include "server/model/game/slow.hpp"

#include <algorithm>

#include "server/model/game/steps.hpp"

namespace othello::game {
namespace {

using namespace std::chrono_literals;

Millis time_for_a_move(const GameRecord& record) {
  return record.terms.clock.value_or(TimeControl{}).initial;
}

/// The time left at which the next thing happens: a reminder, or else the flag.
Millis next_mark(const GameRecord& record) {
  const Reminder last = record.slow_turn.reminder;
  if (last < Reminder::day_left && time_for_a_move(record) > 24h) return 24h;
  if (last < Reminder::hour_left && time_for_a_move(record) > 1h) return 1h;
  return {};
}

std::optional<Change> play_answer(const Room& room, Square answer, Moment now) {
  const GameRecord& record = room.record();
  const PlayerId mover = record.players[record.game.turn()].value_or(PlayerId());
  Decision change = decide(room, protocol::Move{{record.code}, answer}, {mover, now});
  if (!change) return std::nullopt;
  // A move declines a draw, but its player has not seen this offer.
  if (auto& next = change->record; next && !next->has_ended())
    next->offers.standing[protocol::OfferKind::draw] = record.offers.standing[protocol::OfferKind::draw];
  return *change;
}

}  // namespace

Millis time_left(const GameRecord& record, const Vacations& vacations, SiteTime now) {
  const SiteTime began = record.slow_turn.began;
  const Millis used = now - began - vacation_between(vacations, began, now);
  return std::clamp(time_for_a_move(record) - used, Millis{}, time_for_a_move(record));
}

SiteTime deadline(const GameRecord& record, const Vacations& vacations, SiteTime now) {
  return end_of_vacation(vacations, now).value_or(now) + time_left(record, vacations, now);
}

protocol::ClockReading slow_reading(const GameRecord& record, const Vacations& vacations, Moment now) {
  const Color mover = record.game.turn();
  protocol::ClockReading reading{record.clock.left, mover,
                                 now.date_of(deadline(record, vacations, now.site))};
  reading.left[mover] = time_left(record, vacations, now.site);
  if (end_of_vacation(vacations, now.site)) reading.running.reset();
  return reading;
}

SiteTime due_time(const GameRecord& record) {
  const SlowTurn& turn = record.slow_turn;
  if (record.status == Status::waiting) return turn.began + slow_wait;
  // A crash may have lost the conditional answer, or the search for the computer's move.
  if (record.conditional_answer()) return turn.began;
  if (record.awaits_computer()) return std::max(turn.began + 10s, turn.put_off_until);
  return std::max(turn.began + time_for_a_move(record) - next_mark(record), turn.put_off_until);
}

std::optional<Change> attend(const Room& room, Moment now) {
  const GameRecord& record = room.record();
  if (!record.is_slow_and_playing()) return std::nullopt;
  if (const auto answer = record.conditional_answer()) return play_answer(room, *answer, now);
  const Vacations& vacations = room.vacations(record.game.turn());
  const Millis left = time_left(record, vacations, now.site);
  if (now.site < due_time(record)) return std::nullopt;
  GameRecord next = record;
  ++next.revision;
  if (record.awaits_computer()) {
    // Or games that wait for a search would stay first in line, and keep others from their turn.
    next.slow_turn.put_off_until = now.site + 1min;
    return Change{.record = next};
  }
  if (left == Millis{}) return std::nullopt;
  if (left <= next_mark(record))
    next.slow_turn.reminder = left <= 1h ? Reminder::hour_left : Reminder::day_left;
  // A vacation can end at any time, so this does not count on it, beyond a rest between two looks.
  const Millis rest =
      std::min<Millis>(end_of_vacation(vacations, now.site).value_or(now.site) - now.site, 10min);
  next.slow_turn.put_off_until = now.site + std::max(left - next_mark(next), rest);
  return Change{.record = next};
}

}  // namespace othello::game
