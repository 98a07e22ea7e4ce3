#include "server/services/accounts/account_poller.hpp"

#include <cstdint>

namespace othello::runtime {

void AccountPoller::tick(Instant now) {
  constexpr int most_at_once = 500;
  if (now < next_read_) return;
  next_read_ = Instant::max();
  with_.store.read<News>(
      [after = applied_](const Tables& tables) {
        return News{tables.roll.is_closed(), tables.roll.changes_after(after, most_at_once)};
      },
      [this](const protocol::Refusal& /*refusal*/, Moment then) {
        next_read_ = then.instant + with_.interval;
      },
      [this, asked_at = with_.account_sync.changes()](const News& news, Moment then) {
        next_read_ = then.instant + (news.changes.size() < most_at_once ? with_.interval : Millis{});
        apply(news, asked_at, then);
      });
}

/// What this server has changed since the read began is newer than the news, and waits for the next read.
void AccountPoller::apply(const News& news, std::uint64_t asked_at, Moment now) {
  if (news.is_closed != with_.site.is_closed && with_.account_sync.changes() == asked_at)
    with_.account_sync.set_closed(news.is_closed, now);
  accounts::Changed changed;
  for (const auto& [number, account] : news.changes) {
    if (with_.account_sync.has_changed(account.id, asked_at)) break;
    changed.push_back(account);
    applied_ = number;
  }
  with_.account_sync.apply(changed, now);
  with_.account_sync.expel_unadmitted(changed, now);
}

}  // namespace othello::runtime
