#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "server/model/game/time.hpp"

/// What stored records are made of.
namespace othello::store {

/// Stored data is not what was written.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Appends numbers to a string: seven bits a byte, lowest first; the top bit says that more follow.
class Output {
 public:
  explicit Output(std::string& bytes) : bytes_(bytes) {}

  void number(std::uint64_t value) {
    for (; value >= 128; value >>= 7U) bytes_ += static_cast<char>(value | 128U);
    bytes_ += static_cast<char>(value);
  }
  /// The same as `number` for each. A game's record is mostly these, and one append costs far less than many.
  template <std::size_t Most>
  void numbers(const std::array<std::uint32_t, Most>& values, int count) {
    std::array<char, 5 * Most> buffer{};
    char* end = buffer.data();
    for (std::uint32_t value : std::span(values).first(count)) {
      for (; value >= 128; value >>= 7U) *end++ = static_cast<char>(value | 128U);
      *end++ = static_cast<char>(value);
    }
    bytes_.append(buffer.data(), end);
  }
  void time(game::Millis duration) { number(duration.count()); }
  void choice(const auto& list, const auto& value) { number(std::ranges::find(list, value) - list.begin()); }
  void flag(bool value) { number(value ? 1 : 0); }
  void text(std::string_view value) {
    number(value.size());
    bytes_ += value;
  }

 private:
  std::string& bytes_;
};

/// Reads them back, and throws `Damaged`.
class Input {
 public:
  static std::string_view take(std::string_view& bytes, std::size_t size);
  explicit Input(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 127U} << shift;
      if (byte < 128) return value;
    }
    throw Damaged("a record ends too soon");
  }

  int below(std::size_t limit) {
    const std::uint64_t value = number();
    if (value >= limit) throw Damaged("a record holds a value out of range");
    return static_cast<int>(value);
  }

  bool is_at_end() const { return rest_.empty(); }
  std::int64_t count() { return static_cast<std::int64_t>(number()); }
  game::Millis time() { return game::Millis(count()); }
  bool flag() { return below(2) == 1; }
  std::string text() { return std::string(take(rest_, number())); }
  auto choice(const auto& list) { return list[below(list.size())]; }

 private:
  std::string_view rest_;
};

/// Appends what `write` gives, with its checksum after it.
void append_checked(std::string& bytes, const std::function<void(Output&)>& write);
/// What that wrote, if `bytes` is exactly such a piece.
Input checked(std::string_view bytes);

inline constexpr std::size_t checksum_size = 4;
/// Little-endian.
std::uint64_t fixed_number(std::string_view bytes);

}  // namespace othello::store
