#include "server/runtime/gateway.hpp"

#include <algorithm>
#include <utility>

#include "server/runtime/services.hpp"

namespace othello::runtime {

std::shared_ptr<Session> Gateway::admit(Peer& peer, const std::string& address,
                                        const protocol::AccountNews& account, const std::string& digest,
                                        const std::vector<GameCode>& unfinished) {
  auto remote = core_.sessions.open(peer, {address});
  remote->is_remote = true;
  remote->digest = digest;
  core_.sessions.identify(*remote, account);
  update(*remote, account, unfinished);
  return remote;
}

void Gateway::update(const Session& remote, const protocol::AccountNews& account,
                     const std::vector<GameCode>& unfinished) {
  OnlinePlayer& player = *remote.player;
  // Connections on this node must be told of a change, which `AccountPoller` does once it has read it.
  if (!player.sessions.empty()) return;
  player.profile = account.player;
  player.note_name();
  player.standing = account.account;
  player.unfinished = {unfinished.begin(), unfinished.end()};
}

void Gateway::dismiss(Session& remote, Moment now, std::optional<Instant> lost_since) {
  if (lost_since) remote.is_expelled = true;
  core_.dismiss(remote, now, lost_since);
}

void Gateway::set_lapsed(Session& remote, std::optional<Instant> since, Moment now) {
  services_.games.set_lapsed(remote, since, now);
}

void Gateway::rejoin(const std::shared_ptr<Session>& session, Topic topic, std::shared_ptr<Receipt> receipt,
                     Moment now) {
  core_.tell_all(&Service::rejoin, session, topic,
                 Caller{.arrival = now, .client = session->client, .receipt = std::move(receipt)});
}

void Gateway::take_up(Lease lease) {
  core_.shards.add(lease);
  resync();
}

bool Gateway::is_busy_in(ShardSet shards) const {
  return std::ranges::any_of(core_.services,
                             [shards](const Service* service) { return service->is_busy_in(shards); });
}

void Gateway::give_up(ShardSet shards, Moment now) {
  core_.shards.remove(shards);
  core_.tell_all(&Service::on_shards_lost, shards, now);
}

void Gateway::hear(const GameNotice& notice) const {
  services_.games.notifier.hear(notice);
}

void Gateway::hear_rating(const protocol::Player& rated) const {
  services_.games.notifier.hear_rating(rated);
}

void Gateway::carry_out(GameCode game, const std::optional<Adjudication>& ruling, Moment now) {
  if (!core_.shards.has(Topic::of(game))) return;
  if (ruling) {
    services_.games.adjudicate(game, *ruling, now);
  } else {
    services_.games.wake(game, now);
  }
}

void Gateway::look(GameCode game, Done<GameSnapshot> done, Moment now) {
  services_.games.look(game, nullptr, std::move(done), now);
}

void Gateway::look(TournamentCode code, Done<TournamentSnapshot> done, Moment now) {
  services_.tournaments.look(code, nullptr, std::move(done), now);
}

Outcome<accounts::Credential> Gateway::redeem(const std::string& transfer, Instant now) {
  return services_.account_sync.redeem_transfer(transfer, now);
}

const Payload& Gateway::own_lobby() {
  return services_.lobby.own_part();
}

void Gateway::set_lobby_of(std::uint64_t node, std::optional<protocol::Lobby> lobby) {
  services_.lobby.set_part(node, std::move(lobby));
}

}  // namespace othello::runtime
