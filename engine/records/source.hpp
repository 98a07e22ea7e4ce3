#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "engine/text/decoder.hpp"

namespace othello::records {

/// The most text that one game, or one line, may take.
inline constexpr std::size_t longest_record = std::size_t{1} << 20U;
/// Of variations, and of JSON.
inline constexpr int deepest_nesting = 1000;

/// Thrown by a format's reader. It has consumed something by then, so that reading can go on.
struct Broken {
  std::string cause;
  /// The number of the move at fault, from 1; 0 if it is not about a move.
  int move = 0;

  static Broken too_long() { return {"the record is longer than 1 MiB"}; }
  static Broken too_deep() { return {"the record is nested more than 1000 levels deep"}; }
};

/// A window on a stream, which holds little more than the record being read.
/// A view that it gives is valid until the next `peek` or `peek_line`.
class Source {
 public:
  explicit Source(std::istream& input) : input_(input) {}

  /// From here on, UTF-16 is decoded and every line ends in \n.
  void read_as_text();

  /// What comes next: at least `size` bytes, unless the input ends first.
  std::string_view peek(std::size_t size);
  /// Without its \n. A line that is too long is skipped, and reported with `Broken`.
  std::string_view peek_line();
  bool is_at_end() { return peek(1).empty(); }
  bool has_failed() const { return input_.bad(); }

  /// At most what was peeked.
  void skip(std::size_t size);
  void skip_line();
  /// Skips white space and byte-order marks, and returns how many lines ended there.
  int skip_blanks();

  /// The tabs that `skip_blanks` has passed on this line, which in a table are empty cells.
  // NOLINTNEXTLINE(modernize-return-braced-init-list): braces would make two characters
  std::string indent() const { return std::string(tabs_, '\t'); }
  int line() const { return line_; }
  /// How much has been skipped in all.
  std::size_t offset() const { return offset_; }

 private:
  void append_text(std::string_view bytes);

  std::istream& input_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t offset_ = 0;
  int line_ = 1;
  std::size_t tabs_ = 0;
  bool is_text_ = false;
  bool follows_return_ = false;
  std::optional<Decoder> decoder_;
};

}  // namespace othello::records
