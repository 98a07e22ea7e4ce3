#include "server/services/accounts/account_poller.hpp"

namespace othello::services {

void AccountPoller::start() {
  core_.store.read_now([this](const Tables& tables) {
    core_.site.is_closed = tables.site->is_closed();
    applied_ = tables.accounts->last_change();
  });
  next_read_ = core_.monitor.last_check().instant + core_.cluster.account_poll_interval();
}

void AccountPoller::tick(Moment now) {
  constexpr int most_at_once = 500;
  if (now.instant < next_read_) return;
  next_read_ = Instant::max();
  core_.store.read<News>(
      Lane::play, {},
      [after = applied_](const Tables& tables) {
        return News{tables.site->is_closed(), tables.accounts->changes_after(after, most_at_once)};
      },
      [this, asked_at = sync_.changes()](const Outcome<News>& news, Moment then) {
        const bool has_more = news && news->changes.size() == most_at_once;
        next_read_ = then.instant + (has_more ? Millis{} : core_.cluster.account_poll_interval());
        if (news) apply(*news, asked_at, then);
      });
}

/// Whatever this server has itself changed since the read began is newer than the news. That part waits for
/// the next read.
void AccountPoller::apply(const News& news, std::uint64_t asked_at, Moment now) {
  if (news.is_closed != core_.site.is_closed && sync_.changes() == asked_at)
    sync_.set_closed(news.is_closed, now);
  Changed changed;
  for (const auto& [number, account] : news.changes) {
    if (sync_.has_changed(account.id, asked_at)) break;
    changed.push_back(account);
    applied_ = number;
  }
  sync_.apply(changed, now);
}

}  // namespace othello::services
