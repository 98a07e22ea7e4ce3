#include "engine/records/file.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

namespace fs = std::filesystem;

/// Name files only grow, so of several the longest is the newest.
WthorNames names_beside(const fs::path& games) {
  WthorNames names;
  std::error_code unlisted;
  for (const auto& entry : fs::directory_iterator(fs::absolute(games).parent_path(), unlisted)) {
    const std::string extension = lower_case(entry.path().extension().string());
    if (extension != ".jou" && extension != ".trn") continue;
    std::ifstream stream(entry.path(), std::ios::binary);
    Reader reader(stream);
    reader.next();
    const auto& [players, tournaments] = reader.names();
    if (players.size() > names.players.size()) names.players = players;
    if (tournaments.size() > names.tournaments.size()) names.tournaments = tournaments;
  }
  return names;
}

bool is_wthor(const fs::path& path) {
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) return false;
  std::ifstream stream(path, std::ios::binary);
  return starts_wthor(Source(stream).peek(1));
}

}  // namespace

File::File(const fs::path& path) : name_(path == "-" ? "standard input" : printable(path.string())) {
  if (path == "-") {
    reader_ = std::make_unique<Reader>(std::cin);
    return;
  }
  stream_ = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*stream_) throw std::system_error(errno, std::generic_category(), name_);
  if (std::error_code unknown; fs::is_directory(path, unknown))
    throw std::system_error(std::make_error_code(std::errc::is_a_directory), name_);
  reader_ = std::make_unique<Reader>(*stream_, is_wthor(path) ? names_beside(path) : WthorNames());
}

File::File(std::string name, const std::string& text)
    : name_(std::move(name)),
      stream_(std::make_unique<std::istringstream>(text)),
      reader_(std::make_unique<Reader>(*stream_)) {}

std::string File::describe(const Problem& problem) const {
  return name_ + ": " + problem.text();
}

}  // namespace othello::records
