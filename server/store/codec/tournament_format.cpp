#include "server/store/codec/tournament_format.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace othello::store {

namespace {

using protocol::Status;
using protocol::System;
using tournament::Round;

constexpr std::uint64_t tournament_format = 2;
constexpr std::size_t count_limit = 65'536;

// A value's place in its list is its number on disk: add at the end only.
constexpr std::array stages{Status::waiting, Status::playing, Status::finished, Status::aborted};
constexpr std::array systems{System::swiss, System::round_robin, System::double_round_robin};
constexpr std::array colors{Color::black, Color::white};

/// Format 1 lacks what comes last in a heading, and in each board.
std::pair<Input, std::uint64_t> opened(std::string_view bytes) {
  Input in = checked(bytes);
  const std::uint64_t number = in.number();
  if (number < 1 || number > tournament_format)
    throw Damaged("a tournament's record is in an unknown format");
  return {in, number};
}

void write_entrants(Output& out, const std::vector<tournament::Entrant>& entrants) {
  out.number(entrants.size());
  for (const auto& [id, name, rating, has_withdrawn] : entrants) {
    out.number(id.value());
    out.text(name);
    out.number(rating);
    out.flag(has_withdrawn);
  }
}

std::vector<tournament::Entrant> read_entrants(Input& in) {
  std::vector<tournament::Entrant> entrants(in.below(protocol::most_entrants + 1));
  for (tournament::Entrant& entrant : entrants)
    entrant = {game::PlayerId(in.number()), in.text(), in.below(count_limit), in.flag()};
  return entrants;
}

void write_score(Output& out, ByColor<int> score) {
  out.number(score.black);
  out.number(score.white);
}

ByColor<int> read_score(Input& in) {
  return {in.below(Square::count + 1), in.below(Square::count + 1)};
}

void write_settings(Output& out, const protocol::TournamentSettings& settings) {
  const protocol::Terms& terms = settings.terms;
  out.choice(systems, settings.system);
  out.number(settings.rounds);
  out.choice(colors, terms.first);
  for (const bool flag : {terms.is_balanced, terms.is_rated, settings.is_public, settings.has_chat,
                          settings.takes_bots, settings.is_over_the_board, terms.clock.has_value()})
    out.flag(flag);
  if (terms.clock) {
    out.time(terms.clock->initial);
    out.time(terms.clock->increment.value_or(game::Millis{}));
  }
  out.time(settings.grace);
  out.time(settings.rest);
  out.number(settings.brightwell);
}

protocol::TournamentSettings read_settings(Input& in) {
  protocol::TournamentSettings settings{in.choice(systems), in.below(count_limit), {in.choice(colors)}};
  protocol::Terms& terms = settings.terms;
  for (bool* flag : {&terms.is_balanced, &terms.is_rated, &settings.is_public, &settings.has_chat,
                     &settings.takes_bots, &settings.is_over_the_board})
    *flag = in.flag();
  if (in.flag()) terms.clock = protocol::TimeControl{in.time(), in.time()};
  settings.grace = in.time();
  settings.rest = in.time();
  settings.brightwell = in.below(count_limit);
  return settings;
}

}  // namespace

std::string write_heading(const tournament::Tournament& tournament) {
  std::string bytes;
  append_checked(bytes, [&](Output& out) {
    out.number(tournament_format);
    out.number(tournament.code.value());
    out.number(tournament.revision);
    out.text(tournament.name);
    out.number(tournament.director.value());
    write_settings(out, tournament.settings);
    out.choice(stages, tournament.status);
    out.flag(tournament.is_paused);
    out.flag(tournament.takes_entries);
    out.time(tournament.created_at.time_since_epoch());
    out.number(tournament.rounds.size());
    write_entrants(out, tournament.entrants);
    out.number(tournament.pending_rulings.size());
    for (const auto& [game, score] : tournament.pending_rulings) {
      out.number(game.value());
      write_score(out, score);
    }
    write_entrants(out, tournament.invited);
    out.number(tournament.second_cycle_shift);
  });
  return bytes;
}

tournament::Heading read_heading(std::string_view bytes) {
  auto [in, stored_format] = opened(bytes);
  tournament::Heading heading{
      {protocol::TournamentCode(in.number()), in.count(), in.text(), game::PlayerId(in.number()),
       read_settings(in), in.choice(stages), in.flag(), in.flag(), game::WallTime(in.time())},
      in.below(count_limit)};
  heading.tournament.entrants = read_entrants(in);
  for (int left = in.below(count_limit); left > 0; --left)
    heading.tournament.pending_rulings.push_back({game::GameCode(in.number()), read_score(in)});
  if (stored_format == 1) return heading;
  heading.tournament.invited = read_entrants(in);
  heading.tournament.second_cycle_shift = in.below(count_limit);
  return heading;
}

std::string write_round(const Round& round) {
  std::string bytes;
  append_checked(bytes, [&](Output& out) {
    out.number(tournament_format);
    out.number(round.boards.size());
    for (const auto& [players, game, score, is_forfeit] : round.boards) {
      out.number(players.black);
      out.number(players.white);
      out.flag(game.has_value());
      if (game) out.number(game->value());
      out.flag(score.has_value());
      if (score) write_score(out, *score);
      out.flag(is_forfeit);
    }
    out.number(round.byes.size());
    for (const int seed : round.byes) out.number(seed);
  });
  return bytes;
}

Round read_round(std::string_view bytes, std::size_t entrants) {
  auto [in, stored_format] = opened(bytes);
  Round round;
  round.boards.resize(in.below(entrants + 1));
  for (auto& [players, game, score, is_forfeit] : round.boards) {
    players = {in.below(entrants), in.below(entrants)};
    if (in.flag()) game = game::GameCode(in.number());
    if (in.flag()) score = read_score(in);
    is_forfeit = stored_format > 1 && in.flag();
  }
  for (int left = in.below(entrants + 1); left > 0; --left) round.byes.push_back(in.below(entrants));
  return round;
}

}  // namespace othello::store
