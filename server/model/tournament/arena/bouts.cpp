#include <utility>

#include "server/model/tournament/arena/decide.hpp"

namespace othello::tournament::arena {
namespace {

void begin_leg(Bout& bout, const Context& context) {
  const Competitor& black = context.field[bout.players[Bout::color_in(bout.legs.size(), Color::black)]];
  const Competitor& white = context.field[bout.players[Bout::color_in(bout.legs.size(), Color::white)]];
  bout.legs.push_back({context.new_game({black.id, white.id}, black.person != white.person, bout.opening)});
}

/// Whoever does not come would keep one opponent after another waiting. Returns whether both came.
bool pause_absentees(const Tournament& tournament, const Bout& bout, const game::GameRecord& record,
                     Edit& field) {
  if (record.result && record.result->reason != Reason::forfeit) return true;
  for (const Color color : both_colors) {
    const Seat seat = bout.players[color];
    const bool came = record.result && record.result->winner == Bout::color_in(bout.legs.size() - 1, color);
    if (!came && field[seat].entry == Entry::active && !has_ended(tournament.status))
      field.change(seat).entry = Entry::paused;
  }
  return false;
}

/// A pause takes effect after the second game, unless its player has resigned the first to go.
bool plays_on(const Competitor& player, Color color, const game::GameRecord& first) {
  const bool has_resigned =
      first.result && first.result->reason == Reason::resignation && first.result->winner != color;
  return player.entry == Entry::active || (player.entry == Entry::paused && !has_resigned);
}

void count_bout(const Tournament& tournament, Bout& bout, Edit& field) {
  constexpr std::size_t shown = 12;
  const ByColor<int> points = arena_format(tournament).score(field, bout);
  bout.points = points;
  for (const Color color : both_colors) {
    Competitor& player = field.change(bout.players[color]);
    player.points += points[color];
    count_result(player.tally, bout.result_of(color));
    player.results += bout.result_of(color);
    player.sheet.push_back(points[color]);
    if (player.sheet.size() <= shown) continue;
    player.results.erase(0, 1);
    player.sheet.erase(player.sheet.begin());
  }
}

}  // namespace

void begin_bouts(const Tournament& tournament, const ArenaFormat::Pairs& pairs, const Context& context) {
  Edit& field = context.field;
  std::int64_t number = tournament.arena.bouts;
  for (const auto& [one, other] : pairs) {
    Bout bout{.number = ++number, .players = {one, other}, .opening = context.any_opening()};
    const std::int64_t lead = field[one].color_balance - field[other].color_balance;
    if (lead > 0 || (lead == 0 && number % 2 == 0)) std::swap(bout.players.black, bout.players.white);
    for (const Color color : both_colors) {
      Competitor& player = field.change(bout.players[color]);
      player.color_balance += color == Color::black ? 1 : -1;
      player.last_opponent = bout.players[opponent(color)];
      ++player.bouts_since_entry;
    }
    begin_leg(bout, context);
    field.put(bout);
  }
}

void take_end(const Tournament& tournament, const game::GameRecord& record, const Context& context) {
  Edit& field = context.field;
  Bout bout = field.before().bouts().at(record.code);
  const ByColor<int> score = record.result ? record.result->score : ByColor<int>{};
  bout.legs.back().score = score;
  if (record.result && record.result->reason == Reason::agreement)
    bout.legs.back().agreed_after = record.game.ply() - record.opening_plies;
  for (const Color color : both_colors)
    bout.discs[color] += score[Bout::color_in(bout.legs.size() - 1, color)];

  const bool both_came = pause_absentees(tournament, bout, record, field);
  bool counts = record.updated_at < tournament.finished_at.value_or(game::WallTime::max()) &&
                !tournament.has_run_out(record.updated_at) && bout.discs != ByColor<int>{};
  if (counts && both_came && tournament.settings.is_paired() && bout.legs.size() == 1) {
    const ByColor<bool> stays{plays_on(field[bout.players.black], Color::black, record),
                              plays_on(field[bout.players.white], Color::white, record)};
    counts = tournament.status == Status::playing && !tournament.has_run_out(context.now);
    if (counts && stays.black && stays.white) {
      begin_leg(bout, context);
      return field.put(bout);
    }
    for (const Color color : both_colors) bout.discs[color] += stays[color] ? Square::count : 0;
  }
  bout.is_over = true;
  if (counts) count_bout(tournament, bout, field);
  for (const Color color : both_colors) field.change(bout.players[color]).free_since = context.now;
  field.put(bout);
}

}  // namespace othello::tournament::arena
