#include "server/model/accounts/moderation.hpp"

#include <string>

namespace othello::accounts {

namespace {

using protocol::Refusal;

}  // namespace

Changed moderate(AccountTable& roll, PlayerId admin, const protocol::Player& target,
                 const protocol::Moderate& request) {
  if (!member_with(roll, admin).is_admin()) throw why::no_longer_administrator();
  if (target.id == admin) throw why::moderating_oneself();
  Changed changed{account_of(roll, target)};
  Account& account = changed.front();
  if (account.name.empty() || account.is_deleted || game::is_computer(account.id))
    throw why::no_such_player();
  if (request.admin.has_value()) {
    if (!account.member || account.is_bot()) throw why::cannot_be_administrator();
    account.member->is_admin = *request.admin;
  }
  if (account.is_admin() &&
      (request.muted.value_or(account.is_muted) || request.banned.value_or(account.is_banned)))
    throw why::sanctioning_administrator();
  for (const Account& bot : roll.bots_of(target.id)) changed.push_back(bot);
  for (Account& each : changed) {
    each.is_muted = request.muted.value_or(each.is_muted);
    each.is_banned = request.banned.value_or(each.is_banned);
    roll.save(each);
  }
  return changed;
}

Changed reset_password(AccountTable& roll, PlayerId member, const std::string& hash) {
  auto account = roll.find(member);
  if (!account || account->is_deleted) throw why::no_such_player();
  if (!account->member || account->is_bot()) throw why::has_no_password();
  if (account->is_admin()) throw why::administrators_password();
  account->member->password_hash = hash;
  account->member->tokens.clear();
  roll.save(*account);
  return {*account};
}

Account appoint(AccountTable& roll, const Application& application) {
  const std::string& name = application.player.name;
  const auto known = roll.member_called(name);
  if (!known) check_member_name(roll, name);
  Account account =
      known.value_or(Account{.id = application.player.id,
                             .name = name,
                             .member = Member{.joined_at = application.now, .rated_at = application.now}});
  if (account.is_bot()) throw why::cannot_be_administrator();
  account.is_muted = account.is_banned = false;
  Member& member = account.as_member();
  member.is_admin = true;
  member.password_hash = application.password_hash;
  member.tokens.clear();
  roll.save(account);
  return account;
}

}  // namespace othello::accounts
