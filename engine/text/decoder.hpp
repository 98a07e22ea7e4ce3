#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace othello {

/// Turns bytes into UTF-8, piece by piece. An encoding is named by the user or by the file, and never
/// guessed.
class Decoder {
 public:
  /// Stands for bytes that are not valid in the encoding. It is no character, so no text has it.
  static constexpr std::string_view undecodable = "\uFFFF";

  /// Whether that is an encoding's name, as IANA has it, in any case.
  static bool knows(const std::string& encoding);
  /// The encoding that a byte-order mark at `start` states, or else `otherwise`.
  static std::string by_mark(std::string_view start, const std::string& otherwise = "UTF-8");

  /// Throws `std::invalid_argument` for a name that it does not know.
  explicit Decoder(std::string encoding);

  /// A character that `bytes` cuts in two is kept for the next call, unless this is the last.
  std::string decode(std::string_view bytes, bool is_last = true);
  const std::string& encoding() const { return encoding_; }

 private:
  std::string encoding_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

}  // namespace othello
