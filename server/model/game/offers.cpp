// What needs both players' consent: a draw, a takeback, a rematch.

#include "server/model/game/decide.hpp"
#include "server/model/game/steps.hpp"

namespace othello::game {
namespace {

using protocol::OfferKind;

Objection unless_open_to(const Room& room, OfferKind kind, const Context& context) {
  const PlayerId player = context.player;
  if (room.record().tournament && kind != OfferKind::draw) return why::offer_in_tournament(word(kind));
  if (kind != OfferKind::rematch) return unless_playing(room, player);
  if (auto refusal = unless_seated(room, player)) return refusal;
  const GameRecord& record = room.record();
  if (!record.has_ended()) return why::rematch_too_soon();
  if (!record.players.black || !record.players.white) {
    return why::rematch_without_opponent();
  }
  if (record.rematch) {
    return why::rematch_exists(record.rematch->text());
  }
  if (context.has_opponent_left) return why::opponent_has_left();
  return std::nullopt;
}

Change take_back(const Room& room, Color asker, Moment now) {
  GameRecord next = next_record(room, now);
  next.game = next.game.at_ply(next.game.last_ply_of(asker).value_or(0));
  if (next.terms.clock) next.clock.rewind(next.game, *next.terms.clock);
  next.keeps_ticking = room.record().is_ticking() && !next.both_have_moved();
  next.offers.standing = {};
  next.conditional = {};
  if (room.offers().standing[OfferKind::takeback]) --next.offers.count(asker, OfferKind::takeback);
  return {.record = next};
}

Change start_rematch(const Room& room, const Context& context) {
  GameRecord last = room.record();
  ++last.revision;
  last.rematch = context.new_code;
  last.offers = {};

  GameRecord rematch = new_record(last.terms, context);
  rematch.terms.is_rated &= !context.is_own_opponent;
  rematch.is_public = last.is_public;
  rematch.is_set_up = last.is_set_up;
  rematch.players = {.black = last.players.white, .white = last.players.black};
  rematch.game = Game(last.game.start());
  start(rematch, context);
  return {.record = last, .rematch = rematch};
}

Change grant(const Room& room, OfferKind kind, Color asker, const Context& context) {
  if (kind == OfferKind::rematch) return start_rematch(room, context);
  if (kind == OfferKind::takeback) return take_back(room, asker, context.arrival);
  return end_game(room, Result::declared(std::nullopt, Reason::agreement), context.arrival);
}

}  // namespace

Decision decide(const Room& room, const protocol::Offer& request, const Context& context) {
  const OfferKind kind = request.kind;
  if (auto refusal = unless_open_to(room, kind, context)) return *refusal;
  const Color color = seat(room, context.player);
  Offers offers = room.offers();

  if (offers.standing[kind] == color) return Change{};
  if (offers.standing[kind]) {
    // Two players who each want their own move back have not agreed on anything.
    if (kind != OfferKind::takeback) return grant(room, kind, opponent(color), context);
    return why::takeback_asked_first();
  }
  if (kind == OfferKind::takeback && room.record().terms.is_rated) return why::takeback_in_rated_game();
  if (kind == OfferKind::takeback && !room.record().has_moved(color)) {
    return why::nothing_to_take_back();
  }
  if (room.record().computer()) {
    if (kind == OfferKind::draw) return why::computer_plays_on();
    return grant(room, kind, color, context);
  }
  if (offers.count(color, kind) >= room.policy().offers) {
    return why::too_many_offers(word(kind), room.policy().offers);
  }
  offers.standing[kind] = color;
  ++offers.count(color, kind);
  return with_offers(room, offers);
}

Decision decide(const Room& room, const protocol::Accept& request, const Context& context) {
  if (auto refusal = unless_open_to(room, request.kind, context)) return *refusal;
  if (room.offers().standing[request.kind] != opponent(seat(room, context.player))) {
    return why::nothing_to_accept(word(request.kind));
  }
  return grant(room, request.kind, opponent(seat(room, context.player)), context);
}

Decision decide(const Room& room, const protocol::Decline& request, const Context& context) {
  if (auto refusal = unless_open_to(room, request.kind, {context.player})) return *refusal;
  Offers offers = room.offers();
  if (!offers.standing[request.kind]) {
    return why::nothing_to_decline(word(request.kind));
  }
  offers.standing[request.kind].reset();
  return with_offers(room, offers);
}

std::optional<Change> leave(const Room& room, PlayerId player) {
  const auto color = room.record().seat_of(player);
  Offers offers = room.offers();
  if (!color || room.is_present(*color) || offers.standing[OfferKind::rematch] != color) return std::nullopt;
  offers.standing[OfferKind::rematch].reset();
  return with_offers(room, offers);
}

}  // namespace othello::game
