#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace othello {

/// Turns text in another encoding into UTF-8, piece by piece. What is not valid in it becomes U+FFFD.
class Decoder {
 public:
  /// Nothing if iconv does not know that name.
  static std::optional<Decoder> from(const std::string& encoding);
  /// For text that starts like this, if it is UTF-16, which Notepad and PowerShell write.
  static std::optional<Decoder> if_utf16(std::string_view start);

  /// A character that `bytes` cuts in two is kept for the next call, unless this is the last.
  std::string decode(std::string_view bytes, bool is_last = true);

 private:
  Decoder(void* converter, std::size_t unit);

  std::unique_ptr<void, int (*)(void*)> converter_;
  std::size_t unit_;
  std::string pending_;
};

}  // namespace othello
