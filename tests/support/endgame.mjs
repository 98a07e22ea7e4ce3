/**
 * Six empty squares, worked out by plain minimax. Only `best` wins, by `score`. In `lost` White misses it, and both
 * then play perfectly. `mine` has White's moves alone; the best defence is always a single move.
 */
export const ENDGAME = {
  position: "X--X-XO-XOOXXOOOXOXXXXOOOOOOOXOOOOOXXXXXOOXXOXO-OOOOXXOOOXXX-XXO O",
  color: "white",
  best: "e8",
  score: 2,
  lost: "e1e8h6b1c1h1",
  mine: {
    lost: ["e1", "h6", "c1"],
    won: ["e8", "e1", "b1"],
  },
};
