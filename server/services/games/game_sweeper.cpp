#include "server/services/games/game_sweeper.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

namespace othello::services {

GameSweeper::GameSweeper(Core& core, GameHost& host)
    : Service(core),
      host_(host),
      chat_(
          core, core.limits.game.chat,
          [](Tables& tables, WallTime before, int limit) { return tables.chat->delete_aged(before, limit); }),
      unplayed_(core, core.limits.game.unplayed, [](Tables& tables, WallTime before, int limit) {
        return tables.games->delete_unplayed(before, limit);
      }) {}

void GameSweeper::tick(Moment now) {
  chat_.tick(now);
  unplayed_.tick(now);
  if (std::exchange(*has_failed_, false)) next_resync_ = std::min(next_resync_, now.instant + retry_delay);
  if (now.instant >= next_resync_) wake_ticking();
  if (now.instant < next_expiry_) return;
  next_expiry_ = now.instant + std::chrono::minutes(1);
  if (const auto certain = core_.monitor.certain_time(now.instant)) expire_idle(*certain);
}

void GameSweeper::expire_idle(WallTime certain) {
  constexpr int most_at_once = 1000;
  const game::Policy& policy = core_.limits.game;
  const IdleQuery query{certain - policy.unjoined, certain - policy.deserted, most_at_once};
  core_.store.read<std::vector<GameCode>>(
      Lane::browse, {}, [query](const Tables& tables) { return tables.games->idle(query); },
      [this, certain](const Outcome<std::vector<GameCode>>& codes, Moment now) {
        if (!codes) return;
        for (const GameCode code : *codes) host_.submit(code, {Expire{certain}, {.arrival = now}}, now);
      });
}

void GameSweeper::wake_ticking() {
  next_resync_ = Instant::max();
  const auto report = [failed = has_failed_](std::optional<protocol::ErrorCode> refusal) {
    *failed |= refusal.has_value();
  };
  const Caller nobody{.receipt = std::make_shared<Receipt>(report)};
  core_.store.read<std::vector<GameCode>>(
      Lane::play, {},
      [shards = core_.shards.held()](const Tables& tables) { return tables.games->ticking_in(shards); },
      nobody.then<std::vector<GameCode>>([this, nobody](const std::vector<GameCode>& codes, Moment now) {
        for (const GameCode code : codes) {
          if (core_.shards.has(Topic::of(code)) && host_.find(code) == nullptr)
            host_.submit(code, {Wake{}, {.arrival = now, .receipt = nobody.receipt}}, now);
        }
      }));
}

}  // namespace othello::services
