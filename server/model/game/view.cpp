#include "server/model/game/view.hpp"

#include <tuple>

#include "engine/records/openings.hpp"
#include "server/model/game/namesakes.hpp"
#include "server/model/game/slow.hpp"

namespace othello::game {
namespace {

protocol::Settings settings_of(const GameRecord& record) {
  return {record.terms,         record.is_set_up ? std::optional(record.game.start()) : std::nullopt,
          record.is_public,     record.computer(),
          record.opening_plies, record.tournament,
          record.has_chat};
}

}  // namespace

std::optional<protocol::Pause> pause_in(const Room& room, SiteTime now) {
  const GameRecord& record = room.record();
  if (!record.is_slow_and_playing()) return room.pause();
  if (room.is_held()) return protocol::Pause::storage;
  if (end_of_vacation(room.vacations(record.game.turn()), now)) return protocol::Pause::vacation;
  return std::nullopt;
}

std::optional<Color> running_in(const Room& room, SiteTime now) {
  if (!room.record().is_slow_and_playing()) return room.running();
  return pause_in(room, now) ? std::nullopt : std::optional(room.record().game.turn());
}

protocol::State state_of(const Room& room, Moment now) {
  const GameRecord& record = room.record();
  const Game& game = record.game;
  protocol::State state{
      .game = record.code,
      .version = record.version,
      .status = record.status,
      .board = game.board(),
      .ply = game.ply(),
      .moves = game.transcript(),
      .last = game.last(),
      .discs = game.board().count(),
      .result = record.result,
  };
  if (!room.opening().empty()) state.opening = room.opening();
  if (record.status == Status::playing) {
    state.turn = game.turn();
    state.legal = game.legal_moves();
    state.passed = game.passed();
  }
  if (record.is_slow_and_playing()) {
    state.clock = slow_reading(record, room.vacations(game.turn()), now);
    if (room.is_held()) state.clock->running.reset();
  } else if (record.terms.clock) {
    ByColor<Millis> left = record.clock.left;
    left[game.turn()] -= std::min(room.turn_time(now.instant), left[game.turn()]);
    state.clock = {left, room.running()};
  }
  return state;
}

protocol::Room room_of(const Room& room, const ByColor<protocol::Player>& profiles, int spectators,
                       Moment now) {
  const GameRecord& record = room.record();
  protocol::Room view{
      .game = record.code,
      .settings = settings_of(record),
      .spectators = spectators,
      .offers = room.offers().standing,
      .paused = pause_in(room, now.site),
      .rematch = record.rematch,
      .aborted_by = record.aborted_by,
  };
  for (const Color color : both_colors) {
    if (!record.players[color]) continue;
    protocol::Seat& seat =
        view.players[color].emplace(protocol::Seat{profiles[color], room.is_present(color)});
    if (const auto end = end_of_vacation(room.vacations(color), now.site); end && !record.has_ended())
      seat.vacation_until = now.date_of(*end);
  }
  if (const auto claimant = room.claimant()) view.claim = {*claimant, room.time_to_claim(now.instant)};
  if (const auto left = room.grace_left(now.instant)) view.first_move = {record.game.turn(), *left};
  return view;
}

protocol::Room for_strangers(protocol::Room room) {
  room.settings.tournament.reset();
  room.settings.has_chat = false;
  room.spectators = 0;
  room.offers = {};
  room.rematch.reset();
  for (const Color color : both_colors) {
    if (auto& seat = room.players[color]) seat->connected = false;
  }
  return room;
}

protocol::Summary summary_of(const NamedRecord& stored, Moment now) {
  const GameRecord& record = stored.record;
  protocol::Summary summary{
      .game = record.code,
      .status = record.status,
      .settings = settings_of(record),
      .board = record.game.board(),
      .ply = record.game.ply(),
      .discs = record.game.board().count(),
      .result = record.result,
      .rating_changes = stored.rating_changes,
      .updated_at = record.updated_at.time_since_epoch(),
  };
  const ByColor<protocol::Player> players = told_apart(stored.profiles);
  for (const Color color : both_colors) {
    if (record.players[color]) summary.players[color] = players[color];
  }
  if (record.status == Status::playing) summary.turn = record.game.turn();
  if (record.offers.standing != protocol::StandingOffers{}) summary.offers = record.offers.standing;
  if (record.is_slow_and_playing())
    summary.clock = slow_reading(record, stored.vacations[record.game.turn()], now);
  return summary;
}

protocol::HistoryDocument history_of(const GameRecord& record) {
  Game replay(record.game.start());
  std::optional<std::string> opening;
  const auto moment = [&]() -> protocol::HistoryDocument::Moment {
    if (const auto name = records::opening_at(replay); !name.empty()) opening = name;
    return {replay.board(), replay.passed(), opening};
  };
  protocol::HistoryDocument history{.game = record.code, .start = moment()};
  for (const Square square : record.game.moves()) {
    std::ignore = replay.play(square);
    history.plies.push_back({replay.last().value_or(Placement{}), moment()});
  }
  return history;
}

}  // namespace othello::game
