#include "server/services/accounts/moderation.hpp"

#include <optional>

namespace othello::services {

namespace {

using protocol::AdminAction;

/// A mute or a ban, as two members of an account.
struct Sanction {
  bool Account::* is_imposed;
  std::optional<WallTime> Account::* until;

  bool outlasts(const Account& account, std::optional<WallTime> end) const {
    return account.*is_imposed && (account.*until).value_or(WallTime::max()) > end.value_or(WallTime::max());
  }

  /// It never shortens one: a bot that shares its owner's sanction may have a longer one of its own.
  void set(Account& account, bool imposes, std::optional<WallTime> end = {}) const {
    if (imposes && outlasts(account, end)) return;
    account.*is_imposed = imposes;
    account.*until = imposes ? end : std::nullopt;
  }
};

constexpr Sanction mute{&Account::is_muted, &Account::muted_until};
constexpr Sanction ban{&Account::is_banned, &Account::banned_until};

void note_changes(ModerationTable& log, const Account& before, const Account& after, AdminLogRow deed) {
  const auto note = [&](AdminAction action, std::optional<WallTime> until) {
    deed.action = action;
    deed.until = until;
    log.note(deed);
  };
  if (before.is_admin() != after.is_admin())
    note(after.is_admin() ? AdminAction::promote : AdminAction::demote, {});
  if (before.is_muted != after.is_muted || before.muted_until != after.muted_until)
    note(after.is_muted ? AdminAction::mute : AdminAction::unmute, after.muted_until);
  if (before.is_banned != after.is_banned || before.banned_until != after.banned_until)
    note(after.is_banned ? AdminAction::ban : AdminAction::unban, after.banned_until);
}

}  // namespace

Outcome<Changed> moderate(Tables& tables, PlayerId admin, const protocol::Player& target,
                          const protocol::Moderate& request, WallTime now) {
  AccountTable& table = *tables.accounts;
  const auto moderator = member_with(table, admin);
  if (!moderator) return moderator.error();
  if (!moderator->is_admin()) return why::no_longer_administrator();
  if (target.id == admin) return why::moderating_oneself();
  const Account before = table.account_of(target);
  Changed changed{before};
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

  const auto end = request.duration ? std::optional<WallTime>(now + *request.duration) : std::nullopt;
  // Another administrator may have judged the same player a moment ago.
  if ((request.muted.value_or(false) && mute.outlasts(account, end)) ||
      (request.banned.value_or(false) && ban.outlasts(account, end)))
    return why::longer_sanction();

  for (const Account& bot : table.bots_of(target.id)) changed.push_back(bot);
  for (Account& each : changed) {
    if (request.muted.has_value()) mute.set(each, *request.muted, end);
    if (request.banned.has_value()) ban.set(each, *request.banned, end);
    table.save(each);
  }
  note_changes(*tables.moderation, before, changed.front(),
               {.at = now, .by = admin, .player = target.id, .note = request.note});
  return changed;
}

Changed lift_sanctions(AccountTable& table, WallTime now) {
  constexpr int at_once = 100;
  Changed changed = table.sanctioned_until(now, at_once);
  for (Account& account : changed) {
    for (const Sanction& sanction : {mute, ban}) {
      if ((account.*sanction.until).value_or(WallTime::max()) <= now)
        sanction.set(account, /*imposes=*/false);
    }
    table.save(account);
  }
  return changed;
}

Outcome<Changed> reset_password(Tables& tables, PlayerId admin, PlayerId member, const std::string& hash,
                                WallTime now) {
  AccountTable& table = *tables.accounts;
  auto account = table.find(member);
  if (!account || account->is_deleted) return why::no_such_player();
  if (!account->member || account->is_bot()) return why::has_no_password();
  if (account->is_admin()) return why::administrators_password();
  account->member->password_hash = hash;
  account->member->tokens.clear();
  table.save(*account);
  tables.logins->replace_recovery_codes(member, {});
  tables.moderation->note({now, admin, AdminAction::reset_password, member});
  return Changed{*account};
}

Outcome<Account> appoint(Tables& tables, const Application& application) {
  AccountTable& table = *tables.accounts;
  const std::string& name = application.player.name;
  const auto known = table.member_called(name);
  if (auto refusal = known ? std::nullopt : unless_free_for_member(table, name)) return *refusal;
  Account account = known.value_or(Account{
      .id = application.player.id, .name = name, .member = accounts::Member{.joined_at = application.now}});
  if (account.is_bot()) return why::cannot_be_administrator();
  for (const Sanction& sanction : {mute, ban}) sanction.set(account, /*imposes=*/false);
  for (Account& bot : table.bots_of(account.id)) {
    for (const Sanction& sanction : {mute, ban}) sanction.set(bot, /*imposes=*/false);
    table.save(bot);
    table.note_change(bot.id);
  }
  accounts::Member& member = account.as_member();
  member.is_admin = true;
  member.password_hash = application.password_hash;
  member.tokens.clear();
  table.save(account);
  tables.logins->replace_recovery_codes(account.id, {});
  tables.moderation->note({application.now, std::nullopt, AdminAction::appoint, account.id});
  return account;
}

}  // namespace othello::services
