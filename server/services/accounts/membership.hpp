#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/accounts/secrets.hpp"
#include "server/services/interfaces.hpp"

/// What players do to their own accounts. Each step runs inside a commit, on the store's thread.
namespace othello::services {

using accounts::Account;

/// The accounts that a step saved, the one that it is about first.
using Changed = std::vector<Account>;

/// Why the bearer of a token with that digest (a guest's has none) may not be on the site, if they may not.
Objection unless_admitted(const Account& account, const std::string& digest, bool is_closed);
/// The same, and a ban that will end says how soon.
Objection unless_admitted(const Account& account, const std::string& digest, bool is_closed, WallTime now);

Objection unless_free_for_guest(const AccountTable& table, std::string_view name);
Objection unless_free_for_member(const AccountTable& table, std::string_view name);

Outcome<Changed> rename_guest(AccountTable& table, const protocol::Player& guest);
Outcome<Changed> hide_chat(AccountTable& table, const protocol::Player& player,
                           const protocol::HideChat& request);

struct Application {
  /// The id of the guest who registers, or else a new one.
  protocol::Player player;
  std::optional<std::string> invitation;
  std::string password_hash;
  std::string token_digest;
  WallTime now;
  std::vector<std::string> recovery_codes;
};

Outcome<Changed> enrol(Tables& tables, const Application& application);

/// The member, or else `bad_token`.
Outcome<Account> member_with(const AccountTable& table, PlayerId id);

/// A member whose password has been checked against `password_hash`, which may have changed since.
struct Proof {
  PlayerId member;
  std::string password_hash;
};

Outcome<Changed> add_token(AccountTable& table, const Proof& proof, const std::string& digest);
/// For a transfer code, which is worth no more than the token that asked for it.
Outcome<Changed> copy_token(AccountTable& table, const accounts::Credential& issuer,
                            const std::string& digest);
/// Only the token with the digest `kept` goes on working. The recovery codes are replaced too, since whoever
/// knew the old password could have made some.
Outcome<Changed> change_password(Tables& tables, const Proof& proof, const std::string& new_hash,
                                 const std::string& kept, const std::vector<std::string>& recovery_codes);
Outcome<Changed> renew_recovery_codes(Tables& tables, const Proof& proof,
                                      const std::vector<std::string>& codes);

/// The member of that name, if the recovery code is theirs and they may come in.
Outcome<Account> member_with_code(const Tables& tables, const std::string& name, const std::string& code);
/// Uses the code up, and makes the application's password and token the only ones.
Outcome<Changed> recover(Tables& tables, const Application& application, const std::string& code);
/// Their bots go with them.
Outcome<Changed> delete_member(AccountTable& table, const Proof& proof);
/// Ends the guest's token. `Departures` then hands their games and entries over.
Outcome<Changed> adopt(AccountTable& table, PlayerId member, const protocol::Player& guest);
/// `digest` is that of the token which asks.
Outcome<Changed> log_out(AccountTable& table, PlayerId member, const protocol::LogOut& request,
                         const std::string& digest);

Outcome<Changed> create_bot(AccountTable& table, PlayerId owner, const Application& application, int most);
Outcome<Changed> renew_bot_token(AccountTable& table, PlayerId owner, PlayerId bot,
                                 const std::string& digest);
Outcome<Changed> delete_bot(AccountTable& table, PlayerId owner, PlayerId bot);

}  // namespace othello::services
