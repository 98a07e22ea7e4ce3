#include "clients/cli/commands/password.hpp"

#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <termios.h>
#include <unistd.h>

#include "clients/cli/connection/client.hpp"
#include "clients/cli/connection/patience.hpp"
#include "clients/cli/terminal/console.hpp"
#include "protocol/text.hpp"
#include "protocol/values.hpp"

namespace othello::cli {

namespace {

bool is_terminal() {
  return isatty(STDIN_FILENO) == 1;
}

/// Switches the terminal's echo off while it lives.
class EchoOff {
 public:
  EchoOff() {
    tcgetattr(STDIN_FILENO, &before_);
    termios quiet = before_;
    quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
  }
  EchoOff(const EchoOff&) = delete;
  EchoOff& operator=(const EchoOff&) = delete;
  ~EchoOff() {
    tcsetattr(STDIN_FILENO, TCSANOW, &before_);
    std::cerr << '\n';
  }

 private:
  termios before_{};
};

}  // namespace

std::string read_password(std::string_view prompt) try {
  std::optional<EchoOff> echo_off;
  if (is_terminal()) {
    catch_interrupts();
    echo_off.emplace();
    std::cerr << prompt << ": " << std::flush;
  }
  // One for all calls, since it may have read ahead.
  static const auto input = plain_console();
  std::optional<std::string> line = "";
  while (line && line->empty())
    line = input->read_line([] { return was_interrupted() ? Console::Event::stop : wait_for_input(); });
  if (!line) throw std::runtime_error("no password was given; type it, or pipe it in");
  return protocol::clean_password(*line, "password");
} catch (const protocol::Refusal& refusal) {
  throw std::runtime_error(in_plain_words(refusal.message));
}

std::string read_new_password() try {
  const std::string password = read_password("New password (8 characters or more)");
  std::string cleaned = protocol::new_password(password, "password");
  if (is_terminal() && read_password("The same again") != password)
    throw std::runtime_error("the two passwords differ");
  return cleaned;
} catch (const protocol::Refusal& refusal) {
  throw std::runtime_error(in_plain_words(refusal.message));
}

}  // namespace othello::cli
