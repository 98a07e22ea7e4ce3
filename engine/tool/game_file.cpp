#include "engine/tool/game_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::tool {
namespace {

records::Format format_of(const std::string& path) {
  const std::string extension = std::filesystem::path(path).extension();
  if (const auto format = records::format_called(after_any(extension, "."))) return *format;
  throw std::invalid_argument(printable(path) +
                              " must end in .pgn, .ggf, .sgf, .json or .txt, to name a format");
}

}  // namespace

GameFile::GameFile(std::string path) : path_(std::move(path)) {
  const bool is_given = !path_.empty();
  if (is_given) format_ = format_of(path_);
  for (int number = 1;; ++number) {
    if (!is_given) path_ = fmt::format("rate-{}.pgn", number);
    file_ = std::fopen(path_.c_str(), "wx");
    if (file_ != nullptr) break;
    if (errno != EEXIST)
      throw std::system_error(errno, std::generic_category(), "cannot write " + printable(path_));
    if (is_given)
      throw std::runtime_error(printable(path_) + " exists already: remove it, or name another file");
  }
}

GameFile::~GameFile() {
  std::ignore = std::fclose(file_);
  if (is_empty_) std::ignore = std::remove(path_.c_str());
}

void GameFile::add(const records::Record& record) {
  if (std::fputs(write(record, {format_}).c_str(), file_) < 0 || std::fflush(file_) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + printable(path_));
  is_empty_ = false;
}

}  // namespace othello::tool
