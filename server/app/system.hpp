#pragma once

#include <chrono>
#include <cstdint>

#include <sodium.h>

#include "server/ports/random.hpp"
#include "server/ports/time.hpp"

namespace othello::app {

class SystemTime final : public ports::Time {
 public:
  ports::Moment now() const override {
    return {std::chrono::steady_clock::now(),
            std::chrono::floor<ports::Millis>(std::chrono::system_clock::now())};
  }
};

class SystemRandom final : public ports::Random {
 public:
  std::uint64_t next() override {
    std::uint64_t bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits;
  }
};

}  // namespace othello::app
