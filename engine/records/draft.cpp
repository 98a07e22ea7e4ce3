#include "engine/records/draft.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/records/board_text.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

bool is_numbered_on(const MoveLine& moves) {
  return moves.text.first_number > 1 && moves.text.moves.size() <= 2 && moves.label.empty();
}

/// Plays as many as it can, and returns their number.
std::size_t play_on(Replay& replay, std::span<const WrittenMove> moves) {
  const auto is_refused = [&](const WrittenMove& move) { return replay.attempt(move).has_value(); };
  return std::ranges::find_if(moves, is_refused) - moves.begin();
}

std::size_t progress(Replay replay, const MoveLine& line) {
  return play_on(replay, line.text.moves);
}

/// How far the line would get if its first wrong move were put right.
std::size_t progress_if_mended(Replay replay, const MoveLine& line) {
  std::vector<WrittenMove> moves = line.text.moves;
  if (!line.slip.empty()) {
    moves.emplace_back();
    const std::size_t slip = std::min(line.slip.find_first_of(" \t,-"), line.slip.size());
    std::ranges::copy(scan_moves(line.slip.substr(slip > 3 ? 2 : slip)).moves, std::back_inserter(moves));
  }
  const std::size_t played = play_on(replay, moves);
  std::size_t most = played;
  for (int index = 0; index < Square::count && played < moves.size(); ++index) {
    if (replay.game().ply() > 0 && !replay.game().legal_moves().contains(Square(index))) continue;
    Replay mended = replay;
    if (!mended.attempt({Square(index)}))
      most = std::max(most, played + 1 + play_on(mended, std::span(moves).subspan(played + 1)));
  }
  return most;
}

}  // namespace

void Draft::set_up(const Board& board, std::optional<Color> side) {
  has_board_ = true;
  const ByColor<int> discs = board.count();
  const Color likelier = (discs.black + discs.white) % 2 == 0 ? Color::black : Color::white;
  readings_ = {Replay(Position{board, likelier}), Replay(Position{board, opponent(likelier)})};
  if (const auto known = facts_.find(Fact::side); !side && known != facts_.end())
    side = side_in(plain_text(known->second));
  if (side) set_side(*side);
}

void Draft::set_side(Color side) {
  if (!awaits_side()) return;
  std::erase_if(readings_, [side](const Replay& reading) { return reading.game().start().turn != side; });
}

bool Draft::read_board(std::string_view line) try {
  const auto found = find_board(line);
  if (!found) return false;
  set_up(found->board, found->side);
  if (const auto before = find_moves(found->before); before && before->text.squares > 0)
    notes_->add(line_, cause::unused_move(before->first_word()));
  if (find_board(found->after)) throw Broken{cause::two_boards()};
  // That is how a game without moves is written.
  is_closed_ = line.size() == Square::count + 3 && line == lower_case(line) && line.ends_with(';');
  if (starts_values(found->after)) {
    values_ = found->after;
    is_closed_ = true;
  } else if (const auto moves = find_moves(found->after);
             moves && moves->is_doubtful && !moves->label.empty()) {
    notes_->add(line_, cause::unused_move(moves->first_word()));
  } else if (moves) {
    play(*moves, line_);
  }
  return true;
} catch (const Broken& broken) {
  has_board_ = true;
  fail(broken, line_);
  return true;
}

void Draft::read_cell(std::string_view cell) {
  const std::string text = trimmed(cell) == "-" ? "" : without_links(plain_text(trimmed(cell)));
  if (!read_board(text)) {
    const auto moves = find_moves(text);
    if (moves && moves->label.empty()) {
      play(*moves, line_);
    } else if (!text.empty()) {
      fail(readings_.front().not_a_move(text), line_);
    } else if (!has_board_) {
      fail({cause::row_without_moves()}, line_);
    }
  }
  is_closed_ = true;
}

void Draft::play(const MoveLine& moves, int line, Gap gap) {
  if (lines_++ == 0) {
    has_names_above_ = knows(Fact::black) || knows(Fact::white);
    names_colors_ = !moves.text.moves.empty() && moves.text.moves[0].color;
    is_spaced_ = moves.text.is_spaced || is_any_of(moves.slip, ' ');
    is_column_ = moves.text.moves.size() <= 1 && moves.slip.size() <= 3 && (!has_board_ || line != line_);
  }
  if (lines_ > 1) gap_ = gap;
  most_in_a_line_ = std::max(most_in_a_line_, moves.text.moves.size());
  for (const WrittenMove& move : moves.text.moves) {
    if (fault_) return;
    auto refusal = readings_.front().attempt(move);
    if (readings_.size() > 1 && readings_.back().attempt(move)) readings_.pop_back();
    if (refusal && readings_.size() > 1) {
      readings_.erase(readings_.begin());
    } else if (refusal) {
      fail(std::move(*refusal), line);
    }
  }
  if (!moves.slip.empty()) fail(readings_.front().not_a_move(moves.slip), line);
  for (const std::string_view unused : {moves.stray, moves.text.in_remark}) {
    if (!unused.empty()) notes_->add(line, cause::unused_move(unused));
  }
  // One that stood on a line of its own was a time, or a score along the way.
  if (lines_ > 1 && moves.text.squares > 0) facts_.erase(Fact::result);
  if (!moves.text.result.empty()) facts_.try_emplace(Fact::result, moves.text.result);
  is_closed_ |= !moves.text.result.empty();
}

void Draft::fail(Broken fault, int line) {
  fault.line = line;
  if (!fault_) fault_ = std::move(fault);
}

void Draft::learn(const Facts& facts) {
  facts_.insert(facts.begin(), facts.end());
  if (const auto side = facts.find(Fact::side); side != facts.end()) {
    if (const auto color = side_in(plain_text(side->second))) set_side(*color);
  }
}

/// Whether the game is wrapped, or written a move or two to a line, and this line is like its others.
bool Draft::fits_layout(const MoveLine& moves, Gap gap) const {
  if (!moves.label.empty() || moves.text.first_number == 1) return false;
  const bool is_in_column = is_column_ && moves.text.moves.size() <= 1;
  return is_numbered_on(moves) || (gap == gap_ && (lines_ > 1 || is_spaced_ || is_in_column));
}

bool Draft::goes_on_after_fault(const MoveLine& moves, Gap gap, bool is_short) const {
  const bool opens_a_game =
      progress(Replay(), moves) >= std::clamp<std::size_t>(moves.text.moves.size(), 1, 4) ||
      progress_if_mended(Replay(), moves) >= 6;
  const bool is_like_the_rest = is_short && (lines_ > 1 || is_column_);
  return awaits_moves() || is_numbered_on(moves) ||
         (fits_layout(moves, gap) && (is_like_the_rest || !opens_a_game));
}

bool Draft::goes_on_with(const MoveLine& moves, Gap gap) const {
  const auto as_more = [&](auto measure) {
    return std::max(measure(readings_.front(), moves), measure(readings_.back(), moves));
  };
  const std::size_t size = moves.text.moves.size();
  // Such as R2, it is a title, unless the game has no more on its other lines.
  const bool is_lone_word = size == 0 && moves.slip.size() <= 3 && moves.text.first_number == 0;
  if (is_lone_word && (most_in_a_line_ > 2 || gap != gap_)) return false;
  if (size > 0 && moves.text.squares == 0 && moves.slip.empty()) return !is_closed_;
  const bool is_short = size <= 2 && most_in_a_line_ <= 2;
  if (fault_) return goes_on_after_fault(moves, gap, is_short);
  if (game().is_over()) return lines_ > 1 && is_numbered_on(moves);
  if (is_closed_) return false;
  if (lines_ > 1 && is_short && fits_layout(moves, gap)) return true;

  const std::size_t played_on = as_more(progress);
  const std::size_t played_anew = progress(Replay(), moves);
  if (size > 0 && std::max(played_on, played_anew) == size) {
    if (played_on != played_anew) return played_on > played_anew;
    return awaits_moves() || fits_layout(moves, gap);
  }
  if (is_numbered_on(moves) || awaits_moves()) return true;
  const std::size_t mended_on = as_more(progress_if_mended);
  const std::size_t mended_anew = progress_if_mended(Replay(), moves);
  return mended_on != mended_anew ? mended_on > mended_anew : fits_layout(moves, gap);
}

Record Draft::finish() const {
  if (fault_) throw Broken(*fault_);
  // A side that would have to pass did not make the first move.
  const bool is_undecided =
      readings_.size() > 1 && (game().ply() == 0 || game().mover(0) != readings_.back().game().mover(0));
  const Game& played =
      (game().ply() > 0 && game().follows_pass(0) ? readings_.back() : readings_.front()).game();
  if (is_undecided && (!played.is_over() || played.ply() > 0)) {
    notes_->add(line_, cause::side_assumed(title(played.start().turn)));
  }
  Record record;
  describe(record, played, facts_, *notes_);
  try {
    record.move_values = read_values(values_, played);
  } catch (Broken& broken) {
    broken.line = line_;
    throw;
  }
  return record;
}

}  // namespace othello::records
