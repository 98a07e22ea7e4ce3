#pragma once

#include <istream>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/records/transcript.hpp"
#include "engine/records/wthor.hpp"

namespace othello::records {

using Entry = std::variant<Record, Problem>;

/// Reads the games of a stream one by one, in any of the formats of docs/records.md, which it tells apart by
/// content. Memory does not grow with the stream.
class Reader {
 public:
  /// `input` must outlive it. `encoding` is the one that the user names, which `Decoder` must know.
  explicit Reader(std::istream& input, std::string encoding = {}, WthorNames names = {});
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  /// Nothing at the end. A game that is broken does not keep the next from being read.
  std::optional<Entry> next();
  /// Makes `next` give nothing for now once it has passed that much more text, since text without games can
  /// be of any length.
  void pause_after(std::size_t bytes) { pause_at_ = source_.offset() + bytes; }
  bool has_ended() const { return has_ended_; }
  /// What was left out or assumed since the last call.
  std::vector<Note> take_notes() { return notes_.take(); }
  /// The number of the last game given, broken ones included, from 1.
  int game() const { return game_; }
  /// Those that it was given or has read.
  const WthorNames& names() const { return names_; }

 private:
  std::optional<Problem> begin();
  std::optional<Record> next_in_text();
  std::optional<Problem> undecodable();
  std::optional<Entry> finish(Problem problem);

  Source source_;
  std::string encoding_;
  WthorNames names_;
  Notes notes_;
  LineReader lines_{source_, notes_};
  std::optional<WthorReader> wthor_;
  std::size_t pause_at_ = std::string::npos;
  int game_ = 0;
  int line_ = 0;
  bool has_begun_ = false;
  bool has_ended_ = false;
};

}  // namespace othello::records
