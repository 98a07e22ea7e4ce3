#include "server/runtime/roster.hpp"

#include <functional>
#include <optional>
#include <string>

#include "protocol/text.hpp"

namespace othello::runtime {

void Roster::apply(const accounts::Changed& changed, Moment now) {
  for (const accounts::Account& account : changed) {
    transfers_.revoke(account.id);
    changed_at_[account.id.value() % changed_at_.size()] = ++changes_;
    OnlinePlayer* player = with_.sessions.find(account.id);
    const bool was_member = player != nullptr && player->profile.member;
    if (player != nullptr) update(*player, account.profile(), account.standing(), now);
    // Their rooms may outlast their connections.
    with_.show(account.profile(), now);
    if (was_member || !account.is_member()) continue;
    const std::string key = protocol::name_key(account.name);
    const auto is_namesake = [&](const OnlinePlayer& other) {
      return other.name_key == key && other.profile.id != account.id;
    };
    for (OnlinePlayer* guest : with_.sessions.find_all(is_namesake))
      update(*guest, {guest->profile.id, accounts::set_apart(guest->profile.name)}, guest->standing, now);
  }
}

void Roster::expel_unadmitted(const accounts::Changed& changed, Moment now) const {
  for (const accounts::Account& account : changed) {
    if (OnlinePlayer* player = with_.sessions.find(account.id))
      expel(
          *player,
          [&](const Session& session) {
            return unless_admitted(account, session.digest, with_.site.is_closed);
          },
          now);
  }
}

void Roster::refresh(const accounts::Account& account, Moment now) const {
  expel_unadmitted({account}, now);
  if (OnlinePlayer* player = with_.sessions.find(account.id))
    update(*player, account.profile(), account.standing(), now);
}

void Roster::update(OnlinePlayer& player, const protocol::Player& profile, const protocol::Standing& standing,
                    Moment now) const {
  const protocol::Player before = std::exchange(player.profile, profile);
  if (std::exchange(player.standing, standing) != standing ||
      before.member.value_or(protocol::Membership{}) != profile.member.value_or(protocol::Membership{}))
    player.send(protocol::Account{profile, standing});
  if (before.name == profile.name) return;
  player.name_key = protocol::name_key(profile.name);
  player.send(protocol::Renamed{profile});
  with_.show(profile, now);
}

void Roster::set_closed(bool closed, Moment now) {
  with_.site.is_closed = closed;
  if (!closed) return;
  for (OnlinePlayer* guest :
       with_.sessions.find_all([](const OnlinePlayer& player) { return !player.profile.member; }))
    expel(*guest, [](const Session& /*session*/) { return accounts::closed_site(); }, now);
}

void Roster::expel(OnlinePlayer& player,
                   const std::function<std::optional<protocol::Refusal>(const Session&)>& reason,
                   Moment now) const {
  for (const auto& [number, session] : Followers(player.sessions)) {
    const auto refusal = reason(*session);
    if (!refusal) continue;
    session->send(protocol::Error::of(*refusal));
    session->is_expelled = true;
    session->peer->expel();
    with_.dismiss(*session, now);
  }
}

}  // namespace othello::runtime
