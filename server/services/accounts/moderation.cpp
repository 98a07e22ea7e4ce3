#include "server/services/accounts/moderation.hpp"

#include <optional>

namespace othello::services {

Outcome<Changed> moderate(AccountTable& table, PlayerId admin, const protocol::Player& target,
                          const protocol::Moderate& request) {
  const auto moderator = member_with(table, admin);
  if (!moderator) return moderator.error();
  if (!moderator->is_admin()) return why::no_longer_administrator();
  if (target.id == admin) return why::moderating_oneself();
  Changed changed{table.account_of(target)};
  Account& account = changed.front();
  if (account.name.empty() || account.is_deleted || game::is_computer(account.id))
    return why::no_such_player();
  if (request.admin.has_value()) {
    if (!account.member || account.is_bot()) return why::cannot_be_administrator();
    account.member->is_admin = *request.admin;
  }
  if (account.is_admin() &&
      (request.muted.value_or(account.is_muted) || request.banned.value_or(account.is_banned)))
    return why::sanctioning_administrator();

  for (const Account& bot : table.bots_of(target.id)) changed.push_back(bot);
  for (Account& each : changed) {
    each.is_muted = request.muted.value_or(each.is_muted);
    each.is_banned = request.banned.value_or(each.is_banned);
    table.save(each);
  }
  return changed;
}

Outcome<Changed> reset_password(AccountTable& table, PlayerId member, const std::string& hash) {
  auto account = table.find(member);
  if (!account || account->is_deleted) return why::no_such_player();
  if (!account->member || account->is_bot()) return why::has_no_password();
  if (account->is_admin()) return why::administrators_password();
  account->member->password_hash = hash;
  account->member->tokens.clear();
  table.save(*account);
  return Changed{*account};
}

Outcome<Account> appoint(AccountTable& table, const Application& application) {
  const std::string& name = application.player.name;
  const auto known = table.member_called(name);
  if (auto refusal = known ? std::nullopt : unless_free_for_member(table, name)) return *refusal;
  Account account = known.value_or(Account{
      .id = application.player.id, .name = name, .member = accounts::Member{.joined_at = application.now}});
  if (account.is_bot()) return why::cannot_be_administrator();
  account.is_muted = account.is_banned = false;
  accounts::Member& member = account.as_member();
  member.is_admin = true;
  member.password_hash = application.password_hash;
  member.tokens.clear();
  table.save(account);
  return account;
}

}  // namespace othello::services
