#pragma once

#include <optional>
#include <string>

#include "engine/records/source.hpp"
#include "engine/records/table.hpp"

namespace othello::records {

/// Reads what comes in lines: transcripts, bare or in a table, and OBF positions.
class LineReader {
 public:
  explicit LineReader(Source& source) : source_(source) {}

  /// Consumes the game that begins on the next line, or else that line, which is a title or a header.
  std::optional<Record> read();

 private:
  std::optional<Table::Row> peek_row(const Table& table, std::size_t& size);
  std::optional<Record> read_plain(const std::string& line);

  Source& source_;
  std::optional<Table> table_;
};

/// The squares joined. A start that the first move does not tell stands before them, as Edax writes it.
std::string write_transcript(const Record& record);

}  // namespace othello::records
