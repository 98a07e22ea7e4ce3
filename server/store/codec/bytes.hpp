#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include <boost/endian/conversion.hpp>
#include <protozero/varint.hpp>

#include "server/model/game/time.hpp"

/// What stored records are made of.
namespace othello::store {

/// Stored data is not what was written.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Appends numbers to a string, as varints.
class Output {
 public:
  explicit Output(std::string& bytes) : bytes_(bytes) {}

  void number(std::uint64_t value) { protozero::write_varint(std::back_inserter(bytes_), value); }
  /// The same as `number` for each. A game's record is mostly these, and one append costs far less than many.
  template <std::size_t Most>
  void numbers(const std::array<std::uint32_t, Most>& values, int count) {
    std::array<char, 5 * Most> buffer{};
    char* end = buffer.data();
    for (const std::uint32_t value : std::span(values).first(count))
      end += protozero::add_varint_to_buffer(end, value);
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

  std::uint64_t number() try {
    const char* next = rest_.data();
    const std::uint64_t value = protozero::decode_varint(&next, next + rest_.size());
    rest_.remove_prefix(next - rest_.data());
    return value;
  } catch (const protozero::exception&) {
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

template <std::size_t Size>
void put_little_endian(std::string& bytes, std::size_t at, std::uint64_t number) {
  boost::endian::endian_store<std::uint64_t, Size, boost::endian::order::little>(
      reinterpret_cast<unsigned char*>(&bytes[at]), number);
}

template <std::size_t Size>
void append_little_endian(std::string& bytes, std::uint64_t number) {
  bytes.append(Size, '\0');
  put_little_endian<Size>(bytes, bytes.size() - Size, number);
}

template <std::size_t Size>
std::uint64_t little_endian_at(std::string_view bytes, std::size_t at = 0) {
  return boost::endian::endian_load<std::uint64_t, Size, boost::endian::order::little>(
      reinterpret_cast<const unsigned char*>(&bytes[at]));
}

}  // namespace othello::store
