#include "engine/search/stability.hpp"

namespace othello::search {

const Stability& Stability::get() {
  static const Stability made;
  return made;
}

/// Either side may come to play on any empty square of an edge, thanks to a flip in another direction. A disc
/// is stable if it survives each such move and is stable afterwards, so fuller edges are worked out first.
Stability::Stability() {
  for (int discs = 8; discs > 0; --discs) {
    for (Bitboard both = 0; both < edges_.size(); ++both) {
      const Bitboard own = both >> 8;
      const Bitboard other = both & 0xffU;
      if ((own & other) != 0 || std::popcount(both) != discs) continue;
      Bitboard stable = own;
      for (const Square square : Squares{~(own | other) & 0xffU}) {
        const Bitboard won = bitboard::flips(own, other, square);
        const Bitboard lost =
            bitboard::flips(other, own, square);  // NOLINT(readability-suspicious-call-argument)
        stable &= edge(own | won | square.bit(), other ^ won) & edge(own ^ lost, other | lost | square.bit());
      }
      edges_[both] = static_cast<std::uint8_t>(stable);
    }
  }
}

}  // namespace othello::search
