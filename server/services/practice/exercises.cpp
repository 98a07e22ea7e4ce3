#include "server/services/practice/exercises.hpp"

#include <algorithm>

#include "server/model/practice/puzzles.hpp"
#include "server/services/practice/own_games.hpp"

namespace othello::services {
namespace {

/// The numbers of the moves that threw a win away, as near to the end as a puzzle is.
std::vector<int> mistakes_among(const std::vector<search::Turn>& turns, const Game& game) {
  std::vector<int> numbers;
  for (const search::Turn& turn : turns) {
    const int empties = Square::count - library::discs_on(game.start().board) - (turn.ply - 1);
    if (turn.changes_the_result() && turn.score > 0 && empties >= practice::fewest_empties &&
        empties <= practice::most_empties)
      numbers.push_back(turn.ply);
  }
  return numbers;
}

std::optional<protocol::RatingChange> rate_attempt(ports::Tables& tables, protocol::PlayerId player,
                                                   ports::Puzzle puzzle, bool is_solved,
                                                   ports::WallTime now) {
  accounts::Account account = tables.accounts->account_of({player});
  accounts::Strength& strength = account.as_member().puzzles;
  const int before = strength.rating.rounded();
  const auto after =
      accounts::after_game({strength, {puzzle.rating}}, is_solved ? Color::black : Color::white, now);
  strength = after.black;
  puzzle.rating = after.white.rating;
  tables.accounts->save_rating(account, accounts::Pool::puzzles);
  tables.puzzles->update(puzzle);
  return protocol::RatingChange{before, strength.rating.rounded()};
}

}  // namespace

std::optional<Exercise> exercise_for(const ports::Tables& tables, const Learner& player,
                                     const protocol::PuzzleId& id) {
  if (!id.game) {
    const auto puzzle = tables.puzzles->find(id.number);
    if (!puzzle) return std::nullopt;
    return Exercise{id, puzzle->line().position(),
                    puzzle->is_self_play ? std::nullopt : std::optional(puzzle->origin), puzzle};
  }
  const auto record = tables.games->find(*id.game);
  if (!record || !record->result) return std::nullopt;
  // A review may have been deleted since the first try.
  if (!tables.puzzles->attempt(player.id, id)) {
    const auto turns = judged_moves(tables, *record, player.id);
    if (!turns || player.screens(tables, player.id)(record->game) ||
        std::ranges::count(mistakes_among(*turns, record->game), id.number) == 0)
      return std::nullopt;
  }
  return Exercise{id, record->game.at_ply(id.number - 1).position(), library::FiledGame::of(*record)};
}

DuePuzzles DuePuzzles::of(const ports::Tables& tables, const Learner& member) {
  constexpr int recent_games = 20;
  constexpr int most_failed = 1000;
  DuePuzzles due_puzzles;
  const EngineGuard::Screen screen = member.screens(tables, member.id);
  for (const game::GameRecord& record : played_by(tables, member.id, recent_games)) {
    if (screen(record.game)) continue;
    const auto turns = judged_moves(tables, record, member.id);
    if (!turns) {
      due_puzzles.unjudged.push_back(record.game);
      continue;
    }
    for (const int number : mistakes_among(*turns, record.game)) {
      const protocol::PuzzleId id{record.code, number};
      if (!tables.puzzles->attempt(member.id, id)) due_puzzles.waiting.push_back({id, ports::WallTime()});
    }
  }
  std::ranges::copy(tables.puzzles->unsolved(member.id, most_failed),
                    std::back_inserter(due_puzzles.waiting));
  const accounts::Strength strength =
      tables.accounts->account_of({member.id}).member.value_or(accounts::Member()).puzzles;
  due_puzzles.record = {strength.rating.rounded(), strength.rating.is_provisional(), strength.tally.wins,
                        strength.tally.losses, static_cast<int>(due_puzzles.waiting.size())};
  return due_puzzles;
}

Outcome<protocol::PuzzleResult> note_attempt(ports::Tables& tables, const Learner& member,
                                             const protocol::FinishPuzzle& request, ports::WallTime now) try {
  if (!tables.accounts->account_of({member.id}).is_member()) return why::members_only();
  const auto exercise = exercise_for(tables, member, request.puzzle);
  if (!exercise) return why::no_such_puzzle();
  const std::optional<ports::Puzzle>& puzzle = exercise->puzzle;
  protocol::PuzzleResult result{request.puzzle,
                                practice::solves(protocol::game_of(request.moves, exercise->position),
                                                 puzzle ? std::optional(puzzle->solution) : std::nullopt)};
  const auto earlier = tables.puzzles->attempt(member.id, request.puzzle);
  if (!earlier && puzzle) result.change = rate_attempt(tables, member.id, *puzzle, result.is_solved, now);
  if (!earlier || earlier->due) {
    tables.puzzles->save(
        member.id, {request.puzzle,
                    result.is_solved ? std::nullopt : std::optional(now + practice::failed_puzzle_rests)});
  }
  return result;
} catch (const protocol::Refusal& illegal) {
  return illegal;
}

}  // namespace othello::services
