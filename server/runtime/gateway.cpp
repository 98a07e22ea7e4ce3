#include "server/runtime/gateway.hpp"

#include <memory>
#include <string>
#include <vector>

namespace othello::runtime {

std::shared_ptr<Session> Gateway::admit(Peer& peer, const protocol::AccountNews& account,
                                        const std::string& digest,
                                        const std::vector<GameCode>& unfinished) const {
  auto remote = parts_.sessions.open(peer, {});
  remote->is_remote = true;
  remote->digest = digest;
  OnlinePlayer& player = parts_.sessions.identify(*remote, account);
  if (player.sessions.empty()) player.unfinished = {unfinished.begin(), unfinished.end()};
  update(*remote, account);
  return remote;
}

void Gateway::update(const Session& remote, const protocol::AccountNews& account) {
  OnlinePlayer& player = *remote.player;
  // Connections here must be told of a change, which the account feed does once it has read it.
  if (!player.sessions.empty()) return;
  player.profile = account.player;
  player.note_name();
  player.standing = account.account;
}

void Gateway::cut_off(Session& remote, Instant since, Moment now) const {
  remote.is_expelled = true;
  parts_.dismiss(remote, now, since);
}

void Gateway::rejoin(const std::shared_ptr<Session>& session, Topic topic, std::shared_ptr<Receipt> receipt,
                     Moment now) const {
  const Caller nobody{.arrival = now, .receipt = std::move(receipt)};
  switch (topic.kind) {
    case Topic::Kind::presence: parts_.challenges.greet(*session); break;
    case Topic::Kind::game: parts_.rooms.submit(GameCode(topic.code), {Rejoin{session}, nobody}, now); break;
    case Topic::Kind::tournament:
      parts_.tournaments.submit(protocol::TournamentCode(topic.code), Rejoin{session}, nobody, now);
      break;
  }
}

void Gateway::take_up(Lease lease) const {
  parts_.shards.add(lease);
  parts_.tournaments.search_again();
  parts_.resync.start();
}

void Gateway::give_up(ShardSet shards, Moment now) const {
  parts_.shards.remove(shards);
  parts_.rooms.give_up(shards, now);
  parts_.tournaments.give_up(shards);
  if (!Topic::presence().is_in(shards)) return;
  parts_.quick_pairing.end_all();
  parts_.challenges.end_all();
  parts_.account_sync.transfers() = {};
}

}  // namespace othello::runtime
