#pragma once

#include <unordered_map>
#include <vector>

#include "protocol/server_message.hpp"
#include "server/model/game/record.hpp"

namespace othello::game {

/// Until the end, players and spectators talk apart, so that nobody is told a move.
protocol::Channel channel_of(const GameRecord& record, PlayerId player);

/// A game's chat: the last lines of each channel.
class ChatLog {
 public:
  explicit ChatLog(std::vector<StoredLine> lines) : lines_(std::move(lines)) {}

  bool empty() const { return lines_.empty(); }
  std::int64_t next_number() const { return lines_.empty() ? 1 : lines_.back().number + 1; }
  /// If `channel` is full, the number of its oldest line, which the next line replaces.
  std::optional<std::int64_t> oldest_if_full(protocol::Channel channel) const;
  void add(const protocol::ChatLine& line);
  /// Shows a new name, or that of a deleted account, on the player's lines.
  void show(const std::unordered_map<PlayerId, protocol::Player>& players);

  /// The lines that `player` would have received, oldest first.
  std::vector<protocol::ChatLine> read_by(const GameRecord& record, PlayerId player) const;

 private:
  static constexpr int kept = 30;

  std::vector<StoredLine> lines_;
};

}  // namespace othello::game
