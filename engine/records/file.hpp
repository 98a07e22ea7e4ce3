#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "engine/records/reader.hpp"

namespace othello::records {

/// The games of a file, or of standard input if it is called "-". WTHOR games get their names from the
/// .JOU and .TRN files in their folder.
class File {
 public:
  /// Gets each note, with the file's name before it.
  using Tell = std::function<void(const std::string&)>;
  static void on_standard_error(const std::string& note);

  /// Throws `std::runtime_error` if it cannot be opened.
  explicit File(const std::filesystem::path& path, const std::string& encoding = {},
                Tell tell = on_standard_error);
  /// Text that is already in memory.
  static File of_text(std::string name, const std::string& text);

  std::optional<Entry> next();
  int game() const { return reader_->game(); }
  /// The problem with the file's name before it, safe for a terminal.
  std::string describe(const Problem& problem) const;
  /// It is a .wtb file, and the names of its players or tournaments are not beside it.
  bool lacks_name_files() const { return lacks_name_files_; }

 private:
  File() = default;

  std::string name_;
  Tell tell_ = on_standard_error;
  std::unique_ptr<std::istream> stream_;
  std::unique_ptr<Reader> reader_;
  bool lacks_name_files_ = false;
};

/// The board that the flag --position gives, in any spelling that a file may have. Throws
/// `std::invalid_argument`.
Position position_given(const std::string& text);

/// Why that is no value for the flag --encoding; empty if it is one.
std::string check_encoding(const std::string& name);

}  // namespace othello::records
