#pragma once

#include <string>

#include "server/model/accounts/membership.hpp"

/// What administrators do to accounts. A step throws `protocol::Refusal` before it changes anything.
namespace othello::accounts {

/// `target` has a name if they are online, since they may not be stored yet. A mute or ban, or its end, also
/// holds for their bots.
Changed moderate(AccountTable& roll, PlayerId admin, const protocol::Player& target,
                 const protocol::Moderate& request);

/// Also signs the member out everywhere.
Changed reset_password(AccountTable& roll, PlayerId member, const std::string& hash);

/// Makes the member with the applicant's name, or else a new one, an administrator. Whoever held the account
/// is signed out, in case they were not the one meant.
Account appoint(AccountTable& roll, const Application& application);

}  // namespace othello::accounts
