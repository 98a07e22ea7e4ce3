// How every subcommand prints.

#include <iostream>
#include <string>

#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/terminal/wrapping.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

void print_json(const protocol::ServerMessage& message) {
  std::cout << printable(protocol::write(message)) << '\n';
}

void Invocation::report(const protocol::ServerMessage& message, const std::string& text) const {
  if (as_json) print_json(message);
  tell(text);
}

void Invocation::tell(const std::string& text) const {
  std::cout << (as_json ? "" : wrapped_for(STDOUT_FILENO, text)) << std::flush;
}

void warn(const std::string& sentence) {
  std::cerr << wrapped_for(STDERR_FILENO, "othello: " + Style::detect().safe(sentence) + "\n");
}

}  // namespace othello::cli
