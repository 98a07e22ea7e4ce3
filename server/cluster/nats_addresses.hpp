#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace othello::cluster {

struct NatsAddress {
  /// With its scheme and port, and without the login.
  std::string server;
  /// Or a token, if there is no password. Both are decoded.
  std::string user;
  std::optional<std::string> password;

  bool operator==(const NatsAddress&) const = default;
};

/// Of addresses with commas between them. A comma before an address's last @ is its password's.
std::vector<NatsAddress> nats_addresses(std::string_view list);

}  // namespace othello::cluster
