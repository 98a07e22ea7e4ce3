#include <array>
#include <cerrno>
#include <iostream>
#include <stdexcept>

#include <poll.h>
#include <unistd.h>

#include "clients/cli/terminal/console.hpp"

namespace othello::cli {
namespace {

class PlainConsole final : public Console {
 public:
  std::optional<std::string> read_line(const Wait& wait) override {
    while (!has_ended_ && unread_.find_first_of("\r\n") == std::string::npos) {
      if (unread_.size() > longest_line) throw std::runtime_error("a line of the input is over 4 KiB");
      const Event event = wait();
      if (event == Event::stop) return std::nullopt;
      if (event == Event::input) fill();
    }
    if (unread_.empty()) return std::nullopt;
    const std::string line = unread_.substr(0, unread_.find_first_of("\r\n"));
    unread_.erase(0, line.size() + 1);
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    return line.starts_with(byte_order_mark) ? line.substr(byte_order_mark.size()) : line;
  }

  void print(std::string_view text) override { std::cout << text << std::flush; }
  void remark(std::string_view text) override { std::cerr << text; }
  void set_prompt(const std::string& /*prompt*/) override {}
  bool is_interactive() const override { return false; }

 private:
  static constexpr std::size_t longest_line = 4096;

  void fill() {
    std::array<char, longest_line> bytes{};
    const ssize_t size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (size > 0) unread_.append(bytes.data(), size);
    has_ended_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
    if (unread_.starts_with("\xff\xfe") || unread_.starts_with("\xfe\xff")) {
      throw std::runtime_error("the input is UTF-16; save it as UTF-8");
    }
  }

  std::string unread_;
  bool has_ended_ = false;
};

}  // namespace

Console::Event wait_for_input() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, -1) > 0 ? Console::Event::input : Console::Event::none;
}

std::unique_ptr<Console> plain_console() {
  return std::make_unique<PlainConsole>();
}

}  // namespace othello::cli
