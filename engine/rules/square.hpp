#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace othello {

/// One bit a square: a1 is bit 0, h1 bit 7, h8 bit 63.
using Bitboard = std::uint64_t;

class Square {
 public:
  static constexpr int count = 64;

  constexpr Square() = default;
  /// `index` is 0 (a1, top left) to 63 (h8).
  constexpr explicit Square(int index) : index_(static_cast<std::uint8_t>(index)) {}
  constexpr Square(int column, int row) : Square((row * 8) + column) {}

  /// Reads "e3" in either case.
  static constexpr std::optional<Square> parse(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const int column = text[0] - (text[0] >= 'a' ? 'a' : 'A');
    const int row = text[1] - '1';
    if (column < 0 || column > 7 || row < 0 || row > 7) return std::nullopt;
    return Square(column, row);
  }

  constexpr int index() const { return index_; }
  constexpr int column() const { return index_ % 8; }
  constexpr int row() const { return index_ / 8; }
  /// The same square with the columns the other way round.
  constexpr Square mirrored() const { return {7 - column(), row()}; }
  constexpr Bitboard bit() const { return Bitboard{1} << index_; }
  constexpr char letter() const { return static_cast<char>('a' + column()); }
  constexpr char digit() const { return static_cast<char>('1' + row()); }
  std::string text() const { return {letter(), digit()}; }

  bool operator==(const Square&) const = default;

 private:
  std::uint8_t index_ = 0;
};

/// A set of squares, iterated from a1 to h8.
struct Squares {
  Bitboard bits = 0;

  struct Iterator {
    Bitboard rest;

    constexpr Square operator*() const { return Square(std::countr_zero(rest)); }
    constexpr Iterator& operator++() {
      rest &= rest - 1;
      return *this;
    }
    bool operator==(const Iterator&) const = default;
  };

  constexpr Iterator begin() const { return {bits}; }
  static constexpr Iterator end() { return {0}; }
  constexpr bool empty() const { return bits == 0; }
  constexpr int size() const { return std::popcount(bits); }
  constexpr bool contains(Square square) const { return (bits & square.bit()) != 0; }
  bool operator==(const Squares&) const = default;
};

}  // namespace othello
