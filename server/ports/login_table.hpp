#pragma once

#include "server/model/accounts/account.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// What is known of a member's ways in, beyond the account itself.
class LoginTable {
 public:
  virtual ~LoginTable() = default;

  /// Only its id, if the token with that digest has never been noted.
  virtual protocol::Login find(PlayerId member, const std::string& digest) const = 0;
  /// The first `device` that is not empty stays. Saving the account without the token forgets it.
  virtual void note_use(PlayerId member, const std::string& digest, const std::string& device,
                        WallTime now) = 0;

  // Only the digests of recovery codes are stored.
  virtual int count_recovery_codes(PlayerId member) const = 0;
  virtual bool has_recovery_code(PlayerId member, const std::string& code) const = 0;
  virtual void replace_recovery_codes(PlayerId member, const std::vector<std::string>& codes) = 0;
  virtual void remove_recovery_code(PlayerId member, const std::string& code) = 0;
};

}  // namespace othello::ports
