#include "server/services/practice/puzzle_maker.hpp"

#include <memory>
#include <utility>

#include "engine/search/puzzles.hpp"
#include "server/model/practice/puzzles.hpp"

namespace othello::services {
namespace {

std::vector<library::FiledGame> draw_games(const Tables& tables, std::uint64_t seed) {
  constexpr int from_each = 20;
  search::Dice dice(seed);
  std::vector<library::FiledGame> games;
  for (const auto source : {protocol::GameSource::library, protocol::GameSource::site}) {
    const int size = tables.library->size(source);
    for (int drawn = 0; drawn < std::min(size, from_each); ++drawn) {
      for (library::FiledGame& game : tables.library->games(source, dice.below(size), 1))
        games.insert(games.begin() + dice.below(static_cast<int>(games.size()) + 1), std::move(game));
    }
  }
  return games;
}

/// One batch's search, which can be taken up again after it has given way.
struct PuzzleHunt {
  int empties = 0;
  std::vector<library::FiledGame> games;
  search::Dice dice;
  std::vector<Puzzle> found;

  bool go_on(search::Searcher& searcher, const std::function<bool()>& should_stop) {
    constexpr std::size_t from_games = 4;
    // A small collection soon has no puzzle left that is new, so one in each batch is from self-play.
    while (found.size() <= from_games) {
      if (should_stop()) return false;
      if (games.empty() || found.size() == from_games) {
        const Game game = self_play(searcher, dice, std::max(empties - 1, practice::fewest_empties));
        look_into({.origin = library::FiledGame::of(game), .is_self_play = true}, searcher, should_stop);
      } else {
        look_into({.origin = std::move(games.back())}, searcher, should_stop);
        games.pop_back();
      }
    }
    return true;
  }

  void look_into(Puzzle puzzle, search::Searcher& searcher, const std::function<bool()>& should_stop) {
    for (const int depth : {empties, empties - 1, empties + 1}) {
      puzzle.discs = Square::count - depth;
      const Game line = puzzle.line();
      if (depth < practice::fewest_empties || depth > practice::most_empties ||
          library::discs_on(line.board()) != puzzle.discs)
        continue;
      if (const auto solution = only_winning_move(searcher, line.position(), should_stop)) {
        puzzle.solution = *solution;
        puzzle.rating = {practice::first_rating(depth), practice::first_deviation};
        found.push_back(std::move(puzzle));
        return;
      }
    }
  }
};

}  // namespace

void PuzzleMaker::make(int empties, PlayerId player, Moment now, const Waiter& waiter) {
  constexpr std::size_t most_waiters = 100;
  const auto [batch, is_new] = batches_.try_emplace(empties, Batch{player});
  if (waiter && batch->second.waiters.size() >= most_waiters)
    return waiter(why::puzzles_busy().after(retry_delay), now);
  if (waiter) batch->second.waiters.push_back(waiter);
  if (!is_new) return;
  using Games = std::vector<library::FiledGame>;
  core_.store.read<Games>(
      Lane::browse, {},
      [seed = core_.random.next()](const Tables& tables) { return draw_games(tables, seed); },
      [this, empties](const Outcome<Games>& games, Moment then) {
        if (!games) return finish(empties, games.error(), then);
        search(empties, *games, then);
      });
}

void PuzzleMaker::search(int empties, std::vector<library::FiledGame> games, Moment now) {
  const auto hunt =
      std::make_shared<PuzzleHunt>(PuzzleHunt{empties, std::move(games), search::Dice(core_.random.next())});
  auto work = [hunt](search::Searcher& searcher, const SearchScheduler::Budget& budget) {
    return hunt->go_on(searcher, budget.should_stop);
  };
  auto done = [this, empties, hunt](Moment then) {
    const auto add = [hunt](Tables& tables) {
      for (const Puzzle& puzzle : hunt->found) tables.puzzles->add(puzzle);
      return true;
    };
    core_.store.write<bool>({}, add, then, [this, empties](const Outcome<bool>& added, Moment later) {
      finish(empties, added ? Objection() : added.error(), later);
    });
  };
  Batch& batch = batches_.at(empties);
  batch.ticket = core_.searches.submit(
      {.rank = batch.waiters.empty() ? SearchScheduler::Rank::review : SearchScheduler::Rank::evaluation,
       .player = batch.player,
       .work = std::move(work),
       .done = std::move(done)},
      now.instant);
}

void PuzzleMaker::finish(int empties, const Objection& refusal, Moment now) {
  const auto batch = batches_.extract(empties);
  for (const Waiter& waiter : batch.mapped().waiters) waiter(refusal, now);
}

}  // namespace othello::services
