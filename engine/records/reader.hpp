#pragma once

#include <istream>
#include <optional>
#include <string>
#include <variant>

#include "engine/records/transcript.hpp"
#include "engine/records/wthor.hpp"

namespace othello::records {

/// Why a game, or a whole file, could not be read. A number is 0 where it does not apply.
struct Problem {
  int game = 0;
  /// Where that game begins.
  int line = 0;
  int move = 0;
  std::string cause;

  /// "game 3 (line 12), move 17: a1 flips no disc for Black".
  std::string text() const;
};

using Entry = std::variant<Record, Problem>;

/// Reads the games of a stream one by one, in any of the formats of docs/records.md, which it tells apart by
/// content. Memory does not grow with the stream.
class Reader {
 public:
  /// `input` must outlive it.
  explicit Reader(std::istream& input, WthorNames names = {});
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  /// Nothing at the end. A game that is broken does not keep the next from being read.
  std::optional<Entry> next();
  /// The number of the last game given, broken ones included, from 1.
  int game() const { return game_; }
  /// Those that it was given or has read.
  const WthorNames& names() const { return names_; }

 private:
  std::optional<Record> next_in_text();
  std::optional<Entry> finish(std::string cause);

  Source source_;
  WthorNames names_;
  LineReader lines_{source_};
  std::optional<WthorReader> wthor_;
  int game_ = 0;
  int line_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace othello::records
