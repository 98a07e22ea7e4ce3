#pragma once

#include <cstdint>

#include "engine/rules/position.hpp"

namespace othello::library {

/// A position in the one form that it shares with its images: however the board is turned, and whichever
/// colour is to move. Its discs are on disk, by way of their hash.
class Canonical {
 public:
  /// After any pass.
  explicit Canonical(const Position& position);

  Bitboard own() const { return own_; }
  Bitboard other() const { return other_; }
  /// Whose discs `own` are: the side to move, unless the game is over.
  Color side() const { return side_; }

  /// Moves that are images of each other in a symmetrical position become the same square.
  Square to_form(Square square) const;
  /// Of several such moves it gives the one furthest right, which at the start is f5.
  Square from_form(Square square) const;

  bool is_image_of(const Canonical& image) const { return own_ == image.own_ && other_ == image.other_; }

 private:
  void try_images(const Board& board, Color side);

  Bitboard own_ = ~Bitboard{0};
  Bitboard other_ = ~Bitboard{0};
  Color side_ = Color::black;
  /// A bit for each symmetry that leads here.
  unsigned ways_ = 0;
};

}  // namespace othello::library
