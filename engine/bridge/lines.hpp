#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace othello::bridge {

using Millis = std::chrono::milliseconds;

/// The lines of a pipe, for a reader that cannot wait for ever. It does not own the descriptor.
class Lines {
 public:
  explicit Lines(int descriptor) : descriptor_(descriptor) {}

  /// Without blanks at either end; nothing if no whole line came in time. Throws `std::length_error` for a
  /// line of over 64 KiB.
  std::optional<std::string> next(Millis patience);
  /// Waits for as long as it takes; nothing at the end.
  std::optional<std::string> next();
  bool has_ended() const { return is_closed_ && unread_.empty(); }
  /// Whether a line that starts with `word` has come and is not read yet.
  bool is_waiting(std::string_view word);

 private:
  void fill(Millis patience);

  int descriptor_;
  std::string unread_;
  bool is_closed_ = false;
};

/// Takes the first word off `text`, and the blanks after it.
std::string_view take_word(std::string_view& text);

}  // namespace othello::bridge
