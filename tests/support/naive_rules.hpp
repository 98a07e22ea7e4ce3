#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace othello::testing {

/// The rules square by square, on the board's text. It shares nothing with the engine that it checks.
struct NaiveGame {
  std::string board;
  /// 'X' or 'O'.
  char turn = 'O';

  static char other(char disc) { return disc == 'X' ? 'O' : 'X'; }

  std::vector<int> flips(int square, char disc) const {
    std::vector<int> flipped;
    if (board[square] != '-') return flipped;
    for (int direction = 0; direction < 9; ++direction) {
      const int down = (direction / 3) - 1;
      const int right = (direction % 3) - 1;
      std::vector<int> run;
      int row = (square / 8) + down;
      int column = (square % 8) + right;
      for (; at(row, column) == other(disc); row += down, column += right) run.push_back((row * 8) + column);
      if (at(row, column) == disc) flipped.insert(flipped.end(), run.begin(), run.end());
    }
    std::ranges::sort(flipped);
    return flipped;
  }

  std::vector<int> legal(char disc) const {
    std::vector<int> squares;
    for (int square = 0; square < 64; ++square) {
      if (!flips(square, disc).empty()) squares.push_back(square);
    }
    return squares;
  }

  /// Whether the side to move had to hand the turn over.
  bool pass_if_stuck() {
    if (!legal(turn).empty() || legal(other(turn)).empty()) return false;
    turn = other(turn);
    return true;
  }

  /// Places a disc without passing afterwards; false if that is illegal.
  bool play(int square) {
    const std::vector<int> flipped = flips(square, turn);
    if (flipped.empty()) return false;
    board[square] = turn;
    for (const int index : flipped) board[index] = turn;
    turn = other(turn);
    return true;
  }

 private:
  char at(int row, int column) const {
    return row < 0 || row > 7 || column < 0 || column > 7 ? '#' : board[(row * 8) + column];
  }
};

}  // namespace othello::testing
