#include "server/services/accounts/administration.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "engine/text/unicode.hpp"
#include "server/services/accounts/moderation.hpp"

namespace othello::services {
namespace {

constexpr int most_found = 100;

void log_deed(const Caller& admin, const std::string& deed) {
  spdlog::info("administrator {} {}", quote(admin.player().profile.name), deed);
}

/// Members, sanctioned guests and `online_guests` whose names begin so. Without a name, everyone who is
/// marked.
std::vector<Account> accounts_starting(const AccountTable& table, const std::optional<std::string>& name,
                                       const std::vector<protocol::Player>& online_guests) {
  std::vector<Account> found = table.marked(10 * most_found);
  if (!name) return found;
  const std::string key = protocol::name_key(*name);
  std::erase_if(found, [&](const Account& account) {
    return account.member || !protocol::name_key(account.name).starts_with(key) ||
           std::ranges::count(online_guests, account.id, &protocol::Player::id) > 0;
  });
  const std::vector<Account> members = table.members_starting(*name, most_found);
  found.insert(found.begin(), members.begin(), members.end());
  for (const protocol::Player& guest : online_guests) found.push_back(table.account_of(guest));
  return found;
}

}  // namespace

void Administration::handle(const protocol::FindPlayers& request, const Caller& caller, Moment /*now*/) {
  const std::string key = protocol::name_key(request.name.value_or(""));
  const auto fits = [&](const OnlinePlayer& player) {
    return request.name && !player.profile.member && player.name_key.starts_with(key);
  };
  std::vector<protocol::Player> guests;
  for (const OnlinePlayer* guest : core_.sessions.find_all(fits)) {
    if (std::ssize(guests) < most_found) guests.push_back(guest->profile);
  }
  const auto answer = [this, caller](const std::vector<Account>& found, Moment /*then*/) {
    protocol::Players list;
    for (const Account& account : found)
      list.players.emplace_back(account.dossier()).is_online = core_.sessions.find(account.id) != nullptr;
    caller.answer(list);
  };
  core_.store.read<std::vector<Account>>(
      Lane::browse, caller.asking(),
      [request, guests](const Tables& tables) {
        return accounts_starting(*tables.accounts, request.name, guests);
      },
      caller.then<std::vector<Account>>(answer));
}

void Administration::handle(const protocol::Moderate& request, const Caller& caller, Moment now) {
  const OnlinePlayer* online = core_.sessions.find(request.player);
  const protocol::Player target = online != nullptr ? online->profile : protocol::Player{request.player};
  const auto report = [this, caller](const Changed& changed, Moment /*then*/) {
    next_look_ = {};
    const Account& account = changed.front();
    log_deed(caller, fmt::format("set {} ({}) to muted={} banned={} admin={}", quote(account.name),
                                 account.id.text(), account.is_muted, account.is_banned, account.is_admin()));
    caller.acknowledge();
  };
  sync_.write(
      caller.acting(),
      [request, target, now, admin = caller.player().profile.id](Tables& tables) {
        return moderate(tables, admin, target, request, now.wall);
      },
      now, caller.then<Changed>(report));
}

void Administration::handle(const protocol::ResetPassword& request, const Caller& caller, Moment now) {
  const std::string password = accounts::random_code(sync_.dice());
  const auto report = [caller, password](const Changed& changed, Moment /*then*/) {
    log_deed(caller, "reset the password of " + quote(changed.front().name));
    caller.answer(protocol::NewPassword{changed.front().profile(), password});
  };
  const auto save = [this, request, caller, report](const std::string& hash, Moment then) {
    sync_.write(
        caller.acting(),
        [request, hash, then, admin = caller.player().profile.id](Tables& tables) {
          return reset_password(tables, admin, request.player, hash, then.wall);
        },
        then, caller.then<Changed>(report));
  };
  passwords_.hash(password, caller.acting(), now, caller.then<std::string>(save));
}

void Administration::handle(const protocol::SetAccess& request, const Caller& caller, Moment now) {
  const auto save = [request, now, admin = caller.player().profile.id](Tables& tables) {
    using enum protocol::AdminAction;
    const bool is_closed = request.is_closed.value_or(tables.site->is_closed());
    const auto change = is_closed ? close_site : open_site;
    tables.moderation->note(
        {now.wall, admin, is_closed == tables.site->is_closed() ? revoke_invitations : change});
    tables.site->set_closed(is_closed);
    if (is_closed) tables.push->unsubscribe_guests();
    return is_closed;
  };
  core_.store.write<bool>(
      caller.acting(), save, now, caller.then<bool>([this, request, caller](bool is_closed, Moment then) {
        const char* access =
            is_closed ? "closed the server to all but members" : "opened the server to everyone";
        log_deed(caller, request.is_closed ? access : "revoked all invitations");
        sync_.set_closed(is_closed, then);
        caller.acknowledge();
      }));
}

void Administration::handle(const protocol::CreateInvitation& request, const Caller& caller, Moment now) {
  if (!core_.site.is_closed) return caller.refuse(why::site_is_open());
  const protocol::Invitation invitation{accounts::random_code(sync_.dice()), request.uses.value_or(1),
                                        std::chrono::days(14)};
  const auto save = [invitation, now, admin = caller.player().profile.id](Tables& tables) {
    tables.moderation->note({.at = now.wall,
                             .by = admin,
                             .action = protocol::AdminAction::invite,
                             .until = now.wall + invitation.expires_in,
                             .subject = std::to_string(invitation.uses)});
    tables.site->add_invitation(accounts::code_digest(invitation.code), invitation.uses,
                                now.wall + invitation.expires_in);
    return protocol::Invitation(invitation);
  };
  core_.store.write<protocol::Invitation>(
      caller.acting(), save, now,
      caller.then<protocol::Invitation>([caller](const protocol::Invitation& made, Moment /*then*/) {
        log_deed(caller, fmt::format("made an invitation for {}", made.uses));
        caller.answer(made);
      }));
}

void Administration::tick(Moment now) {
  using End = std::optional<WallTime>;
  if (now.instant < next_look_ || !core_.shards.has(Topic::presence()) || std::exchange(is_looking_, true))
    return;
  next_look_ = now.instant + std::chrono::minutes(1);
  core_.store.read<End>(
      Lane::browse, {}, [](const Tables& tables) { return tables.accounts->next_end_of_sanction(); },
      [this](const Outcome<End>& found, Moment then) {
        const End end = found ? *found : End();
        is_looking_ = end && *end <= then.wall;
        if (is_looking_) return lift_sanctions_due(then);
        if (end) next_look_ = std::min<Instant>(next_look_, then.instant + (*end - then.wall));
      });
}

void Administration::lift_sanctions_due(Moment now) {
  sync_.write(
      {}, [now](Tables& tables) { return lift_sanctions(*tables.accounts, now.wall); }, now,
      [this](const Outcome<Changed>& lifted, Moment then) {
        is_looking_ = false;
        next_look_ = then.instant + (lifted ? Millis{} : retry_delay);
      });
}

}  // namespace othello::services
