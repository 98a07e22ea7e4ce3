#include "engine/bridge/error_log.hpp"

#include <iostream>
#include <string_view>
#include <utility>

#include <poll.h>
#include <unistd.h>

#include "engine/text/unicode.hpp"

namespace othello::bridge {

ErrorLog::ErrorLog(int descriptor, std::function<void(const std::string&)> on_line)
    : descriptor_(descriptor), on_line_(std::move(on_line)) {
  if (!on_line_) on_line_ = [](const std::string& line) { std::cerr << line + "\n"; };
}

void ErrorLog::drain() {
  constexpr std::size_t pipe_size = std::size_t{64} * 1024;
  constexpr std::size_t widest = 4096;
  pollfd source{descriptor_, POLLIN, 0};
  if (::poll(&source, 1, 0) <= 0) return;
  std::string bytes(pipe_size, '\0');
  const ssize_t size = ::read(descriptor_, bytes.data(), bytes.size());
  if (size == 0) descriptor_ = -1;
  if (size <= 0) return;
  for (const char letter : std::string_view(bytes).substr(0, size)) {
    if (letter == '\n' || line_.size() >= widest) end_line();
    if (letter != '\n' && letter != '\r') line_ += letter == '\t' ? ' ' : letter;
  }
}

void ErrorLog::flush() {
  drain();
  if (!line_.empty()) end_line();
}

void ErrorLog::end_line() {
  on_line_(printable(std::exchange(line_, {})));
}

}  // namespace othello::bridge
