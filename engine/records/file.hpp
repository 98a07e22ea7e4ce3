#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "engine/records/reader.hpp"

namespace othello::records {

/// The games of a file, or of standard input if it is called "-". WTHOR games get their names from the
/// .JOU and .TRN files in their folder.
class File {
 public:
  /// Throws `std::runtime_error` if it cannot be opened.
  explicit File(const std::filesystem::path& path);
  /// Text that is already in memory.
  File(std::string name, const std::string& text);

  std::optional<Entry> next() { return reader_->next(); }
  int game() const { return reader_->game(); }
  /// The problem with the file's name before it, safe for a terminal.
  std::string describe(const Problem& problem) const;

 private:
  std::string name_;
  std::unique_ptr<std::istream> stream_;
  std::unique_ptr<Reader> reader_;
};

}  // namespace othello::records
