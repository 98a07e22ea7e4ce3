#include "server/model/game/chat.hpp"

#include <algorithm>

namespace othello::game {

using protocol::Channel;
using protocol::ChatLine;

Channel channel_of(const GameRecord& record, PlayerId player) {
  if (record.has_ended()) return Channel::all;
  return record.seat_of(player) ? Channel::players : Channel::spectators;
}

/// Counted by channel, so that a talkative crowd does not push out what the players said.
std::optional<std::int64_t> ChatLog::oldest_if_full(Channel channel) const {
  const auto is_there = [channel](const StoredLine& stored) { return stored.line.channel == channel; };
  if (std::ranges::count_if(lines_, is_there) < kept) return std::nullopt;
  return std::ranges::find_if(lines_, is_there)->number;
}

void ChatLog::add(const ChatLine& line) {
  const auto oldest = oldest_if_full(line.channel);
  lines_.push_back({next_number(), line});
  std::erase_if(lines_, [&](const StoredLine& stored) { return stored.number == oldest; });
}

void ChatLog::show(const std::unordered_map<PlayerId, protocol::Player>& players) {
  for (StoredLine& stored : lines_) {
    if (const auto speaker = players.find(stored.line.from.id); speaker != players.end())
      stored.line.from = speaker->second;
  }
}

std::vector<ChatLine> ChatLog::read_by(const GameRecord& record, PlayerId player) const {
  const Channel closed = record.seat_of(player) ? Channel::spectators : Channel::players;
  std::vector<ChatLine> lines;
  for (const StoredLine& stored : lines_) {
    if (stored.line.channel != closed) lines.push_back(stored.line);
  }
  if (std::ssize(lines) > kept) lines.erase(lines.begin(), lines.end() - kept);
  return lines;
}

}  // namespace othello::game
