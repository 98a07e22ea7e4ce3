#pragma once

#include <deque>
#include <optional>

#include "server/ports/store.hpp"

namespace othello::runtime {

/// Reads games for downloads. All downloads take turns, a page at a time, so however many
/// there are, a game that has to be loaded waits behind one page at most.
class GameExporter {
 public:
  static constexpr int page_size = 50;

  explicit GameExporter(GameReader& games) : games_(games) {}

  /// Newest first. A page with fewer than `page_size` games is the last.
  void read(PlayerId player, std::optional<Bookmark> before, Reply<GameReader::Games> done);
  /// Up to `page_size` games.
  void read(std::vector<GameCode> codes, Reply<GameReader::Games> done);

 private:
  struct Wanted {
    std::variant<GameQuery, std::vector<GameCode>> which;
    Reply<GameReader::Games> done;
  };

  void add(Wanted wanted);
  void read_first();

  GameReader& games_;
  /// The first is being read.
  std::deque<Wanted> queue_;
};

}  // namespace othello::runtime
