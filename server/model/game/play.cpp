// Starting a game, moving, and the endings that need nobody's consent.

#include "server/model/game/decide.hpp"
#include "server/model/game/slow.hpp"
#include "server/model/game/steps.hpp"

namespace othello::game {
namespace {

using protocol::OfferKind;

Refusal illegal(const Game& game, Square square) {
  return game.board().at(square) ? why::square_taken(square.text()) : why::flips_nothing(square.text());
}

/// In a tournament the opponent wins, unless they did not come either. To a slow game, nobody has to come
/// before their turn.
std::optional<Result> for_want_of_a_move(const Room& room) {
  const GameRecord& record = room.record();
  const Color other = opponent(record.game.turn());
  if (!record.tournament || !(record.has_moved(other) || room.has_come(other) || record.terms.is_slow()))
    return std::nullopt;
  return Result::declared(other, Reason::forfeit);
}

std::optional<Change> slow_flag_fall(const Room& room, Moment now) {
  const GameRecord& record = room.record();
  if (record.status == Status::waiting && now.site >= due_time(record))
    return end_game(room, std::nullopt, now);
  const Color mover = record.game.turn();
  if (record.status != Status::playing || is_servers_turn(record) ||
      time_left(record, room.vacations(mover), now.site) > Millis{})
    return std::nullopt;
  Change change = end_game(room,
                           record.both_have_moved() ? Result::declared(opponent(mover), Reason::timeout)
                                                    : for_want_of_a_move(room),
                           now);
  change.is_overdue = true;
  return change;
}

}  // namespace

GameRecord new_record(const protocol::Terms& terms, const Context& context) {
  GameRecord record{.code = context.new_code,
                    .terms = terms,
                    .game = Game(Position::standard(terms.first)),
                    .created_at = context.arrival.wall,
                    .updated_at = context.arrival.wall};
  if (terms.clock) record.clock.left = {terms.clock->initial, terms.clock->initial};
  if (terms.is_slow()) record.slow_turn = {context.arrival.site};
  return record;
}

GameRecord create(const protocol::Create& request, Color color, Color default_first, const Context& context) {
  GameRecord record =
      new_record(request.wanted.terms(request.position ? request.position->turn : default_first), context);
  record.is_public = request.is_public.value_or(false);
  record.is_set_up = request.position.has_value();
  if (request.position) record.game = Game(*request.position);
  record.players[color] = context.player;
  if (request.computer) {
    record.players[opponent(color)] = computer_at(*request.computer);
    start(record, context);
  }
  return record;
}

GameRecord pair(const protocol::Terms& terms, const ByColor<PlayerId>& players, const Context& context) {
  GameRecord record = new_record(terms, context);
  record.players = {players.black, players.white};
  start(record, context);
  return record;
}

Decision decide(const Room& room, const protocol::Join& /*request*/, const Context& context) {
  const GameRecord& record = room.record();
  if (record.seat_of(context.player)) return Change{};
  if (record.players.black && record.players.white) {
    return why::game_full();
  }
  if (record.has_ended()) return why::aborted_unjoined();
  if (record.terms.is_rated && !context.is_member) return why::game_is_rated();
  if (record.terms.is_rated && context.is_own_opponent) return why::rated_against_oneself();

  GameRecord next = next_record(room, context.arrival);
  next.players[record.players.black ? Color::white : Color::black] = context.player;
  start(next, context);
  return Change{.record = next};
}

Decision decide(const Room& room, const protocol::Move& request, const Context& context) {
  if (auto refusal = unless_playing(room, context.player)) return *refusal;
  const GameRecord& record = room.record();
  const Color mover = seat(room, context.player);
  if (request.version && *request.version != record.version) {
    return why::stale_move(*request.version, record.version);
  }
  if (mover != record.game.turn()) {
    return mover == Color::white ? why::blacks_turn() : why::whites_turn();
  }

  GameRecord next = next_record(room, context.arrival);
  if (!next.game.play(request.square)) return illegal(record.game, request.square);

  const Millis spent = room.turn_time(context.arrival.instant);
  const Millis refund = std::min(room.lag_allowance(), spent);
  if (const auto& control = record.terms.clock) {
    next.clock.charge(mover, spent - refund);
    if (record.is_ticking()) next.clock.left[mover] += control->gain();
    if (control->is_per_move()) next.clock.left[mover] = control->initial;
    next.clock.log(next.game);
  }
  if (record.terms.is_slow()) follow_lines(next.conditional, request.square);
  if (next.grace && next.both_have_moved()) next.grace.reset();

  Offers& offers = next.offers;
  offers.standing[OfferKind::takeback].reset();
  if (offers.standing[OfferKind::draw] != mover) offers.standing[OfferKind::draw].reset();
  if (next.game.is_over()) {
    next.status = Status::finished;
    next.result = next.game.result();
    offers = {};
  }
  return Change{.record = next, .lag_refund = refund};
}

Decision decide(const Room& room, const protocol::Resign& /*request*/, const Context& context) {
  if (auto refusal = unless_playing(room, context.player)) return *refusal;
  return end_game(room, Result::declared(opponent(seat(room, context.player)), Reason::resignation),
                  context.arrival);
}

Decision decide(const Room& room, const protocol::Abort& /*request*/, const Context& context) {
  auto refusal = unless_playing(room, context.player);
  if (refusal && refusal->code != ErrorCode::game_not_started) return *refusal;
  if (room.record().tournament) return why::abort_in_tournament();
  if (room.record().both_have_moved()) {
    return why::abort_too_late();
  }
  Change change = end_game(room, std::nullopt, context.arrival);
  if (change.record) change.record->aborted_by = seat(room, context.player);
  return change;
}

Decision decide(const Room& room, const protocol::Claim& /*request*/, const Context& context) {
  if (auto refusal = unless_playing(room, context.player)) return *refusal;
  if (room.record().terms.is_slow()) return why::claim_in_slow_game();
  if (!room.record().is_ticking()) {
    return why::claim_needs_clock();
  }
  if (const auto& clock = room.record().terms.clock; clock && is_long(*clock))
    return why::claim_in_long_game();
  const Color claimant = seat(room, context.player);
  if (room.claimant() != claimant) {
    return why::claim_while_present();
  }
  if (const Millis wait = room.time_to_claim(context.arrival.instant); wait > Millis{}) {
    return why::claim_too_soon(std::chrono::ceil<std::chrono::seconds>(wait).count());
  }
  return end_game(room, Result::declared(claimant, Reason::abandonment), context.arrival);
}

std::optional<Change> desert(const Room& room, PlayerId player, Moment now) {
  const GameRecord& record = room.record();
  const auto color = record.seat_of(player);
  if (!color || record.has_ended()) return std::nullopt;
  if (record.both_have_moved())
    return end_game(room, Result::declared(opponent(*color), Reason::abandonment), now);
  if (record.tournament) return end_game(room, Result::declared(opponent(*color), Reason::forfeit), now);
  return end_game(room, std::nullopt, now);
}

std::optional<Change> hand_over(const Room& room, PlayerId guest, PlayerId heir) {
  GameRecord next = room.record();
  const auto color = next.seat_of(guest);
  if (!color || next.seat_of(heir)) return std::nullopt;
  ++next.revision;
  next.players[*color] = heir;
  return Change{.record = next};
}

std::optional<Change> adjudicate(const Room& room, const std::optional<Result>& result, Moment now) {
  return room.record().has_ended() ? std::nullopt : std::optional(end_game(room, result, now));
}

std::optional<Change> flag_fall(const Room& room, Moment now) {
  if (room.record().terms.is_slow()) return slow_flag_fall(room, now);
  if (room.grace_left(now.instant) == Millis{}) return end_game(room, for_want_of_a_move(room), now);
  if (!room.has_flag_fallen(now.instant)) return std::nullopt;
  return end_game(room, Result::declared(opponent(room.record().game.turn()), Reason::timeout), now);
}

std::optional<Change> expiry(const Room& room, WallTime certain, Moment now) {
  const GameRecord& record = room.record();
  if (record.has_ended() || record.has_deadline() || record.terms.is_slow()) return std::nullopt;
  for (const Color color : both_colors) {
    if (room.is_present(color) && !is_computer(record.players[color])) return std::nullopt;
  }
  const auto patience = record.status == Status::waiting ? room.policy().unjoined : room.policy().deserted;
  if (certain - record.updated_at < patience) return std::nullopt;
  return end_game(room, std::nullopt, now);
}

}  // namespace othello::game
