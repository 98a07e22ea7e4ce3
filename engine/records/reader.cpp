#include "engine/records/reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/records/formats.hpp"
#include "engine/records/moves.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// Enough to see what a line begins.
constexpr std::size_t bytes_to_sniff = 512;

/// Where in the first line of `text` a GGF or SGF game begins. GGF archives put a count before it.
std::optional<std::size_t> tree_in(std::string_view text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), bytes_to_sniff / 2));
  for (auto at = line.find('('); at != std::string_view::npos; at = line.find('(', at + 1)) {
    if (starts_tree(text.substr(at)) && scan_moves(line.substr(0, at)).squares == 0) return at;
  }
  return std::nullopt;
}

bool is_packed(std::string_view bytes) {
  constexpr auto starts = std::to_array<std::string_view>(
      {"PK\x03\x04", "\x1f\x8b", "BZh9", "7z\xbc\xaf", "\3757zXZ", "\xD0\xCF\x11\xE0"});
  return std::ranges::any_of(starts, [bytes](std::string_view start) { return bytes.starts_with(start); });
}

}  // namespace

Reader::Reader(std::istream& input, std::string encoding, WthorNames names)
    : source_(input), encoding_(std::move(encoding)), names_(std::move(names)) {}

std::optional<Problem> Reader::begin() {
  const std::string_view bytes = source_.peek(bytes_to_sniff);
  if (starts_wthor(bytes)) {
    wthor_.emplace(source_, names_, encoding_);
    return std::nullopt;
  }
  if (is_packed(bytes)) return Problem{.cause = cause::packed_file()};
  source_.read_as_text(encoding_);
  if (!is_any_of(source_.peek(bytes_to_sniff).substr(0, bytes_to_sniff), '\0')) return std::nullopt;
  return Problem{.cause = cause::not_text()};
}

std::optional<Entry> Reader::next() {
  if (has_ended_) return std::nullopt;
  if (auto problem = std::exchange(has_begun_, true) ? std::nullopt : begin())
    return finish(std::move(*problem));
  try {
    auto record = wthor_ ? wthor_->read() : next_in_text();
    if (auto problem = undecodable()) return std::move(*problem);
    if (record) {
      if (source_.has_controls()) notes_.add(cause::control_characters());
      ++game_;
      return std::move(*record);
    }
  } catch (Broken& broken) {
    if (wthor_ && wthor_->has_given_up()) return finish({.cause = std::move(broken.cause)});
    if (auto problem = undecodable()) return std::move(*problem);
    return Problem{++game_, broken.line > 0 ? broken.line : line_, broken.move, std::move(broken.cause)};
  }
  if (!wthor_ && source_.offset() >= pause_at_) return std::nullopt;
  if (source_.has_failed()) return finish({.cause = cause::read_failed()});
  if (game_ == 0 && !wthor_) return finish({.cause = cause::no_game()});
  has_ended_ = true;
  return std::nullopt;
}

/// It takes the place of the game, whose names would be garbled.
std::optional<Problem> Reader::undecodable() {
  const int line = source_.take_undecodable_line();
  if (line == 0) return std::nullopt;
  return Problem{++game_, line, 0, cause::undecodable(source_.failed_encoding())};
}

std::optional<Entry> Reader::finish(Problem problem) {
  has_ended_ = true;
  return problem;
}

/// The format is told afresh for each game, so that files of several kinds can be joined.
std::optional<Record> Reader::next_in_text() {
  while (source_.offset() < pause_at_) {
    const bool follows_blank_line = source_.skip_blanks() > 0;
    line_ = source_.line();
    const std::string_view text = source_.peek(bytes_to_sniff);
    const bool is_pgn = starts_pgn(text);
    const bool is_json = starts_json(text);
    const auto tree = tree_in(text);
    if (!is_pgn && !is_json && !tree && !text.empty() && source_.has_sound_line()) {
      if (const auto ended = lines_.read(follows_blank_line)) return ended->finish();
      continue;
    }
    if (const auto ended = lines_.close()) return ended->finish();
    if (is_pgn) return read_pgn(source_, notes_);
    if (is_json) return read_json(source_, notes_);
    if (!tree) {
      // The end, or a line that is too long or does not decode, which reports itself.
      source_.peek_line();
      source_.skip_line();
      return std::nullopt;
    }
    source_.skip(*tree);
    const Tree found = read_tree(source_);
    return found.is_sgf ? read_sgf(found, {notes_, line_}) : read_ggf(found);
  }
  return std::nullopt;
}

}  // namespace othello::records
