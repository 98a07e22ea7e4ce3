#include "engine/rules/game.hpp"

#include <tuple>

namespace othello {

Game::Game(const Position& start) : start_(start) {
  arrive_at(start);
}

bool Game::play(Square square) {
  if (!legal_.contains(square)) return false;
  if (turn() == Color::white) white_plies_ |= std::uint64_t{1} << ply_;
  moves_[ply_++] = square;
  last_flipped_ = position_.flips(square);
  arrive_at(position_.after(square, last_flipped_));
  return true;
}

void Game::arrive_at(const Position& position) {
  position_ = position;
  legal_ = position_.legal_moves();
  passed_ = false;
  if (legal_.empty()) {
    position_ = position_.after_pass();
    legal_ = position_.legal_moves();
    passed_ = !legal_.empty();
  }
}

Game Game::at_ply(int plies) const {
  Game earlier(start_);
  for (const Square square : moves().first(plies)) std::ignore = earlier.play(square);
  return earlier;
}

Game Game::with_first(Color first) const {
  if (first == start_.turn) return *this;
  Game image(Position::standard(first));
  for (const Square square : moves()) std::ignore = image.play(square.mirrored());
  return image;
}

std::optional<Result> Game::result() const {
  if (!is_over()) return std::nullopt;
  return Result::counted(board());
}

std::optional<int> Game::last_ply_of(Color color) const {
  for (int ply = ply_ - 1; ply >= 0; --ply) {
    if (mover(ply) == color) return ply;
  }
  return std::nullopt;
}

std::optional<Placement> Game::last() const {
  if (ply_ == 0) return std::nullopt;
  return Placement{mover(ply_ - 1), moves().back(), last_flipped_};
}

std::optional<Color> Game::passed() const {
  if (!passed_) return std::nullopt;
  return opponent(turn());
}

std::string Game::transcript() const {
  std::string text(2 * moves().size(), ' ');
  auto out = text.begin();
  for (const Square square : moves()) {
    *out++ = square.letter();
    *out++ = square.digit();
  }
  return text;
}

}  // namespace othello
