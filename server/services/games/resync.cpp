#include "server/services/games/resync.hpp"

#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace othello::runtime {

void Resync::tick(Instant now) {
  // Few, so that other reads do not wait behind them.
  constexpr int players_at_once = 4;
  if (std::exchange(*has_failed_, false)) try_again(now);
  if (now < not_before_) return;
  if (std::exchange(needs_games_, false)) read_games();
  if (reads_ > 0 || !std::exchange(needs_players_, false)) return;
  for (const OnlinePlayer* player :
       with_.sessions.find_all([](const OnlinePlayer& each) { return !each.sessions.empty(); }))
    unread_.push_back(player->profile.id);
  for (int count = 0; count < players_at_once; ++count) read_next_player();
}

void Resync::try_again(Instant now) {
  start();
  unread_.clear();
  not_before_ = now + retry_delay;
}

void Resync::read_games() {
  with_.games.ticking_in(with_.shards.held(), [this](const std::optional<std::vector<GameCode>>& codes) {
    if (!codes) {
      *has_failed_ = true;
      return;
    }
    const Moment now = with_.watchdog.now();
    // If a load fails, the game is still missing.
    const auto receipt =
        std::make_shared<Receipt>([failed = has_failed_](std::optional<protocol::ErrorCode> refusal) {
          *failed |= refusal.has_value();
        });
    for (const GameCode code : *codes) {
      if (with_.shards.has(Topic::of(code)) && with_.rooms.find(code) == nullptr)
        with_.rooms.submit(code, {Wake{}, {.arrival = now, .receipt = receipt}}, now);
    }
  });
}

void Resync::read_next_player() {
  const OnlinePlayer* player = nullptr;
  for (; player == nullptr && !unread_.empty(); unread_.pop_back())
    player = with_.sessions.find(unread_.back());
  if (player == nullptr) return;
  ++reads_;
  with_.players.load_player(
      player->profile, [this, known = player->unfinished,
                        asked_at = with_.account_sync.changes()](const std::optional<StoredPlayer>& stored) {
        const Moment now = with_.watchdog.now();
        --reads_;
        if (!stored) {
          *has_failed_ = true;
          return;
        }
        if (!with_.account_sync.has_changed(stored->account.id, asked_at))
          with_.account_sync.refresh(stored->account, now);
        take_in(*stored, known);
        read_next_player();
      });
}

/// Word that has come since the read began is newer than the read.
void Resync::take_in(const StoredPlayer& stored, const std::set<GameCode>& known_before) {
  OnlinePlayer* player = with_.sessions.find(stored.account.id);
  if (player == nullptr) return;
  std::set<GameCode> ended = known_before;
  std::vector<GameCode> missed;
  for (const GameCode code : stored.unfinished) {
    if (ended.erase(code) == 0) missed.push_back(code);
  }
  for (const GameCode code : ended) player->unfinished.erase(code);
  if (!missed.empty()) announce(missed, stored.account.id);
}

void Resync::announce(const std::vector<GameCode>& codes, PlayerId player) {
  with_.games.load(codes, [this, player](const std::optional<GameReader::Games>& games) {
    if (!games) {
      *has_failed_ = true;
      return;
    }
    OnlinePlayer* online = with_.sessions.find(player);
    for (const game::NamedRecord& stored : *games) {
      const game::GameRecord& record = stored.record;
      if (online == nullptr || record.has_ended() || !online->unfinished.insert(record.code).second) continue;
      const auto follows = [&](const auto& entry) { return entry.second->follows(record.code); };
      if (record.status == protocol::Status::playing && std::ranges::none_of(online->sessions, follows))
        online->send(protocol::GameStarted{record.code, record.seat_of(player).value_or(Color::black),
                                           record.tournament});
    }
  });
}

}  // namespace othello::runtime
