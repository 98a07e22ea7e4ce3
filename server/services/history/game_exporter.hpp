#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/records/writer.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Each call asks for the next piece of a long text, so only one is in memory at a time. An empty piece is
/// the end.
using TextStream = std::function<void(const Done<std::string>&)>;

/// Games as files. They are read from the store, since a game in memory does not hear of a director's
/// correction.
class GameExporter {
 public:
  struct Order {
    Requester requester;
    records::Style style;
    /// The address under which the games can be seen.
    std::string site_url;
  };

  explicit GameExporter(Core& core) : core_(core) {}

  void game(GameCode code, const Order& order, Done<std::string> done);

  struct Picture {
    std::string bytes;
    bool is_public = false;
  };
  /// `draw` runs on the store's thread.
  void picture(GameCode code, std::string (*draw)(const Game&), const Requester& requester,
               Done<Picture> done);

  /// One JSON object with all that is stored about the player.
  TextStream data_of(PlayerId player, const Order& order, WallTime now);
  /// All that are finished, newest first.
  TextStream games_of(PlayerId player, const Order& order);
  /// All that have moves and a result, in the order of the rounds and boards.
  TextStream games_of(const TournamentSnapshot& event, const Order& order);
  /// The same for an arena, in the order of the pairings.
  TextStream games_of(const protocol::TournamentSummary& arena, const Order& order);

 private:
  /// `next_piece` runs on the store's thread, and remembers its own place.
  TextStream stream(const Requester& requester, std::function<std::string(const Tables&)> next_piece);

  Core& core_;
};

}  // namespace othello::services
