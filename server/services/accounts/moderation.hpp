#pragma once

#include <string>

#include "server/services/accounts/membership.hpp"

/// What administrators do to accounts. Each step runs inside a commit, on the store's thread.
namespace othello::services {

/// `target` has a name if they are online, since they may not be stored yet. A mute or ban, or its end, also
/// holds for their bots.
Outcome<Changed> moderate(Tables& tables, PlayerId admin, const protocol::Player& target,
                          const protocol::Moderate& request, WallTime now);

/// Lifts some of the mutes and bans whose time is up.
Changed lift_sanctions(AccountTable& table, WallTime now);

/// Also signs the member out everywhere, and ends their recovery codes.
Outcome<Changed> reset_password(Tables& tables, PlayerId admin, PlayerId member, const std::string& hash,
                                WallTime now);

/// Makes the member with the applicant's name, or else a new one, an administrator. Whoever held the account
/// is signed out, in case they were not the one meant.
Outcome<Account> appoint(Tables& tables, const Application& application);

}  // namespace othello::services
