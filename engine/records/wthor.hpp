#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/record.hpp"
#include "engine/records/source.hpp"

namespace othello::records {

/// WTHOR's games refer by number to the names in WTHOR.JOU and WTHOR.TRN.
struct WthorNames {
  std::vector<std::string> players;
  std::vector<std::string> tournaments;
};

bool starts_wthor(std::string_view bytes);

/// Reads WTHOR files, also when several are joined end to end. Name files serve the games after them.
class WthorReader {
 public:
  /// Names are in Latin-1, unless an `encoding` is named.
  WthorReader(Source& source, WthorNames& names, const std::string& encoding)
      : source_(source), names_(names), decoder_(encoding.empty() ? "ISO-8859-1" : encoding) {}

  /// Nothing at the end. After a `Broken` that is not about one game, that is next.
  std::optional<Record> read();
  bool has_given_up() const { return has_given_up_; }

 private:
  void read_header();
  void read_names(std::size_t count);
  Record read_game();
  [[noreturn]] void give_up(Broken broken);

  Source& source_;
  WthorNames& names_;
  Decoder decoder_;
  std::uint32_t games_left_ = 0;
  std::string year_;
  bool has_given_up_ = false;
};

}  // namespace othello::records
