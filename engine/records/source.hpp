#pragma once

#include <cstddef>
#include <deque>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/records/problem.hpp"
#include "engine/text/decoder.hpp"

namespace othello::records {

/// A window on a stream, which holds little more than the record being read.
/// A view that it gives is valid until the next `peek`, `peek_line` or `begin_game`.
class Source {
 public:
  explicit Source(std::istream& input) : input_(input) {}

  /// From here on it gives UTF-8, and every line ends in \n. The encoding is that of a byte-order mark, or
  /// else the one that is `named`, or else the one that an SGF game states, or else UTF-8.
  void read_as_text(const std::string& named);
  /// Says that a GGF or SGF game begins here, which only its reader can tell from a name or a comment that
  /// quotes one. What an SGF game states holds from here on.
  void begin_game(bool is_sgf);
  /// The first in which bytes did not decode; empty if all have.
  const std::string& failed_encoding() const { return failed_encoding_; }
  /// The first line with bytes that did not decode, among what was skipped since the last call; or 0.
  int take_undecodable_line() { return std::exchange(undecodable_line_, 0); }

  /// Whether it has skipped an escape or a C1 control character, which a wrong encoding leaves where it
  /// decodes.
  bool has_controls() const { return first_control_ < offset_; }

  /// What comes next: at least `size` bytes, unless the input ends first.
  std::string_view peek(std::size_t size);
  /// Without its \n. A line that is too long is skipped, and reported with `Broken`.
  std::string_view peek_line();
  /// Whether the next line is within the limit, and has decoded.
  bool has_sound_line();
  bool is_at_end() { return peek(1).empty(); }
  bool has_failed() const { return input_.bad(); }

  /// At most what was peeked.
  void skip(std::size_t size);
  void skip_line();
  /// Skips white space and byte-order marks, and returns how many lines ended there.
  int skip_blanks();

  /// What `skip_blanks` has passed on this line, which in a table or a diagram is empty cells.
  const std::string& indent() const { return indent_; }
  /// How many lines of nothing but tabs it has passed just above, which are empty rows.
  int empty_rows_above() const { return empty_rows_; }
  int line() const { return line_; }
  /// How much has been skipped in all.
  std::size_t offset() const { return offset_; }

 private:
  /// Where a game might begin, in the text and in the input.
  struct TreeStart {
    std::size_t offset;
    std::size_t first_byte;
  };

  /// Of the next line, or of more of it than the limit.
  std::size_t line_size();
  /// The `offset` once all that is decoded has been skipped.
  std::size_t end_offset() const { return offset_ + buffer_.size() - start_; }
  std::string_view bytes_from(std::size_t byte) const {
    return std::string_view(bytes_).substr(byte - first_byte_);
  }
  void forget_passed_trees();
  void read_block(std::string& into);
  void decode_piece();
  void append_text(std::string_view text);

  std::istream& input_;
  /// The input from `first_byte_` on, which is decoded up to `next_byte_`.
  std::string bytes_;
  std::size_t first_byte_ = 0;
  std::size_t next_byte_ = 0;
  std::deque<TreeStart> trees_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t offset_ = 0;
  int line_ = 1;
  int undecodable_line_ = 0;
  int empty_rows_ = 0;
  std::string indent_;
  std::string failed_encoding_;
  /// The offset of the piece in which that was.
  std::size_t first_failure_ = 0;
  std::size_t first_control_ = std::string::npos;
  std::optional<Decoder> decoder_;
  bool heeds_sgf_ = false;
  bool follows_return_ = false;
};

}  // namespace othello::records
