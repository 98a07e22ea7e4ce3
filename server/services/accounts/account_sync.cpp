#include "server/services/accounts/account_sync.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace othello::runtime {

void AccountSync::apply(const accounts::Changed& changed, Moment now) {
  if (changed.empty()) return;
  tournament::Profiles profiles;
  std::vector<protocol::Skeletons> names_taken;
  for (const accounts::Account& account : changed) {
    changed_at_[account.id.value() % changed_at_.size()] = ++changes_;
    OnlinePlayer* player = with_.sessions.find(account.id);
    if (account.is_member() && (player == nullptr || !player->profile.member))
      names_taken.push_back(protocol::skeletons_of(account.name));
    if (player != nullptr) update(*player, account.profile(), account.standing(), now);
    profiles[account.id] = account.profile();
    if (account.has_left()) with_.on_leaver(account.id);
  }
  // Their rooms may outlast their connections.
  with_.show(profiles, now);
  if (names_taken.empty()) return;
  const auto is_namesake = [&](const OnlinePlayer& other) {
    return !other.profile.member && std::ranges::any_of(names_taken, [&](const protocol::Skeletons& look) {
      return look.resemble(other.look);
    });
  };
  for (OnlinePlayer* guest : with_.sessions.find_all(is_namesake))
    update(*guest, {guest->profile.id, accounts::set_apart(guest->profile.name)}, guest->standing, now);
}

void AccountSync::expel_unadmitted(const accounts::Changed& changed, Moment now) const {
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

void AccountSync::refresh(const accounts::Account& account, Moment now) const {
  expel_unadmitted({account}, now);
  if (OnlinePlayer* player = with_.sessions.find(account.id))
    update(*player, account.profile(), account.standing(), now);
}

void AccountSync::update(OnlinePlayer& player, const protocol::Player& profile,
                         const protocol::Standing& standing, Moment now) const {
  const protocol::Player before = std::exchange(player.profile, profile);
  const bool has_new_standing = std::exchange(player.standing, standing) != standing;
  if (!has_new_standing && before == profile) return;
  if (with_.neighbours != nullptr) with_.neighbours->on_changed(player);
  if (has_new_standing ||
      before.member.value_or(protocol::Membership{}) != profile.member.value_or(protocol::Membership{}))
    player.send(protocol::AccountNews{profile, standing});
  if (before.name == profile.name) return;
  player.note_name();
  player.send(protocol::Renamed{profile});
  with_.show({{profile.id, profile}}, now);
}

void AccountSync::set_closed(bool closed, Moment now) {
  ++changes_;
  with_.site.is_closed = closed;
  if (!closed) return;
  for (OnlinePlayer* guest :
       with_.sessions.find_all([](const OnlinePlayer& player) { return !player.profile.member; }))
    expel(*guest, [](const Session& /*session*/) { return why::site_closed(); }, now);
}

void AccountSync::expel(OnlinePlayer& player, const std::function<Objection(const Session&)>& reason,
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
