#pragma once

#include <string>

#include "server/model/accounts/guest_token.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

class SiteTable {
 public:
  virtual ~SiteTable() = default;

  virtual accounts::SiteKey key() const = 0;
  /// The latest that any node has stored.
  virtual SiteTime time() const = 0;
  virtual void advance_time(SiteTime now) = 0;

  /// Of the whole database.
  virtual std::int64_t bytes() const = 0;

  virtual bool is_closed() const = 0;
  /// Also revokes all invitations.
  virtual void set_closed(bool closed) = 0;
  virtual void add_invitation(const std::string& digest, int uses, WallTime expires) = 0;
  /// Returns false, and changes nothing, if it is unknown, used up or expired.
  virtual bool use_invitation(const std::string& digest, WallTime now) = 0;
};

}  // namespace othello::ports
