#include "server/services/notifications/outbox.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "server/services/notifications/compose.hpp"

namespace othello::services {
namespace {

constexpr int pushes_a_service = 32;
/// Each takes a descriptor, of which few are kept from connections.
constexpr int pushes_in_all = 128;

Millis backoff_after(int failures) {
  constexpr int most_doublings = 11;
  return std::min<Millis>(std::chrono::seconds(2 << std::min(failures, most_doublings)),
                          std::chrono::hours(1));
}

}  // namespace

void Outbox::tick(Moment now) {
  const bool has_news = commits_seen_ != core_.commits.count_exclusive();
  if (is_reading_ || now.instant < (has_news ? rests_until_ : next_read_)) return;
  if (!core_.shards.has(Topic::presence()) || !core_.commits.is_open()) return;
  is_reading_ = true;
  commits_seen_ = core_.commits.count_exclusive();
  core_.store.read<Batch>(
      Lane::browse, {},
      [now, under_way = under_way_](const Tables& tables) { return next_batch(tables, under_way, now.site); },
      [this](const Outcome<Batch>& batch, Moment then) {
        is_reading_ = false;
        // Other nodes fill it too, and what was put off comes due.
        next_read_ = then.instant + std::min(core_.cluster.account_poll_interval(),
                                             batch && batch->is_empty_outbox ? Millis::max() : retry_delay);
        if (!batch) return;
        for (const Letter& letter : batch->letters) send(letter, then);
      });
}

Outbox::Batch Outbox::next_batch(const Tables& tables, const UnderWay& under_way, SiteTime now) {
  Batch batch;
  std::int64_t room = pushes_in_all;
  for (const auto& [service, parcels] : under_way) room -= std::ssize(parcels);
  const std::vector<std::string> services = tables.push->services();
  batch.is_empty_outbox = services.empty();
  // However many services are dead, they leave the others a share.
  const int share = std::clamp(pushes_in_all / static_cast<int>(services.size() + 1), 1, pushes_a_service);
  std::map<PlayerId, int> waiting;
  for (const std::string& service : services) {
    const auto found = under_way.find(service);
    auto taken = found == under_way.end() ? UnderWay::mapped_type() : found->second;
    if (std::ssize(taken) >= share) continue;
    for (const Parcel& parcel : tables.push->due(service, now, share)) {
      if (room <= 0 || std::ssize(taken) >= share) break;
      if (!taken.emplace(parcel.subscription.endpoint, parcel.notice.subject).second) continue;
      --room;
      auto& content = batch.letters.emplace_back(Letter{parcel, compose(tables, parcel, now)}).content;
      if (!content) continue;
      const auto [count, is_new] = waiting.try_emplace(parcel.notice.to);
      if (is_new) count->second = static_cast<int>(tables.waiting_for(parcel.notice.to).size());
      content->waiting = count->second;
    }
  }
  return batch;
}

bool Outbox::is_still_news(const notification::Notice& notice) const {
  using notification::Kind;
  const OnlinePlayer* player = core_.sessions.find(notice.to);
  const bool is_on_every_page = notice.kind == Kind::challenge || notice.kind == Kind::start;
  if (is_on_every_page && player != nullptr && player->is_looking()) return false;
  return notice.subject.sort != notification::Subject::Sort::challenge ||
         challenges_.is_open(PlayerId(notice.subject.code), notice.to);
}

void Outbox::send(const Letter& letter, Moment now) {
  const Parcel& parcel = letter.parcel;
  under_way_[parcel.subscription.service].emplace(parcel.subscription.endpoint, parcel.notice.subject);
  if (!letter.content || !core_.site.push_key || !is_still_news(parcel.notice))
    return conclude(parcel, [parcel](PushTable& table) { table.remove(parcel); }, now);
  notifier_.send(
      {parcel.subscription, protocol::write(*letter.content), letter.content->tag,
       std::chrono::ceil<std::chrono::seconds>(std::max(parcel.notice.expires - now.site, Millis{}))},
      [this, parcel](const Delivery& delivery) { on_delivery(parcel, delivery); });
}

void Outbox::on_delivery(const Parcel& parcel, const Delivery& delivery) {
  using enum Delivery::Status;
  const Moment now = core_.monitor.check();
  const std::string& service = parcel.subscription.service;
  if (delivery.status == accepted) {
    ++core_.statistics.pushes_accepted;
    last_failure_.erase(service);
  } else if (delivery.status == gone) {
    spdlog::debug("a subscription at {} has ended", service);
  } else {
    ++core_.statistics.pushes_failed;
    if (std::exchange(last_failure_[service], delivery.cause) != delivery.cause)
      spdlog::warn("a notification to {} {}: {}", service,
                   delivery.status == failed ? "will be tried again" : "was dropped", delivery.cause);
  }
  const SiteTime retry = now.site + std::max(backoff_after(parcel.failures), delivery.retry_after);
  conclude(
      parcel,
      [parcel, retry, status = delivery.status](PushTable& table) {
        if (status == gone) {
          table.unsubscribe(parcel.subscription.player, parcel.subscription.endpoint);
        } else if (status == failed && retry < parcel.notice.expires) {
          table.put_off(parcel, retry);
        } else {
          table.remove(parcel);
        }
      },
      now);
}

void Outbox::conclude(const Parcel& parcel, std::function<void(PushTable&)> outcome, Moment now) {
  const auto save = [outcome = std::move(outcome)](Tables& tables) {
    outcome(*tables.push);
    return true;
  };
  core_.store.write<bool>({}, save, now, [this, parcel](const Outcome<bool>& saved, Moment then) {
    auto& parcels = under_way_[parcel.subscription.service];
    parcels.erase({parcel.subscription.endpoint, parcel.notice.subject});
    if (parcels.empty()) under_way_.erase(parcel.subscription.service);
    if (!saved) next_read_ = rests_until_ = then.instant + 5 * retry_delay;
  });
}

}  // namespace othello::services
