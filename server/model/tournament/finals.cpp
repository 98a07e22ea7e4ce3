#include "server/model/tournament/finals.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <map>
#include <utility>

#include "server/model/tournament/standings.hpp"

namespace othello::tournament {
namespace {

const Board& board_of(const Tournament& tournament, const protocol::MatchNews::Game& game) {
  return tournament.rounds[game.round - 1].boards[game.board - 1];
}

/// Two players meet in one match at most, so all their boards are its games.
std::vector<protocol::MatchNews::Game> games_between(const Tournament& tournament, Seed higher, Seed lower) {
  std::vector<protocol::MatchNews::Game> games;
  for (int round = tournament.settings.rounds; round < std::ssize(tournament.rounds); ++round) {
    const std::vector<Board>& boards = tournament.rounds[round].boards;
    for (int index = 0; index < std::ssize(boards); ++index) {
      const Board& board = boards[index];
      const auto color = board.seat_of(higher);
      if (!color || !board.seat_of(lower)) continue;
      games.push_back({round + 1, index + 1});
      if (!board.score || board.was_cut_short) continue;
      games.back().higher = (*board.score)[*color];
      games.back().lower = (*board.score)[opponent(*color)];
    }
  }
  return games;
}

/// How far the higher seed is ahead.
struct Lead {
  int played = 0;
  int games = 0;
  int discs = 0;
};

Lead lead_in(const std::vector<protocol::MatchNews::Game>& games) {
  Lead lead;
  for (const auto& game : games) {
    if (!game.higher || !game.lower) continue;
    const int margin = *game.higher - *game.lower;
    lead = {lead.played + 1, lead.games + std::clamp(margin, -1, 1), lead.discs + margin};
  }
  return lead;
}

std::optional<Seed> winner_of(const Tournament& tournament, const Match& match) {
  const Lead lead = lead_in(match.games);
  // A rating file has all the games that a match had, whatever its rules were.
  const int left = tournament.is_imported ? 0 : std::max(match.best_of - lead.played, 0);
  if (std::abs(lead.games) > left) return lead.games > 0 ? match.higher : match.lower;
  if (left > 0 || lead.played == 0) return std::nullopt;
  if (const Board& board = board_of(tournament, match.games.front()); board.draw_goes_to)
    return board.players[*board.draw_goes_to];
  return lead.discs >= 0 ? match.higher : match.lower;
}

/// The game of the match that follows `match.games`.
Board next_board(const Tournament& tournament, const Match& match, Seed higher, Seed lower) {
  if (match.games.size() == 1) {
    const ByColor<Seed>& first = board_of(tournament, match.games.front()).players;
    return {{first.white, first.black}};
  }
  const bool is_single = match.best_of == 1;
  const bool lower_chooses =
      is_single ? tournament.entrants[higher].choice.takes_the_draw() : lead_in(match.games).discs < 0;
  const auto [chooser, other] = lower_chooses ? std::pair(lower, higher) : std::pair(higher, lower);
  const Color chosen = tournament.entrants[chooser].choice.color.value_or(tournament.settings.terms.first);
  Board board;
  board.players[chosen] = chooser;
  board.players[opponent(chosen)] = other;
  if (is_single) board.draw_goes_to = opponent(chosen);
  return board;
}

void score_walkover(const Tournament& tournament, Board& board) {
  const auto discs_of = [&](Color color) {
    return tournament.entrants[board.players[color]].has_withdrawn ? 0 : Square::count;
  };
  const ByColor<int> score{discs_of(Color::black), discs_of(Color::white)};
  if (score.black > 0 && score.white > 0) return;
  board.score = score;
  board.is_forfeit = score.black != score.white;
}

int size_of(const Tournament& tournament, const std::vector<Seed>& qualifiers) {
  return std::min(tournament.options().finalists(), static_cast<int>(std::bit_floor(qualifiers.size())));
}

}  // namespace

std::vector<Seed> qualifiers_of(const Tournament& tournament) {
  if (tournament.is_in_finals()) return tournament.finalists;
  const auto [size, best_of, has_third_place] = finals_format(tournament);
  if (size == 0 || std::ssize(tournament.rounds) < tournament.settings.rounds ||
      !tournament.has_all_results())
    return {};
  std::vector<Seed> qualifiers;
  for (const Total& total : standings_before_finals(tournament)) {
    if (tournament.entrants[total.seed].plays_in(tournament.next_round())) qualifiers.push_back(total.seed);
  }
  const std::size_t wanted = std::max(size, has_third_place ? 4 : 0);
  qualifiers.resize(std::min(wanted, std::bit_floor(qualifiers.size())));
  return qualifiers;
}

std::vector<Match> bracket_of(const Tournament& tournament) {
  const std::vector<Seed> qualifiers = qualifiers_of(tournament);
  const int size = size_of(tournament, qualifiers);
  std::vector<Match> bracket;
  if (size < 2) return bracket;
  const auto place_of = [&](std::optional<Seed> seed) { return std::ranges::find(qualifiers, seed); };
  const auto add = [&](int stage, bool is_for_third, std::optional<Seed> one, std::optional<Seed> other) {
    if (place_of(other) < place_of(one)) std::swap(one, other);
    Match& match = bracket.emplace_back(
        Match{stage, is_for_third, is_for_third ? 1 : tournament.options().best_of.value_or(1), one, other});
    if (!one || !other) return;
    match.games = games_between(tournament, *one, *other);
    match.winner = winner_of(tournament, match);
  };

  // In this order, the first two can meet only in the final.
  constexpr std::array higher_places{0, 3, 1, 2};
  for (const int place : higher_places) {
    if (place < size / 2) add(size, false, qualifiers[place], qualifiers[size - 1 - place]);
  }
  std::size_t next = 0;
  for (int stage = size / 2; stage >= 2; stage /= 2) {
    for (int count = 0; count < stage / 2; ++count, next += 2)
      add(stage, false, bracket[next].winner, bracket[next + 1].winner);
  }
  if (!tournament.options().third_place.value_or(false) || qualifiers.size() < 4) return bracket;
  if (size == 2) {
    add(2, true, qualifiers[2], qualifiers[3]);
  } else {
    add(2, true, bracket[next - 2].loser(), bracket[next - 1].loser());
  }
  return bracket;
}

bool fits_its_bracket(const Tournament& tournament) {
  if (!tournament.is_in_finals()) return true;
  std::ptrdiff_t unplaced = 0;
  for (const Round& round : std::span(tournament.rounds).subspan(tournament.settings.rounds))
    unplaced += std::ssize(round.boards);
  for (const Match& match : bracket_of(tournament)) unplaced -= std::ssize(match.games);
  return unplaced == 0;
}

Round pair_finals(const Tournament& tournament) {
  Round round;
  std::optional<int> stage;
  for (const Match& match : bracket_of(tournament)) {
    if (match.winner || !match.higher || !match.lower || match.stage != stage.value_or(match.stage)) continue;
    stage = match.stage;
    score_walkover(tournament,
                   round.boards.emplace_back(next_board(tournament, match, *match.higher, *match.lower)));
  }
  return round;
}

bool is_walkover(const Tournament& tournament, const Board& board) {
  const auto has_left = [&](Color color) {
    return board.was_missed_by(color) && tournament.entrants[board.players[color]].has_withdrawn;
  };
  return tournament.is_in_finals() && !board.game && std::ranges::any_of(both_colors, has_left);
}

void apply_choices(Tournament& tournament) {
  if (!tournament.is_in_finals()) return;
  for (Match match : bracket_of(tournament)) {
    if (!match.higher || !match.lower || match.games.empty() ||
        match.games.back().round != std::ssize(tournament.rounds))
      continue;
    Board& board = tournament.rounds.back().boards[match.games.back().board - 1];
    if (board.game || board.score || !board.moves.empty() || board.reports.black || board.reports.white ||
        board.agreed)
      continue;
    match.games.pop_back();
    const Board before = std::exchange(board, next_board(tournament, match, *match.higher, *match.lower));
    board.is_rated = before.is_rated;
  }
}

std::vector<Seed> finals_ranking(const Tournament& tournament) {
  if (!tournament.is_in_finals()) return {};
  // A place in the bracket outweighs any wins, and a win there outweighs that for third place.
  std::map<Seed, std::pair<bool, int>> progress;
  for (const Match& match : bracket_of(tournament)) {
    for (const auto& side : {match.higher, match.lower}) {
      if (side) progress[*side].first |= !match.is_for_third;
    }
    if (match.winner) progress[*match.winner].second += match.is_for_third ? 1 : 2;
  }
  std::multimap<std::pair<bool, int>, Seed, std::greater<>> ranked;
  for (const Seed seed : tournament.finalists) ranked.emplace(progress[seed], seed);
  std::vector<Seed> seeds;
  seeds.reserve(ranked.size());
  for (const auto& [merit, seed] : ranked) seeds.push_back(seed);
  return seeds;
}

}  // namespace othello::tournament
