#pragma once

#include <string>
#include <vector>

#include "server/ports/shards.hpp"

namespace othello::ports {

/// All that the tables hold about one player, but for their games, and without hashes, tokens or keys.
class PersonalData {
 public:
  virtual ~PersonalData() = default;

  virtual std::vector<std::string_view> sections() const = 0;
  /// A section's next few items, each a JSON object. There are none past its end.
  virtual std::vector<std::string> items(PlayerId player, std::size_t section, int offset) const = 0;
};

}  // namespace othello::ports
