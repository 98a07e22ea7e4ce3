#include "server/model/accounts/membership.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::accounts {

namespace {

using protocol::Refusal;

// Beyond these, the oldest is dropped.
constexpr std::size_t most_tokens = 50;
constexpr std::size_t most_hidden = 200;

constexpr std::string_view anonymous = "Anonymous";

template <class T>
void append(std::vector<T>& items, const T& item, std::size_t most) {
  items.push_back(item);
  if (items.size() > most) items.erase(items.begin());
}

Changed saved(AccountTable& roll, const Account& account) {
  roll.save(account);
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

Account proven(const AccountTable& roll, const Proof& proof) {
  Account account = member_with(roll, proof.member);
  if (account.as_member().password_hash != proof.password_hash) throw why::wrong_password();
  return account;
}

Account bot_of(const AccountTable& roll, PlayerId owner, PlayerId id) {
  auto bot = roll.find(id);
  if (!bot || !bot->is_member() || bot->as_member().owner != owner) throw why::no_such_bot();
  return *bot;
}

Account erased(Account account) {
  const Rating rating = account.as_member().rating;
  return {
      .id = account.id,
      .name = std::string(anonymous),
      .is_deleted = true,
      .member = Member{
          .rating = rating, .tally = account.as_member().tally, .rated_at = account.as_member().rated_at}};
}

}  // namespace

Objection unless_admitted(const Account& account, const std::string& digest, bool is_closed) {
  const bool works = account.member ? std::ranges::count(account.member->tokens, digest) > 0 : digest.empty();
  if (!works) return why::revoked_token();
  if (account.is_banned) return why::banned();
  if (is_closed && !account.member) return why::site_closed();
  return std::nullopt;
}

void check_guest_name(const AccountTable& roll, std::string_view name) {
  if (protocol::skeletons_of(name).as_written.starts_with('@')) throw why::name_with_at();
  if (roll.member_called(name)) throw why::name_of_member(name);
  if (const std::vector<Account> alike = roll.members_resembling(name); !alike.empty())
    throw why::name_like_member(name, alike.front().name);
  if (looks_like_the_computer(name)) throw why::name_like_computer();
}

void check_member_name(const AccountTable& roll, std::string_view name) {
  const std::string key = protocol::name_key(name);
  // The name is part of the profile's address, in which dots alone mean something else.
  if (is_reserved(name) || key.find_first_not_of('.') == std::string::npos) throw why::name_reserved(name);
  check_guest_name(roll, name);
}

Changed rename_guest(AccountTable& roll, const protocol::Player& guest) {
  Account account = account_of(roll, guest);
  if (account.member) throw why::members_keep_names();
  check_guest_name(roll, guest.name);
  account.name = guest.name;
  return saved(roll, account);
}

Changed hide_chat(AccountTable& roll, const protocol::Player& player, const protocol::HideChat& request) {
  if (request.player == player.id) throw why::hiding_oneself();
  Account account = account_of(roll, player);
  std::erase(account.hidden, request.player);
  if (request.hidden.value_or(true)) append(account.hidden, request.player, most_hidden);
  return saved(roll, account);
}

Changed enrol(AccountTable& roll, const Application& application) {
  Account account = account_of(roll, application.player);
  if (auto refusal = unless_admitted(account, {}, /*is_closed=*/false)) throw Refusal(*refusal);
  if (account.is_muted && account.name != application.player.name) throw why::muted_keeps_name();
  check_member_name(roll, application.player.name);
  if (roll.is_closed()) {
    if (!application.invitation) throw why::site_closed();
    if (!roll.use_invitation(invitation_digest(*application.invitation), application.now))
      throw why::bad_invitation();
  }
  account.name = application.player.name;
  account.member = {.password_hash = application.password_hash,
                    .tokens = {application.token_digest},
                    .joined_at = application.now,
                    .rated_at = application.now};
  return saved(roll, account);
}

Account member_with(const AccountTable& roll, PlayerId id) {
  const auto account = roll.find(id);
  if (!account || !account->is_member()) throw why::account_gone();
  return *account;
}

Changed add_token(AccountTable& roll, const Proof& proof, const std::string& digest) {
  Account account = proven(roll, proof);
  append(account.as_member().tokens, digest, most_tokens);
  return saved(roll, account);
}

Changed copy_token(AccountTable& roll, const Credential& issuer, const std::string& digest) {
  Account account = member_with(roll, issuer.player.id);
  if (auto refusal = unless_admitted(account, issuer.digest, /*is_closed=*/false)) throw Refusal(*refusal);
  return add_token(roll, {account.id, account.as_member().password_hash}, digest);
}

Changed change_password(AccountTable& roll, const Proof& proof, const std::string& new_hash,
                        const std::string& kept) {
  Account account = proven(roll, proof);
  account.as_member().password_hash = new_hash;
  std::erase_if(account.as_member().tokens, [&](const std::string& digest) { return digest != kept; });
  return saved(roll, account);
}

Changed delete_member(AccountTable& roll, const Proof& proof) {
  Changed changed{erased(proven(roll, proof))};
  for (const Account& bot : roll.bots_of(proof.member)) changed.push_back(erased(bot));
  for (const Account& account : changed) roll.save(account);
  return changed;
}

Changed log_out(AccountTable& roll, PlayerId member, const std::optional<std::string>& digest) {
  Account account = member_with(roll, member);
  std::erase_if(account.as_member().tokens,
                [&](const std::string& other) { return !digest || other == *digest; });
  return saved(roll, account);
}

Changed create_bot(AccountTable& roll, PlayerId owner, const Application& application, int most) {
  const Account keeper = member_with(roll, owner);
  check_member_name(roll, application.player.name);
  if (most > 0 && std::ssize(roll.bots_of(owner)) >= most) throw why::too_many_bots(most);
  return saved(roll, {.id = application.player.id,
                      .name = application.player.name,
                      .is_muted = keeper.is_muted,
                      .is_banned = keeper.is_banned,
                      .member = Member{.tokens = {application.token_digest},
                                       .owner = owner,
                                       .joined_at = application.now,
                                       .rated_at = application.now}});
}

Changed renew_bot_token(AccountTable& roll, PlayerId owner, PlayerId bot, const std::string& digest) {
  Account account = bot_of(roll, owner, bot);
  account.as_member().tokens = {digest};
  return saved(roll, account);
}

Changed delete_bot(AccountTable& roll, PlayerId owner, PlayerId bot) {
  return saved(roll, erased(bot_of(roll, owner, bot)));
}

}  // namespace othello::accounts
