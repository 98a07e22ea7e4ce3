#include "server/services/accounts/administration.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"
#include "server/model/accounts/moderation.hpp"

namespace othello::runtime {

namespace {

using accounts::Account;
using accounts::AccountTable;
using accounts::Changed;

constexpr int most_found = 100;
constexpr std::chrono::days invitation_lifetime{14};

void log(const Caller& admin, const std::string& deed) {
  spdlog::info("administrator {} {}", quote(admin.player().profile.name), deed);
}

}  // namespace

void Administration::handle(const protocol::FindPlayers& request, const Caller& caller, Moment /*now*/) {
  const std::string key = protocol::name_key(request.name.value_or(""));
  const auto fits = [&](const OnlinePlayer& player) {
    return request.name && !player.profile.member && player.name_key.starts_with(key);
  };
  std::vector<protocol::Player> guests;
  for (const OnlinePlayer* guest : with_.sessions.find_all(fits)) {
    if (std::ssize(guests) < most_found) guests.push_back(guest->profile);
  }
  const auto find = [request, key, guests](const Tables& tables) {
    const AccountTable& roll = tables.roll;
    std::vector<Account> found = roll.marked(10 * most_found);
    if (!request.name) return found;
    std::erase_if(found, [&](const Account& account) {
      return account.member || !protocol::name_key(account.name).starts_with(key) ||
             std::ranges::count(guests, account.id, &protocol::Player::id) > 0;
    });
    const std::vector<Account> members = roll.members_starting(*request.name, most_found);
    found.insert(found.begin(), members.begin(), members.end());
    for (const protocol::Player& guest : guests) found.push_back(account_of(roll, guest));
    return found;
  };
  with_.store.read<std::vector<Account>>(
      find, caller.refuser(), [this, caller](const std::vector<Account>& found, Moment /*then*/) {
        protocol::Players list;
        for (const Account& account : found) {
          list.players.push_back({account.profile(), account.is_admin(), account.is_muted, account.is_banned,
                                  with_.sessions.find(account.id) != nullptr});
        }
        caller.answer(list);
      });
}

void Administration::handle(const protocol::Moderate& request, const Caller& caller, Moment now) {
  const OnlinePlayer* online = with_.sessions.find(request.player);
  const protocol::Player target = online != nullptr ? online->profile : protocol::Player{request.player};
  with_.store.write(
      [request, target, admin = caller.player().profile.id](AccountTable& roll) {
        return moderate(roll, admin, target, request);
      },
      now, caller.refuser(),
      [caller](const Changed& changed, Moment /*then*/) {
        const Account& account = changed.front();
        log(caller, fmt::format("set {} ({}) to muted={} banned={} admin={}", quote(account.name),
                                account.id.text(), account.is_muted, account.is_banned, account.is_admin()));
        caller.acknowledge();
      });
}

void Administration::handle(const protocol::ResetPassword& request, const Caller& caller, Moment /*now*/) {
  const std::string password = accounts::random_code(with_.store.dice());
  const auto tell = [caller, password](const Changed& changed, Moment /*then*/) {
    log(caller, "reset the password of " + quote(changed.front().name));
    caller.answer(protocol::NewPassword{changed.front().profile(), password});
  };
  with_.store.hash(
      password, caller, caller.refuser(), [this, request, caller, tell](const std::string& hash, Moment now) {
        with_.store.write(
            [request, hash](AccountTable& roll) { return reset_password(roll, request.player, hash); }, now,
            caller.refuser(), tell);
      });
}

void Administration::handle(const protocol::SetAccess& request, const Caller& caller, Moment now) {
  const auto set = [request](AccountTable& roll) {
    roll.set_closed(request.is_closed);
    return Changed{};
  };
  with_.store.write(
      set, now, caller.refuser(), [this, request, caller](const Changed& /*none*/, Moment then) {
        log(caller,
            request.is_closed ? "closed the server to all but members" : "opened the server to everyone");
        with_.account_sync.set_closed(request.is_closed, then);
        caller.acknowledge();
      });
}

void Administration::handle(const protocol::CreateInvitation& request, const Caller& caller, Moment now) {
  if (!with_.site.is_closed) {
    caller.refuse(why::site_is_open());
    return;
  }
  const protocol::Invitation invitation{accounts::random_code(with_.store.dice()), request.uses.value_or(1),
                                        invitation_lifetime};
  const auto add = [invitation, now](AccountTable& roll) {
    roll.add_invitation(accounts::invitation_digest(invitation.code), invitation.uses,
                        now.wall + invitation.expires_in);
    return Changed{};
  };
  with_.store.write(add, now, caller.refuser(),
                    [caller, invitation](const Changed& /*none*/, Moment /*then*/) {
                      log(caller, fmt::format("made an invitation for {}", invitation.uses));
                      caller.answer(invitation);
                    });
}

}  // namespace othello::runtime
