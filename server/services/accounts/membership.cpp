#include "server/services/accounts/membership.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace othello::services {
namespace {

// Beyond these, the oldest is dropped.
constexpr std::size_t most_tokens = 50;
constexpr std::size_t most_hidden = 200;

constexpr std::string_view anonymous = "Anonymous";

template <class T>
void append(std::vector<T>& items, const T& item, std::size_t most) {
  items.push_back(item);
  if (items.size() > most) items.erase(items.begin());
}

Changed saved(AccountTable& table, const Account& account) {
  table.save(account);
  return {account};
}

/// Whether the server gives out such names itself.
bool is_reserved(std::string_view name) {
  const std::string key = protocol::name_key(name);
  const bool is_numbered_guest =
      key.starts_with("guest") && key.find_first_not_of("0123456789", 5) == std::string::npos;
  const protocol::Skeletons look = protocol::skeletons_of(name);
  return is_numbered_guest || look.as_written.ends_with("(guest)") ||
         look.resemble(protocol::skeletons_of(anonymous));
}

Outcome<Account> proven(const AccountTable& table, const Proof& proof) {
  auto account = member_with(table, proof.member);
  if (account && account->as_member().password_hash != proof.password_hash) return why::wrong_password();
  return account;
}

Outcome<Account> bot_of(const AccountTable& table, PlayerId owner, PlayerId id) {
  auto bot = table.find(id);
  if (!bot || !bot->is_member() || bot->as_member().owner != owner) return why::no_such_bot();
  return *bot;
}

protocol::Refusal ban_on(const Account& account) {
  if (!account.banned_until) return why::banned();
  const auto end = std::chrono::ceil<std::chrono::seconds>(*account.banned_until);
  return why::banned_until(game::iso_text(end));
}

Account erased(Account account) {
  const accounts::Member& member = account.as_member();
  return {.id = account.id,
          .name = std::string(anonymous),
          .is_deleted = true,
          .member = accounts::Member{.live = member.live, .slow = member.slow}};
}

}  // namespace

Objection unless_admitted(const Account& account, const std::string& digest, bool is_closed) {
  if (!account.accepts(digest)) return why::revoked_token();
  if (account.is_banned) return ban_on(account);
  if (is_closed && !account.member) return why::site_closed();
  return std::nullopt;
}

Objection unless_admitted(const Account& account, const std::string& digest, bool is_closed, WallTime now) {
  Objection refusal = unless_admitted(account, digest, is_closed);
  if (refusal && refusal->code == protocol::ErrorCode::banned && account.banned_until)
    refusal->retry_after = std::max<Millis>(*account.banned_until - now, std::chrono::seconds(1));
  return refusal;
}

Objection unless_free_for_guest(const AccountTable& table, std::string_view name) {
  if (protocol::skeletons_of(name).as_written.starts_with('@')) return why::name_with_at();
  if (table.member_called(name)) return why::name_of_member(name);
  if (const std::vector<Account> alike = table.members_resembling(name); !alike.empty())
    return why::name_like_member(name, alike.front().name);
  if (accounts::looks_like_the_computer(name)) return why::name_like_computer();
  return std::nullopt;
}

Objection unless_free_for_member(const AccountTable& table, std::string_view name) {
  // The name is part of the profile's address, in which dots alone mean something else.
  if (is_reserved(name) || protocol::name_key(name).find_first_not_of('.') == std::string::npos)
    return why::name_reserved(name);
  return unless_free_for_guest(table, name);
}

Outcome<Changed> rename_guest(AccountTable& table, const protocol::Player& guest) {
  Account account = table.account_of(guest);
  if (account.member) return why::members_keep_names();
  if (auto refusal = unless_free_for_guest(table, guest.name)) return *refusal;
  account.name = guest.name;
  return saved(table, account);
}

Outcome<Changed> hide_chat(AccountTable& table, const protocol::Player& player,
                           const protocol::HideChat& request) {
  if (request.player == player.id) return why::hiding_oneself();
  Account account = table.account_of(player);
  std::erase(account.hidden, request.player);
  if (request.hidden.value_or(true)) append(account.hidden, request.player, most_hidden);
  return saved(table, account);
}

Outcome<Changed> enrol(Tables& tables, const Application& application) {
  AccountTable& table = *tables.accounts;
  Account account = table.account_of(application.player);
  if (auto refusal = unless_admitted(account, {}, /*is_closed=*/false)) return *refusal;
  if (account.is_muted && account.name != application.player.name) return why::muted_keeps_name();
  if (auto refusal = unless_free_for_member(table, application.player.name)) return *refusal;
  if (tables.site->is_closed()) {
    if (!application.invitation) return why::site_closed();
    if (!tables.site->use_invitation(accounts::code_digest(*application.invitation), application.now))
      return why::bad_invitation();
  }
  account.name = application.player.name;
  account.member = {.password_hash = application.password_hash,
                    .tokens = {application.token_digest},
                    .joined_at = application.now};
  tables.logins->replace_recovery_codes(account.id, application.recovery_codes);
  return saved(table, account);
}

Outcome<Account> member_with(const AccountTable& table, PlayerId id) {
  const auto account = table.find(id);
  if (!account || !account->is_member()) return why::account_gone();
  return *account;
}

Outcome<Changed> add_token(AccountTable& table, const Proof& proof, const std::string& digest) {
  auto account = proven(table, proof);
  if (!account) return account.error();
  if (account->is_banned) return ban_on(*account);
  append(account->as_member().tokens, digest, most_tokens);
  return saved(table, *account);
}

Outcome<Changed> copy_token(AccountTable& table, const accounts::Credential& issuer,
                            const std::string& digest) {
  auto account = member_with(table, issuer.player.id);
  if (!account) return account.error();
  if (auto refusal = unless_admitted(*account, issuer.digest, /*is_closed=*/false)) return *refusal;
  return add_token(table, {account->id, account->as_member().password_hash}, digest);
}

Outcome<Changed> renew_recovery_codes(Tables& tables, const Proof& proof,
                                      const std::vector<std::string>& codes) {
  if (const auto account = proven(*tables.accounts, proof); !account) return account.error();
  tables.logins->replace_recovery_codes(proof.member, codes);
  return Changed();
}

Outcome<Account> member_with_code(const Tables& tables, const std::string& name, const std::string& code) {
  const auto account = tables.accounts->member_meant(name);
  if (!account || !tables.logins->has_recovery_code(account->id, code)) return why::wrong_recovery_code();
  if (account->is_banned) return ban_on(*account);
  return *account;
}

Outcome<Changed> recover(Tables& tables, const Application& application, const std::string& code) {
  auto account = member_with_code(tables, application.player.name, code);
  if (!account) return account.error();
  if (account->id != application.player.id) return why::wrong_recovery_code();
  tables.logins->remove_recovery_code(account->id, code);
  account->as_member().password_hash = application.password_hash;
  account->as_member().tokens = {application.token_digest};
  return saved(*tables.accounts, *account);
}

Outcome<Changed> change_password(Tables& tables, const Proof& proof, const std::string& new_hash,
                                 const std::string& kept, const std::vector<std::string>& recovery_codes) {
  AccountTable& table = *tables.accounts;
  auto account = proven(table, proof);
  if (!account) return account.error();
  tables.logins->replace_recovery_codes(proof.member, recovery_codes);
  account->as_member().password_hash = new_hash;
  std::erase_if(account->as_member().tokens, [&](const std::string& digest) { return digest != kept; });
  return saved(table, *account);
}

Outcome<Changed> delete_member(AccountTable& table, const Proof& proof) {
  const auto member = proven(table, proof);
  if (!member) return member.error();
  Changed changed{erased(*member)};
  for (const Account& bot : table.bots_of(proof.member)) changed.push_back(erased(bot));
  // A game that the member was in too has stayed with the guest that they were.
  for (const PlayerId guest : table.adopted_by(proof.member, std::numeric_limits<int>::max()))
    changed.push_back({.id = guest, .name = std::string(anonymous), .heir = proof.member});
  for (const Account& account : changed) table.save(account);
  return changed;
}

Outcome<Changed> adopt(AccountTable& table, PlayerId member, const protocol::Player& guest) {
  if (const auto heir = member_with(table, member); !heir) return heir.error();
  Account account = table.account_of(guest);
  // Asking twice does no harm.
  if (auto refusal =
          account.heir == member ? std::nullopt : unless_admitted(account, {}, /*is_closed=*/false))
    return *refusal;
  account.heir = member;
  return saved(table, account);
}

Outcome<Changed> log_out(AccountTable& table, PlayerId member, const protocol::LogOut& request,
                         const std::string& digest) {
  auto account = member_with(table, member);
  if (!account) return account.error();
  const std::string login = request.login.value_or(accounts::login_id(digest));
  const auto ended = std::erase_if(account->as_member().tokens, [&](const std::string& other) {
    return request.everywhere.value_or(false) || accounts::login_id(other) == login;
  });
  if (ended == 0 && request.login) return why::no_such_login();
  return saved(table, *account);
}

Outcome<Changed> create_bot(AccountTable& table, PlayerId owner, const Application& application, int most) {
  const auto keeper = member_with(table, owner);
  if (!keeper) return keeper.error();
  if (auto refusal = unless_free_for_member(table, application.player.name)) return *refusal;
  if (is_at(most, table.bots_of(owner).size())) return why::too_many_bots(most);
  return saved(table, {.id = application.player.id,
                       .name = application.player.name,
                       .is_muted = keeper->is_muted,
                       .is_banned = keeper->is_banned,
                       .member = accounts::Member{.tokens = {application.token_digest},
                                                  .owner = owner,
                                                  .joined_at = application.now},
                       .muted_until = keeper->muted_until,
                       .banned_until = keeper->banned_until});
}

Outcome<Changed> renew_bot_token(AccountTable& table, PlayerId owner, PlayerId bot,
                                 const std::string& digest) {
  auto account = bot_of(table, owner, bot);
  if (!account) return account.error();
  account->as_member().tokens = {digest};
  return saved(table, *account);
}

Outcome<Changed> delete_bot(AccountTable& table, PlayerId owner, PlayerId bot) {
  const auto account = bot_of(table, owner, bot);
  if (!account) return account.error();
  return saved(table, erased(*account));
}

}  // namespace othello::services
