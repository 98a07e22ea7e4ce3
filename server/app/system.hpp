#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <utility>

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
    // Each fetch is a system call.
    static thread_local std::array<std::uint64_t, 32> numbers;
    static thread_local std::size_t left = 0;
    if (left == 0) {
      randombytes_buf(numbers.data(), sizeof numbers);
      left = numbers.size();
    }
    // Tokens are made of them, so none stays behind.
    return std::exchange(numbers.at(--left), 0);
  }
};

}  // namespace othello::app
