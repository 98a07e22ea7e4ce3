#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/accounts/account.hpp"
#include "server/model/accounts/secrets.hpp"

/// What players do to their own accounts. A step throws `protocol::Refusal` before it changes anything.
namespace othello::accounts {

/// The accounts that a step saved, the one that it is about first.
using Changed = std::vector<Account>;

/// Why the bearer of a token with that digest (a guest's has none) may not be on the site, if they may not.
Objection unless_admitted(const Account& account, const std::string& digest, bool is_closed);

void check_guest_name(const AccountTable& roll, std::string_view name);
void check_member_name(const AccountTable& roll, std::string_view name);

Changed rename_guest(AccountTable& roll, const protocol::Player& guest);
Changed hide_chat(AccountTable& roll, const protocol::Player& player, const protocol::HideChat& request);

struct Application {
  /// The id of the guest who registers, or else a new one.
  protocol::Player player;
  std::optional<std::string> invitation;
  std::string password_hash;
  std::string token_digest;
  WallTime now;
};
Changed enrol(AccountTable& roll, const Application& application);

/// The member, or else `bad_token`.
Account member_with(const AccountTable& roll, PlayerId id);

/// A member whose password has been checked against `password_hash`, which may have changed since.
struct Proof {
  PlayerId member;
  std::string password_hash;
};
Changed add_token(AccountTable& roll, const Proof& proof, const std::string& digest);
/// For a transfer code, which is worth no more than the token that asked for it.
Changed copy_token(AccountTable& roll, const Credential& issuer, const std::string& digest);
/// Only the token with the digest `kept` goes on working.
Changed change_password(AccountTable& roll, const Proof& proof, const std::string& new_hash,
                        const std::string& kept);
/// Their bots go with them.
Changed delete_member(AccountTable& roll, const Proof& proof);
/// Without a digest, everywhere.
Changed log_out(AccountTable& roll, PlayerId member, const std::optional<std::string>& digest);

Changed create_bot(AccountTable& roll, PlayerId owner, const Application& application, int most);
Changed renew_bot_token(AccountTable& roll, PlayerId owner, PlayerId bot, const std::string& digest);
Changed delete_bot(AccountTable& roll, PlayerId owner, PlayerId bot);

}  // namespace othello::accounts
