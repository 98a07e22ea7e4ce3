#include "engine/search/puzzles.hpp"

#include <tuple>

namespace othello::search {

std::optional<Square> only_winning_move(Searcher& searcher, const Position& position,
                                        const std::function<bool()>& should_stop) {
  constexpr int fewest_choices = 3;
  if (position.legal_moves().size() < fewest_choices) return std::nullopt;
  const Verdict verdict = searcher.all(position, {.should_stop = should_stop});
  if (!verdict.is_exact || verdict.moves[0].score <= 0 || verdict.moves[1].score > 0) return std::nullopt;
  return verdict.moves[0].square;
}

Game self_play(Searcher& searcher, Dice& dice, int empties) {
  constexpr int random_plies = 6;
  constexpr Effort effort{4, Confidence::p73};
  Game game(Position::standard(dice.below(2) == 0 ? Color::black : Color::white));
  while (!game.is_over() && Node::of(game.position()).empties() > empties) {
    std::ignore =
        game.play(game.ply() < random_plies ? dice.one_of(game.legal_moves())
                                            : searcher.best(game.position(), {effort}).moves.front().square);
  }
  return game;
}

}  // namespace othello::search
