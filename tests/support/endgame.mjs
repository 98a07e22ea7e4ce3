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

/** A whole game, Black first. Its move 40, a2, is made with 21 squares empty, and loses 10 discs. */
export const HALVED_BLUNDER =
  "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5c6e8d8b4d2b5b6c8b8c7a3a5e3a4g8e2b3a2c2f2e1c1d1f1b2g3h2b7a8a7a6b1g2g1h1g7h8a1";
