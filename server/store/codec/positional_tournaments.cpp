// Formats 1 and 2: lists of numbers, in a fixed order. Format 2 has more at the end of a heading and of a
// board.
#include "server/store/codec/positional_tournaments.hpp"

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "server/store/codec/bytes.hpp"

namespace othello::store {
namespace {

constexpr std::size_t count_limit = 65'536;

std::pair<Input, std::uint64_t> opened(std::string_view bytes) {
  Input in = checked(bytes);
  const std::uint64_t number = in.number();
  if (number != 1 && number != 2) throw Damaged("a tournament's record is in an unknown format");
  return {in, number};
}

std::vector<tournament::Entrant> read_entrants(Input& in) {
  std::vector<tournament::Entrant> entrants(in.below(protocol::most_entrants + 1));
  for (tournament::Entrant& entrant : entrants)
    entrant = {game::PlayerId(in.number()), in.text(), in.below(count_limit), in.flag()};
  return entrants;
}

ByColor<int> read_score(Input& in) {
  return {in.below(Square::count + 1), in.below(Square::count + 1)};
}

protocol::TournamentSettings read_settings(Input& in) {
  using enum protocol::System;
  protocol::TournamentSettings settings{in.choice(std::array{swiss, round_robin, double_round_robin}),
                                        in.below(count_limit),
                                        {in.choice(std::array{Color::black, Color::white})}};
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

tournament::Round read_positional_round(std::string_view bytes, std::size_t entrants) {
  auto [in, stored_format] = opened(bytes);
  tournament::Round round;
  round.boards.resize(in.below(entrants + 1));
  for (tournament::Board& board : round.boards) {
    board.players = {in.below(entrants), in.below(entrants)};
    if (in.flag()) board.game = game::GameCode(in.number());
    if (in.flag()) board.score = read_score(in);
    board.is_forfeit = stored_format > 1 && in.flag();
  }
  for (int left = in.below(entrants + 1); left > 0; --left) round.byes.push_back(in.below(entrants));
  return round;
}

}  // namespace

tournament::Tournament read_positional_tournament(std::string_view heading,
                                                  std::span<const std::string> rounds) {
  using enum protocol::Status;
  auto [in, stored_format] = opened(heading);
  tournament::Tournament read{protocol::TournamentCode(in.number()),
                              in.count(),
                              in.text(),
                              game::PlayerId(in.number()),
                              read_settings(in),
                              in.choice(std::array{waiting, playing, finished, aborted}),
                              in.flag(),
                              in.flag(),
                              game::WallTime(in.time())};
  if (in.number() != rounds.size()) throw Damaged("a tournament lacks a round");
  read.entrants = read_entrants(in);
  for (int left = in.below(count_limit); left > 0; --left)
    read.pending_rulings.push_back({game::GameCode(in.number()), read_score(in)});
  if (stored_format > 1) {
    read.invited = read_entrants(in);
    read.second_cycle_shift = in.below(count_limit);
  }
  for (const std::string& round : rounds)
    read.rounds.push_back(read_positional_round(round, read.entrants.size()));
  return read;
}

}  // namespace othello::store
