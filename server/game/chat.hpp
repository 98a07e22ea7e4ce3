#pragma once

#include <vector>

#include "protocol/server_message.hpp"
#include "server/game/record.hpp"

namespace othello::game {

/// Until the end, players and spectators talk apart, so that nobody is told a move.
protocol::Channel channel_of(const GameRecord& record, PlayerId player);

/// A game's recent chat, kept while its room is in memory so that a reload does not lose it.
class ChatLog {
 public:
  void add(const protocol::ChatLine& line);
  /// The lines that `player` would have received, oldest first.
  std::vector<protocol::ChatLine> read_by(const GameRecord& record, PlayerId player) const;

 private:
  static constexpr int kept = 30;

  std::vector<protocol::ChatLine> lines_;
};

}  // namespace othello::game
