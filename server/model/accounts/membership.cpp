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

using protocol::ErrorCode;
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
  if (account.as_member().password_hash != proof.password_hash) throw wrong_password();
  return account;
}

Account bot_of(const AccountTable& roll, PlayerId owner, PlayerId id) {
  auto bot = roll.find(id);
  if (!bot || !bot->is_member() || bot->as_member().owner != owner)
    throw Refusal{ErrorCode::no_such_player, "you have no such bot"};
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

Refusal closed_site() {
  return {ErrorCode::members_only, "this server is for members only: log in, or register with an invitation"};
}

Refusal wrong_password() {
  return {ErrorCode::bad_login, "the name or the password is wrong"};
}

std::optional<Refusal> unless_admitted(const Account& account, const std::string& digest, bool is_closed) {
  const bool works = account.member ? std::ranges::count(account.member->tokens, digest) > 0 : digest.empty();
  if (!works) return Refusal{ErrorCode::bad_token, "that token no longer works: log in again"};
  if (account.is_banned) return Refusal{ErrorCode::banned, "you are banned from this server"};
  if (is_closed && !account.member) return closed_site();
  return std::nullopt;
}

void check_guest_name(const AccountTable& roll, std::string_view name) {
  if (protocol::skeletons_of(name).as_written.starts_with('@'))
    throw Refusal{ErrorCode::name_taken, "a name cannot begin with @, which marks members"};
  if (roll.member_called(name))
    throw Refusal{ErrorCode::name_taken,
                  fmt::format("{} is a member's name: log in, or choose another", quote(name))};
  if (const std::vector<Account> alike = roll.members_resembling(name); !alike.empty())
    throw Refusal{ErrorCode::name_taken, fmt::format("{} looks too much like the member {}: choose another",
                                                     quote(name), quote(alike.front().name))};
  if (looks_like_the_computer(name))
    throw Refusal{ErrorCode::name_taken, "that looks like the computer's name: choose another"};
}

void check_member_name(const AccountTable& roll, std::string_view name) {
  const std::string key = protocol::name_key(name);
  // The name is part of the profile's address, in which dots alone mean something else.
  if (is_reserved(name) || key.find_first_not_of('.') == std::string::npos)
    throw Refusal{ErrorCode::name_taken,
                  fmt::format("{} cannot be a member's name: choose another", quote(name))};
  check_guest_name(roll, name);
}

Changed rename_guest(AccountTable& roll, const protocol::Player& guest) {
  Account account = account_of(roll, guest);
  if (account.member) throw Refusal{ErrorCode::forbidden, "a member keeps their name"};
  check_guest_name(roll, guest.name);
  account.name = guest.name;
  return saved(roll, account);
}

Changed hide_chat(AccountTable& roll, const protocol::Player& player, const protocol::HideChat& request) {
  if (request.player == player.id) throw Refusal{ErrorCode::not_allowed, "you cannot hide your own chat"};
  Account account = account_of(roll, player);
  std::erase(account.hidden, request.player);
  if (request.hidden.value_or(true)) append(account.hidden, request.player, most_hidden);
  return saved(roll, account);
}

Changed enrol(AccountTable& roll, const Application& application) {
  Account account = account_of(roll, application.player);
  if (auto refusal = unless_admitted(account, {}, /*is_closed=*/false)) throw Refusal(*refusal);
  if (account.is_muted && account.name != application.player.name)
    throw Refusal{ErrorCode::forbidden, "an administrator has muted you, so you cannot take a new name"};
  check_member_name(roll, application.player.name);
  if (roll.is_closed()) {
    if (!application.invitation) throw closed_site();
    if (!roll.use_invitation(invitation_digest(*application.invitation), application.now))
      throw Refusal{ErrorCode::members_only, "that invitation is wrong, used up or expired"};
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
  if (!account || !account->is_member()) throw Refusal{ErrorCode::bad_token, "that account no longer exists"};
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
  if (most > 0 && std::ssize(roll.bots_of(owner)) >= most)
    throw Refusal{ErrorCode::not_allowed, fmt::format("a member can have {} bots: delete one", most)};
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
