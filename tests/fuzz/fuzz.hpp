#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

/// Each target defines this for one parser; entry.cpp hands it libFuzzer's input.
void fuzz(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}
