#include "engine/tool/progress_bar.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

namespace othello::tool {

ProgressBar::ProgressBar(int total, bool is_alone)
    : total_(total), is_drawn_(is_alone && isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  // The two more are for an echoed ^C.
  if (is_drawn_) std::cerr << fmt::format("\r{:{}}\r", "", width_ + 2);
}

void ProgressBar::show(int games, const std::string& note) {
  constexpr int cells = 20;
  const std::string text = fmt::format("{} of {} games{}{}", games, total_, note.empty() ? "" : ": ", note);
  if (is_drawn_) {
    const std::string line =
        fmt::format("[{:.<{}}] {}", std::string(cells * games / total_, '#'), cells, text);
    width_ = std::max(width_, line.size());
    std::cerr << fmt::format("\r{:{}}", line, width_);
  } else if (games > 0 && games < total_ && games % 10 == 0) {
    std::cerr << text + "\n";
  }
}

}  // namespace othello::tool
