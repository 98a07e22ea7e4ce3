#include "engine/bridge/lines.hpp"

#include <array>
#include <cerrno>
#include <stdexcept>

#include <poll.h>
#include <unistd.h>

#include "engine/text/ascii.hpp"

namespace othello::bridge {
namespace {

constexpr std::size_t longest_line = std::size_t{64} * 1024;

}  // namespace

void Lines::fill(Millis patience) {
  pollfd source{descriptor_, POLLIN, 0};
  if (is_closed_ || ::poll(&source, 1, static_cast<int>(patience.count())) <= 0) return;
  std::array<char, 4096> bytes{};
  const ssize_t size = ::read(descriptor_, bytes.data(), bytes.size());
  if (size > 0) unread_.append(bytes.data(), size);
  is_closed_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
}

std::optional<std::string> Lines::next(Millis patience) {
  if (unread_.find('\n') == std::string::npos) fill(patience);
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos && unread_.size() > longest_line)
    throw std::length_error("a line is over 64 KiB");
  if (unread_.empty() || (end == std::string::npos && !is_closed_)) return std::nullopt;
  std::string line(trimmed(std::string_view(unread_).substr(0, end)));
  unread_.erase(0, end == std::string::npos ? end : end + 1);
  return line;
}

std::optional<std::string> Lines::next() {
  while (!has_ended()) {
    if (auto line = next(std::chrono::hours(1))) return line;
  }
  return std::nullopt;
}

bool Lines::is_waiting(std::string_view word) {
  if (unread_.size() < longest_line) fill(Millis{});
  return unread_.starts_with(word) || unread_.find("\n" + std::string(word)) != std::string::npos;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = after_any(text.substr(word.size()));
  return word;
}

}  // namespace othello::bridge
