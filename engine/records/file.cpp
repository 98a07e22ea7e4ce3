#include "engine/records/file.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

namespace fs = std::filesystem;

/// Name files only grow, so of several the longest is the newest.
WthorNames names_beside(const fs::path& games, const std::string& encoding, const File::Tell& tell) {
  WthorNames names;
  std::error_code unlisted;
  for (const auto& entry : fs::directory_iterator(fs::absolute(games).parent_path(), unlisted)) {
    const std::string extension = lower_case(entry.path().extension().string());
    if (extension != ".jou" && extension != ".trn") continue;
    std::ifstream stream(entry.path(), std::ios::binary);
    Reader reader(stream, encoding);
    if (const auto found = reader.next(); found && std::holds_alternative<Problem>(*found))
      tell(printable(entry.path().string()) + " is not used: " + std::get<Problem>(*found).text());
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

void File::on_standard_error(const std::string& note) {
  std::cerr << note + "\n";
}

File::File(const fs::path& path, const std::string& encoding, Tell tell)
    : name_(path == "-" ? "standard input" : printable(path.string())), tell_(std::move(tell)) {
  if (path == "-") {
    reader_ = std::make_unique<Reader>(std::cin, encoding);
    return;
  }
  stream_ = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*stream_) throw std::system_error(errno, std::generic_category(), name_);
  if (std::error_code unknown; fs::is_directory(path, unknown))
    throw std::system_error(std::make_error_code(std::errc::is_a_directory), name_);
  WthorNames names = is_wthor(path) ? names_beside(path, encoding, tell_) : WthorNames();
  lacks_name_files_ =
      lower_case(path.extension().string()) == ".wtb" && (names.players.empty() || names.tournaments.empty());
  reader_ = std::make_unique<Reader>(*stream_, encoding, std::move(names));
}

File File::of_text(std::string name, const std::string& text) {
  File file;
  file.name_ = std::move(name);
  file.stream_ = std::make_unique<std::istringstream>(text);
  file.reader_ = std::make_unique<Reader>(*file.stream_, "UTF-8");
  return file;
}

std::optional<Entry> File::next() {
  auto entry = reader_->next();
  for (const Note& note : reader_->take_notes()) tell_(name_ + ": " + note.text());
  return entry;
}

std::string File::describe(const Problem& problem) const {
  return name_ + ": " + problem.text() + (problem.is_undecodable() ? ", with --encoding" : "");
}

Position position_given(const std::string& text) {
  File file = File::of_text("--position", text);
  const auto entry = file.next();
  const auto* problem = entry ? std::get_if<Problem>(&*entry) : nullptr;
  const auto* record = entry ? std::get_if<Record>(&*entry) : nullptr;
  if (record != nullptr && record->game.ply() == 0 && !file.next()) return record->game.start();
  throw std::invalid_argument("--position takes 64 squares of X, O or -, a space, then X or O to move" +
                              (problem != nullptr && problem->game > 0 ? ": " + problem->cause.text() : ""));
}

std::string check_encoding(const std::string& name) {
  return Decoder::knows(name)
             ? ""
             : quote(name) + " is not an encoding: use a name such as windows-1252 or shift_jis";
}

}  // namespace othello::records
