#pragma once

#include <cstdio>
#include <string>

#include "engine/records/writer.hpp"

namespace othello::tool {

/// A new file that takes games one by one, so that none is lost however the program ends. It throws
/// `std::exception` sooner than overwrite another, and is removed again if it stays empty.
class GameFile {
 public:
  /// In the format that its extension names. Without a path, it is the first free one of rate-1.pgn,
  /// rate-2.pgn and so on.
  explicit GameFile(std::string path);
  GameFile(const GameFile&) = delete;
  GameFile& operator=(const GameFile&) = delete;
  ~GameFile();

  const std::string& path() const { return path_; }
  void add(const records::Record& record);

 private:
  std::string path_;
  records::Format format_ = records::Format::pgn;
  std::FILE* file_ = nullptr;
  bool is_empty_ = true;
};

}  // namespace othello::tool
