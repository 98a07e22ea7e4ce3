#include "engine/records/reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/records/formats.hpp"
#include "engine/records/moves.hpp"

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

/// Empty for what may be text.
std::string binary_kind(std::string_view start) {
  for (const std::string_view packed : {"PK\x03\x04", "\x1f\x8b", "BZh9", "7z\xbc\xaf", "\3757zXZ"}) {
    if (start.starts_with(packed))
      return "this is a compressed file or a spreadsheet: unpack it, or save it as CSV";
  }
  return start.substr(0, bytes_to_sniff).find('\0') == std::string_view::npos
             ? ""
             : "this is neither text nor a WTHOR file";
}

}  // namespace

std::string Problem::text() const {
  if (game == 0) return cause;
  return fmt::format("game {}{}{}: {}", game, line > 0 ? fmt::format(" (line {})", line) : "",
                     move > 0 ? fmt::format(", move {}", move) : "", cause);
}

Reader::Reader(std::istream& input, WthorNames names) : source_(input), names_(std::move(names)) {}

std::optional<Entry> Reader::next() {
  if (has_ended_) return std::nullopt;
  if (!std::exchange(has_begun_, true)) {
    if (starts_wthor(source_.peek(bytes_to_sniff))) {
      wthor_.emplace(source_, names_);
    } else {
      source_.read_as_text();
      if (std::string kind = binary_kind(source_.peek(bytes_to_sniff)); !kind.empty())
        return finish(std::move(kind));
    }
  }
  try {
    if (auto record = wthor_ ? wthor_->read() : next_in_text()) {
      ++game_;
      return std::move(*record);
    }
  } catch (Broken& broken) {
    if (wthor_ && wthor_->has_given_up()) return finish(std::move(broken.cause));
    return Problem{++game_, line_, broken.move, std::move(broken.cause)};
  }
  if (source_.has_failed()) return finish("it cannot be read to its end");
  if (game_ == 0 && !wthor_)
    return finish("no game was found: give a transcript, GGF, PGN, SGF, WTHOR, OBF or JSON");
  has_ended_ = true;
  return std::nullopt;
}

std::optional<Entry> Reader::finish(std::string cause) {
  has_ended_ = true;
  return Problem{.cause = std::move(cause)};
}

/// The format is told afresh for each game, so that files of several kinds can be joined.
std::optional<Record> Reader::next_in_text() {
  for (source_.skip_blanks(); !source_.is_at_end(); source_.skip_blanks()) {
    line_ = source_.line();
    const std::string_view text = source_.peek(bytes_to_sniff);
    if (starts_pgn(text)) return read_pgn(source_);
    if (starts_json(text)) return read_json(source_);
    if (const auto at = tree_in(text)) {
      source_.skip(*at);
      const Tree tree = read_tree(source_);
      return tree.is_sgf ? read_sgf(tree) : read_ggf(tree);
    }
    if (auto record = lines_.read()) return record;
  }
  return std::nullopt;
}

}  // namespace othello::records
