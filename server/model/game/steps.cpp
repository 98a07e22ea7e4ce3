#include "server/model/game/steps.hpp"

#include "server/model/game/slow.hpp"

namespace othello::game {

Objection unless_seated(const Room& room, PlayerId player) {
  if (room.record().seat_of(player)) return std::nullopt;
  return why::no_seat();
}

Objection unless_playing(const Room& room, PlayerId player) {
  if (auto refusal = unless_seated(room, player)) return refusal;
  if (room.record().status == Status::waiting) {
    return why::game_not_started();
  }
  if (room.record().has_ended()) return why::game_over();
  return std::nullopt;
}

Color seat(const Room& room, PlayerId player) {
  return room.record().players.black == player ? Color::black : Color::white;
}

Millis time_used(const Room& room, Moment now) {
  const GameRecord& record = room.record();
  if (!record.is_slow_and_playing()) return room.turn_time(now.instant);
  const Color mover = record.game.turn();
  return record.clock.left[mover] - time_left(record, room.vacations(mover), now.site);
}

GameRecord next_record(const Room& room, Moment now) {
  GameRecord next = room.record();
  ++next.revision;
  ++next.version;
  next.updated_at = now.wall;
  if (next.terms.is_slow()) next.slow_turn = {now.site};
  return next;
}

Change with_offers(const Room& room, const Offers& offers) {
  GameRecord next = room.record();
  ++next.revision;
  next.offers = offers;
  return {.record = next};
}

void start(GameRecord& record, const Context& context) {
  record.status = Status::playing;
  if (!record.terms.is_balanced) return;
  record.game = context.opening->with_first(record.game.start().turn);
  record.opening_plies = static_cast<std::uint8_t>(record.game.ply());
  if (const auto& clock = record.terms.clock)
    std::fill_n(record.clock.after_ply.begin(), record.opening_plies,
                static_cast<std::uint32_t>(clock->initial.count()));
}

Change end_game(const Room& room, const std::optional<Result>& result, Moment now) {
  GameRecord next = next_record(room, now);
  next.status = result ? Status::finished : Status::aborted;
  next.result = result;
  next.offers = {};
  next.conditional = {};
  if (next.terms.clock) next.clock.charge(next.game.turn(), time_used(room, now));
  return {.record = next};
}

}  // namespace othello::game
