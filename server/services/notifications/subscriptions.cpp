#include "server/services/notifications/subscriptions.hpp"

namespace othello::services {
namespace {

unsigned kinds_in(const protocol::SubscribePush& request) {
  if (!request.kinds) return (1U << words(notification::Kind{}).size()) - 1;
  unsigned kinds = 0;
  for (const notification::Kind kind : *request.kinds) kinds |= notification::bit_of(kind);
  return kinds;
}

}  // namespace

Subscriptions::Subscriptions(Core& core, const Notifier& notifier)
    : Service(core),
      notifier_(notifier),
      unrenewed_(core, std::chrono::days(365), [](Tables& tables, WallTime before, int limit) {
        return tables.push->delete_unrenewed(before, limit);
      }) {}

void Subscriptions::handle(const protocol::SubscribePush& request, const Caller& caller, Moment now) {
  static constexpr std::size_t most_devices = 10;
  notification::Subscription subscription{.endpoint = request.endpoint,
                                          .p256dh = request.p256dh,
                                          .auth = request.auth,
                                          .player = caller.player().profile.id,
                                          .token_digest = caller.session->digest,
                                          .language = request.language.value_or(""),
                                          .kinds = kinds_in(request),
                                          .renewed_at = now.wall};
  const auto service = notifier_.vet(subscription);
  if (!service) return caller.refuse(service.error());
  subscription.service = *service;

  const auto save = [subscription, player = caller.player().profile](Tables& tables) -> Outcome<bool> {
    // A log-out or a ban may have been committed since the request came.
    const accounts::Account account = tables.accounts->account_of(player);
    if (account.has_left() || !account.accepts(subscription.token_digest)) return why::revoked_token();
    std::size_t kept = 1;
    for (const notification::Subscription& other : tables.push->subscriptions_of(player.id)) {
      if (other.endpoint != subscription.endpoint && ++kept > most_devices)
        tables.push->unsubscribe(player.id, other.endpoint);
    }
    tables.push->subscribe(subscription);
    return true;
  };
  core_.store.write<bool>(caller.acting(), save, now, caller.then_acknowledge<bool>());
}

void Subscriptions::handle(const protocol::UnsubscribePush& request, const Caller& caller, Moment now) {
  const auto remove = [request, player = caller.player().profile.id](Tables& tables) {
    tables.push->unsubscribe(player, request.endpoint);
    return true;
  };
  core_.store.write<bool>(caller.acting(), remove, now, caller.then_acknowledge<bool>());
}

}  // namespace othello::services
