#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/searcher.hpp"

namespace othello::search {

/// From this many empty squares on, a review is exact.
inline constexpr int reviewed_exactly = 24;

/// A draft of a whole game takes a moment, and a review some seconds.
enum class Care : std::uint8_t { draft, review };

/// `verdict` is what `Searcher::compare` says of that move.
Judgement judgement_of(const Position& position, Square played, const Verdict& verdict);

/// Of move number `ply`, counted from 0; nothing if it was stopped. Judge a game from its end, since each
/// search then finds the next one's results in the hash table. After `time`, it judges by what it has found.
std::optional<Judgement> judge(Searcher& searcher, const Game& game, int ply, Care care,
                               const std::function<bool()>& should_stop = {},
                               std::optional<Millis> time = {});

/// Adds to `last`, which holds the judgements of the game's last moves, until it has them all. Returns false
/// if it was stopped.
bool draft(Searcher& searcher, const Game& game, std::vector<Judgement>& last,
           const std::function<bool()>& should_stop);

/// What the moves alone do not tell of a game.
struct Circumstances {
  /// How many of them were drawn by lot.
  int opening_plies = 0;
  /// Needed where the board does not show it.
  std::optional<Color> winner;

  static Circumstances of(int opening_plies, const std::optional<Result>& result) {
    return {opening_plies, result ? result->winner : std::nullopt};
  }
};

/// `last` holds the judgements of the game's last moves, or of all, in the order of play.
std::vector<Turn> turns_of(const Game& game, std::span<const Judgement> last,
                           const Circumstances& circumstances = {});

/// The whole game at once. `report` gets the number of moves done.
std::vector<Turn> review(Searcher& searcher, const Game& game, const Circumstances& circumstances,
                         const std::function<void(int)>& report);

/// Whether `turn` threw a win or a draw away, near enough to the end of `game` to be tried again.
bool is_puzzle(const Game& game, const Turn& turn);

/// Only the last turns, among which the puzzles are.
std::vector<Turn> review_endgame(Searcher& searcher, const Game& game, const Circumstances& circumstances);

/// The values of the moves where `turn` was played, made to agree with it: the review looked deeper.
std::vector<MoveScore> agreeing_with(const Turn& turn, const Values& found);

}  // namespace othello::search
