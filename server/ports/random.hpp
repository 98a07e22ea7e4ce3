#pragma once

#include <cstdint>

namespace othello::ports {

class Random {
 public:
  virtual ~Random() = default;
  /// Must be unguessable: codes and ids come from it.
  virtual std::uint64_t next() = 0;
};

}  // namespace othello::ports
