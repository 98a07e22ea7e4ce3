#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "server/cluster/ports.hpp"
#include "server/model/accounts/guest_token.hpp"

namespace othello::cluster {

struct NatsOptions {
  /// One or more, with commas. If any begins with tls://, all must speak TLS.
  std::string urls;
  /// PEM files. Without the first, the system's authorities are trusted.
  std::string ca_file;
  std::string cert_file;
  std::string key_file;

  bool is_secure() const;
};

/// Throws `std::runtime_error` if none answers; later it reconnects for
/// ever. Sites with different keys can share a NATS.
std::unique_ptr<Bus> open_nats(const NatsOptions& options, const accounts::SiteKey& key, NodeId self,
                               Post post);

}  // namespace othello::cluster
