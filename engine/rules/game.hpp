#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "engine/rules/position.hpp"
#include "engine/rules/result.hpp"

namespace othello {

/// A placed disc and what it turned.
struct Placement {
  Color color = Color::white;
  Square square;
  Squares flipped;

  bool operator==(const Placement&) const = default;
};

/// A start position and the discs placed since. Passes happen by themselves and are not moves.
/// A small value that copies without allocating.
class Game {
 public:
  /// A legal move needs two discs on the board.
  static constexpr int max_plies = Square::count - 2;

  explicit Game(const Position& start = Position::standard(Color::white));

  /// Places a disc for the side on turn. Returns false, and changes nothing, if that is illegal.
  [[nodiscard]] bool play(Square square);
  /// This game as it was after its first `plies` discs.
  Game at_ply(int plies) const;
  /// Whether `later` is this game, or goes on from it.
  bool leads_to(const Game& later) const { return ply_ <= later.ply_ && later.at_ply(ply_) == *this; }
  /// A game from the standard start, as it goes when `first` begins: mirrored, if that is the other colour.
  Game with_first(Color first) const;

  const Position& start() const { return start_; }
  /// After any pass.
  const Position& position() const { return position_; }
  const Board& board() const { return position_.board; }
  /// Who places the next disc; meaningless once the game is over.
  Color turn() const { return position_.turn; }
  Squares legal_moves() const { return legal_; }
  bool is_over() const { return legal_.empty(); }
  std::optional<Result> result() const;

  int ply() const { return ply_; }
  std::span<const Square> moves() const { return std::span(moves_).first(ply_); }
  /// Who placed disc number `ply`, counted from 0.
  Color mover(int ply) const { return (white_plies_ >> ply & 1U) != 0 ? Color::white : Color::black; }
  /// Whether the other side had to pass just before that disc.
  bool follows_pass(int ply) const {
    return mover(ply) == (ply == 0 ? opponent(start_.turn) : mover(ply - 1));
  }
  /// The number of the last disc that `color` placed, counted from 0.
  std::optional<int> last_ply_of(Color color) const;
  std::optional<Placement> last() const;
  /// Who had to pass after the last disc, or at the start. Nobody passes in a game that is over.
  std::optional<Color> passed() const;
  /// The moves joined in lower case, such as "e3d3c3".
  std::string transcript() const;

  bool operator==(const Game&) const = default;

 private:
  void arrive_at(const Position& position);

  Position start_;
  Position position_;
  Squares legal_;
  Squares last_flipped_;
  std::uint64_t white_plies_ = 0;
  std::array<Square, max_plies> moves_{};
  std::uint8_t ply_ = 0;
  bool passed_ = false;
};

}  // namespace othello
