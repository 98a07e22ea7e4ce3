#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace othello::protocol {

/// A random number written as `Digits` of Crockford's base 32, which survives being read aloud.
template <class Tag, int Digits>
class Code {
 public:
  constexpr Code() = default;
  /// Keeps as many of the low `bits` as the digits hold.
  constexpr explicit Code(std::uint64_t bits) : value_(bits & ((std::uint64_t{1} << (5 * Digits)) - 1)) {}

  /// Reads either case, and letters that look like 0 and 1.
  static constexpr std::optional<Code> parse(std::string_view text) {
    if (text.size() != Digits) return std::nullopt;
    std::uint64_t bits = 0;
    for (char letter : text) {
      if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
      if (letter == 'O') letter = '0';
      if (letter == 'I' || letter == 'L') letter = '1';
      const auto digit = alphabet.find(letter);
      if (digit == std::string_view::npos) return std::nullopt;
      bits = bits << 5U | digit;
    }
    return Code(bits);
  }

  std::string text() const {
    std::string text(Digits, '0');
    for (int digit = 0; digit < Digits; ++digit)
      text[Digits - 1 - digit] = alphabet[value_ >> (5 * digit) & 31U];
    return text;
  }

  constexpr std::uint64_t value() const { return value_; }
  auto operator<=>(const Code&) const = default;

 private:
  static constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

  std::uint64_t value_ = 0;
};

using GameCode = Code<struct GameTag, 8>;
using TournamentCode = Code<struct TournamentTag, 8>;
using ClubCode = Code<struct ClubTag, 8>;
using ChallengeId = Code<struct ChallengeTag, 10>;
using StudyCode = Code<struct StudyTag, 12>;
/// The secret in the link of a tournament's scorer, of a player without an account, or of a club.
using LinkKey = Code<struct LinkKeyTag, 12>;
using PlayerId = Code<struct PlayerTag, 12>;

}  // namespace othello::protocol

template <class Tag, int Digits>
struct std::hash<othello::protocol::Code<Tag, Digits>> {
  std::size_t operator()(othello::protocol::Code<Tag, Digits> code) const noexcept { return code.value(); }
};
