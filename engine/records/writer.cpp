#include "engine/records/writer.hpp"

#include "engine/records/formats.hpp"
#include "engine/records/transcript.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {

std::optional<Format> format_called(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower == extension_of(Format::transcript) ? Format::transcript : from_word<Format>(lower);
}

std::string_view extension_of(Format format) {
  return format == Format::transcript ? "txt" : word(format);
}

std::string write(const Record& record, Style style) {
  if (style.is_standard) return write(in_standard_orientation(record), {style.format});
  switch (style.format) {
    case Format::ggf: return write_ggf(record);
    case Format::pgn: return write_pgn(record);
    case Format::sgf: return write_sgf(record);
    case Format::json: return write_json(record);
    case Format::transcript: break;
  }
  return write_transcript(record);
}

}  // namespace othello::records
