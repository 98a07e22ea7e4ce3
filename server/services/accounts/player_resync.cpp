#include "server/services/accounts/player_resync.hpp"

#include <algorithm>
#include <utility>

namespace othello::services {

void PlayerResync::tick(Moment now) {
  // Few, so that the server's other reads do not wait behind them.
  constexpr int players_at_once = 4;
  if (now.instant < not_before_ || reads_ > 0 || !std::exchange(is_wanted_, false)) return;
  for (const OnlinePlayer* player :
       core_.sessions.find_all([](const OnlinePlayer& each) { return !each.sessions.empty(); }))
    unread_.push_back(player->profile.id);
  for (int count = 0; count < players_at_once; ++count) read_next();
}

void PlayerResync::read_next() {
  const OnlinePlayer* player = nullptr;
  for (; player == nullptr && !unread_.empty(); unread_.pop_back())
    player = core_.sessions.find(unread_.back());
  if (player == nullptr) return;

  // Only the difference is applied, since notices that come during the read are newer than it.
  const auto compare = [claimed = player->profile, known = player->unfinished](const Tables& tables) {
    Found found{tables.accounts->account_of(claimed), known};
    std::vector<GameCode> missed;
    for (const GameCode code : tables.games->unfinished_of(claimed.id)) {
      if (found.ended.erase(code) == 0) missed.push_back(code);
    }
    found.missed = tables.games->find_all(missed);
    return found;
  };
  ++reads_;
  core_.store.read<Found>(Lane::play, {}, compare,
                          [this, asked_at = sync_.changes()](const Outcome<Found>& found, Moment now) {
                            --reads_;
                            if (!found) {
                              is_wanted_ = true;
                              unread_.clear();
                              not_before_ = now.instant + retry_delay;
                              return;
                            }
                            if (!sync_.has_changed(found->account.id, asked_at))
                              sync_.refresh(found->account, now);
                            take_in(*found);
                            read_next();
                          });
}

void PlayerResync::take_in(const Found& found) {
  OnlinePlayer* player = core_.sessions.find(found.account.id);
  if (player == nullptr) return;
  for (const GameCode code : found.ended) player->unfinished.erase(code);
  for (const game::GameRecord& record : found.missed) {
    if (record.has_ended() || !player->unfinished.insert(record.code).second) continue;
    const auto follows = [&](const auto& entry) { return entry.second->follows(record.code); };
    if (record.status == protocol::Status::playing && std::ranges::none_of(player->sessions, follows))
      player->send(protocol::GameStarted{record.code, record.seat_of(found.account.id).value_or(Color::black),
                                         record.tournament, protocol::if_set(record.terms.is_slow())});
  }
}

}  // namespace othello::services
