#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/accounts/guest_token.hpp"

/// Passwords, members' tokens and invitations.
namespace othello::accounts {

/// Gives unguessable bits.
using Dice = std::function<std::uint64_t()>;

/// Argon2id's passes and memory. A hash carries its own, so they can be raised later.
struct HashCost {
  unsigned passes = 2;
  std::size_t bytes = std::size_t{64} << 20U;
};

/// Both take a tenth of a second, so keep them off the event loop. They throw if memory runs out.
std::string hash_password(const std::string& password, HashCost cost);
bool is_password(const std::string& password, const std::string& hash);

/// 80 random bits, as "7KQ2-M9XD-C4TW-80BN": a password to hand out, an invitation or a recovery code.
std::string random_code(const Dice& dice);
/// What is stored of such a code. It is the same in either case, and with or without dashes and spaces.
std::string code_digest(std::string_view code);
std::vector<std::string> recovery_codes(const Dice& dice);

/// Random but for the id, and stored only as its digest.
std::string member_token(protocol::PlayerId member, const Dice& dice);
std::string digest_of(std::string_view token);
/// By which a member names the login whose token has that digest.
inline std::string login_id(const std::string& digest) {
  return digest.substr(0, 16);
}

/// Who a token says that its bearer is. Only their account can tell whether it still works.
struct Credential {
  /// A member's token holds no name.
  protocol::Player player;
  /// Empty for a guest.
  std::string digest;
};
std::optional<Credential> credential_in(const SiteKey& key, std::string_view token);

}  // namespace othello::accounts
