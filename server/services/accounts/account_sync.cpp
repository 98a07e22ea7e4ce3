#include "server/services/accounts/account_sync.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

namespace othello::services {

void AccountSync::write(Requester requester, Amendment work, Moment now, Done<Changed> done) {
  const auto step = [work = std::move(work)](Tables& tables) {
    Outcome<Changed> changed = work(tables);
    for (const Account& account : changed ? *changed : Changed()) tables.accounts->note_change(account.id);
    return changed;
  };
  core_.store.write<Changed>(std::move(requester), step, now,
                             [this, done = std::move(done)](const Outcome<Changed>& changed, Moment then) {
                               if (changed) {
                                 for (const Account& account : *changed) revoke_transfer(account.id);
                                 show(*changed);
                               }
                               done(changed, then);
                               if (changed) expel_unadmitted(*changed, then);
                             });
}

void AccountSync::apply(const Changed& changed, Moment now) {
  show(changed);
  expel_unadmitted(changed, now);
}

void AccountSync::show(const Changed& changed) {
  if (changed.empty()) return;
  tournament::Profiles profiles;
  std::vector<protocol::Skeletons> names_taken;
  for (const Account& account : changed) {
    changed_at_[account.id.value() % changed_at_.size()] = ++changes_;
    OnlinePlayer* player = core_.sessions.find(account.id);
    if (account.is_member() && (player == nullptr || !player->profile.member))
      names_taken.push_back(protocol::skeletons_of(account.name));
    if (player != nullptr) update(*player, account.profile(), account.standing());
    profiles[account.id] = account.profile();
    if (account.has_left()) departures_.on_leaver(account.id);
  }
  // Also of those who are offline, whose games may still be in memory.
  core_.tell_all(&Service::on_profiles, profiles);

  if (names_taken.empty()) return;
  const auto is_namesake = [&](const OnlinePlayer& other) {
    return !other.profile.member && std::ranges::any_of(names_taken, [&](const protocol::Skeletons& look) {
      return look.resemble(other.look);
    });
  };
  for (OnlinePlayer* guest : core_.sessions.find_all(is_namesake))
    update(*guest, {guest->profile.id, accounts::set_apart(guest->profile.name)}, guest->standing);
}

void AccountSync::expel_unadmitted(const Changed& changed, Moment now) const {
  for (const Account& account : changed) {
    const auto reason = [&](const Session& session) {
      return unless_admitted(account, session.digest, core_.site.is_closed, now.wall);
    };
    if (OnlinePlayer* player = core_.sessions.find(account.id)) expel(*player, reason, now);
  }
}

void AccountSync::refresh(const Account& account, Moment now) const {
  expel_unadmitted({account}, now);
  if (OnlinePlayer* player = core_.sessions.find(account.id))
    update(*player, account.profile(), account.standing());
}

void AccountSync::update(OnlinePlayer& player, const protocol::Player& profile,
                         const protocol::Standing& standing) const {
  const protocol::Player before = std::exchange(player.profile, profile);
  const bool has_new_standing = std::exchange(player.standing, standing) != standing;
  if (!has_new_standing && before == profile) return;
  core_.cluster.on_changed(player);
  if (has_new_standing ||
      before.member.value_or(protocol::Membership{}) != profile.member.value_or(protocol::Membership{}))
    player.send(protocol::AccountNews{profile, standing});
  if (before.name == profile.name) return;
  player.note_name();
  player.send(protocol::Renamed{profile});
  core_.tell_all(&Service::on_profiles, tournament::Profiles{{profile.id, profile}});
}

void AccountSync::set_closed(bool closed, Moment now) {
  ++changes_;
  if (std::exchange(core_.site.is_closed, closed) == closed) return;
  for (OnlinePlayer* player : core_.sessions.find_all([](const OnlinePlayer& /*player*/) { return true; })) {
    if (closed && !player->profile.member) {
      expel(*player, [](const Session& /*session*/) { return why::site_closed(); }, now);
    } else {
      player->send(protocol::AccessNews{closed});
    }
  }
}

void AccountSync::expel(OnlinePlayer& player, const std::function<Objection(const Session&)>& reason,
                        Moment now) const {
  for (const auto& [number, session] : Followers(player.sessions)) {
    const auto refusal = reason(*session);
    if (!refusal) continue;
    session->send(protocol::Error::of(*refusal));
    session->is_expelled = true;
    session->peer->expel();
    core_.dismiss(*session, now);
  }
}

std::string AccountSync::issue_transfer(const accounts::Credential& issuer, Instant now) {
  revoke_transfer(issuer.player.id);
  return transfers_.issue(issuer, core_.random.next(), now);
}

Outcome<accounts::Credential> AccountSync::redeem_transfer(std::string_view code, Instant now) {
  auto issuer = transfers_.redeem(code, now);
  if (issuer) tell_of_transfer(issuer->player.id, /*is_used=*/true);
  return issuer;
}

void AccountSync::revoke_transfer(PlayerId player) {
  if (transfers_.revoke(player)) tell_of_transfer(player, /*is_used=*/false);
}

void AccountSync::tell_of_transfer(PlayerId player, bool is_used) const {
  if (const OnlinePlayer* online = core_.sessions.find(player))
    online->send_everywhere(protocol::TransferEnded{is_used});
}

void AccountSync::tick(Moment now) {
  if (now.instant < next_tidy_) return;
  next_tidy_ = now.instant + std::chrono::minutes(1);
  transfers_.forget_expired(now.instant);
}

void AccountSync::on_shards_lost(ShardSet shards, Moment /*now*/) {
  if (Topic::presence().is_in(shards)) transfers_ = {};
}

}  // namespace othello::services
