#include "server/game/chat.hpp"

#include <algorithm>
#include <iterator>

namespace othello::game {

using protocol::Channel;
using protocol::ChatLine;

Channel channel_of(const GameRecord& record, PlayerId player) {
  if (record.has_ended()) return Channel::all;
  return record.seat_of(player) ? Channel::players : Channel::spectators;
}

void ChatLog::add(const ChatLine& line) {
  // Counted by channel, so that a talkative crowd does not push out what the players said.
  if (std::ranges::count(lines_, line.channel, &ChatLine::channel) == kept) {
    lines_.erase(std::ranges::find(lines_, line.channel, &ChatLine::channel));
  }
  lines_.push_back(line);
}

std::vector<ChatLine> ChatLog::read_by(const GameRecord& record, PlayerId player) const {
  const Channel closed = record.seat_of(player) ? Channel::spectators : Channel::players;
  std::vector<ChatLine> lines;
  std::ranges::copy_if(lines_, std::back_inserter(lines),
                       [&](const ChatLine& line) { return line.channel != closed; });
  if (std::ssize(lines) > kept) lines.erase(lines.begin(), lines.end() - kept);
  return lines;
}

}  // namespace othello::game
