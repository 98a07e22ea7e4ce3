#include "server/store/sql/game_table.hpp"

#include <algorithm>
#include <limits>

namespace othello::store {

using protocol::Status;
using runtime::Bookmark;

void GameTable::put(const GameRecord& record) {
  const auto [entry, is_new] = records_.try_emplace(record.code, record);
  // A seat is taken once and never given up.
  if (is_new || entry->second.players != record.players) {
    for (const Color color : both_colors) {
      if (const auto player = record.players[color]) seats_.emplace(*player, record.code);
    }
  }
  if (!is_new) entry->second = record;
}

void GameTable::erase(GameCode code) {
  const auto found = records_.find(code);
  if (found == records_.end()) return;
  for (const Color color : both_colors) {
    if (const auto player = found->second.players[color]) seats_.erase({*player, code});
  }
  records_.erase(found);
}

const GameRecord* GameTable::find(GameCode code) const {
  const auto found = records_.find(code);
  return found == records_.end() ? nullptr : &found->second;
}

std::vector<GameRecord> GameTable::of_player(PlayerId player) const {
  std::vector<GameRecord> records;
  for (auto seat = seats_.lower_bound({player, {}}); seat != seats_.end() && seat->first == player; ++seat) {
    records.push_back(records_.at(seat->second));
  }
  return records;
}

std::vector<GameCode> GameTable::ticking_in(runtime::ShardSet shards) const {
  std::vector<GameCode> codes;
  for (const auto& [code, record] : records_) {
    if (record.has_deadline() && runtime::Topic::of(code).is_in(shards)) codes.push_back(code);
  }
  return codes;
}

std::vector<GameRecord> page_of(std::vector<GameRecord> records, const runtime::GameQuery& query) {
  std::erase_if(records, [&](const GameRecord& record) {
    const bool is_wanted = query.finished ? record.status == Status::finished : !record.has_ended();
    return !is_wanted || (query.listed && !record.is_listed()) ||
           (query.before && Bookmark::of(record) >= *query.before);
  });
  std::ranges::sort(records, std::greater{}, Bookmark::of);
  if (std::ssize(records) > query.limit) records.resize(query.limit);
  return records;
}

std::vector<GameRecord> contested_by(
    PlayerId person, const accounts::AccountTable& roll,
    const std::function<std::vector<GameRecord>(const runtime::GameQuery&)>& page) {
  std::set<std::optional<PlayerId>> own{person};
  for (const accounts::Account& bot : roll.bots_of(person)) own.insert(bot.id);
  std::vector<GameRecord> contested;
  for (const auto& player : own) {
    for (const GameRecord& record :
         page({.player = player.value_or(person), .limit = std::numeric_limits<int>::max()})) {
      if (record.status == Status::playing && !record.computer() &&
          own.contains(record.players.black) != own.contains(record.players.white))
        contested.push_back(record);
    }
  }
  return contested;
}

bool is_idle(const GameRecord& record, const runtime::IdleQuery& query) {
  if (record.has_ended() || record.has_deadline()) return false;
  return record.updated_at < (record.status == Status::waiting ? query.waiting_before : query.playing_before);
}

}  // namespace othello::store
