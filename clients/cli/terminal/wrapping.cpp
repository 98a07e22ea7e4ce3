#include "clients/cli/terminal/wrapping.hpp"

#include <algorithm>
#include <cwchar>

#include <sys/ioctl.h>
#include <unistd.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

int width_of(std::string_view word) {
  int width = 0;
  bool is_escape = false;
  for (const CodePoint point : code_points(word)) {
    is_escape |= point == '\x1b';
    if (!is_escape && point >= ' ') width += std::abs(wcwidth(point));
    is_escape &= point != 'm';
  }
  return width;
}

namespace {

/// A command that is suggested runs to the end of its line.
std::size_t length_of_word(std::string_view line) {
  const std::string_view word = line.substr(0, line.find(' '));
  return word == "othello" || word.ends_with("/othello") ? line.size() : word.size();
}

std::string wrapped_line(std::string_view line, int columns) {
  constexpr std::string_view indent = "  ";
  std::string text;
  for (int used = 0; !line.empty();) {
    std::string_view gap = line.substr(0, line.find_first_not_of(' '));
    line.remove_prefix(gap.size());
    const std::string_view word = line.substr(0, length_of_word(line));
    line.remove_prefix(word.size());
    if (used > 0 && !word.empty() && used + std::ssize(gap) + width_of(word) > columns) {
      text += '\n';
      gap = indent;
      used = 0;
    }
    text.append(gap).append(word);
    used += static_cast<int>(gap.size()) + width_of(word);
  }
  return text;
}

}  // namespace

std::string wrapped(std::string_view text, int columns) {
  std::string result;
  while (!text.empty()) {
    const bool is_closed = text.find('\n') != std::string_view::npos;
    result += wrapped_line(take_until(text, '\n'), columns) + (is_closed ? "\n" : "");
  }
  return result;
}

std::string wrapped_for(int descriptor, std::string_view text) {
  constexpr int usual_columns = 80;
  winsize window{};
  if (ioctl(descriptor, TIOCGWINSZ, &window) != 0) return std::string(text);
  return wrapped(text, window.ws_col > 0 ? window.ws_col : usual_columns);
}

}  // namespace othello::cli
