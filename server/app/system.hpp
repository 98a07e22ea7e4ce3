#pragma once

#include <chrono>
#include <cstdint>

#include <sodium.h>

#include "server/ports/ports.hpp"

namespace othello::app {

class SystemTime final : public runtime::Time {
 public:
  runtime::Moment now() const override {
    return {std::chrono::steady_clock::now(),
            std::chrono::floor<runtime::Millis>(std::chrono::system_clock::now())};
  }
};

class SystemRandom final : public runtime::Random {
 public:
  std::uint64_t next() override {
    std::uint64_t bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits;
  }
};

}  // namespace othello::app
