// How every subcommand prints.

#include <iostream>
#include <string>

#include "clients/cli/commands/actions.hpp"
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
  std::cout << (as_json ? "" : text) << std::flush;
}

}  // namespace othello::cli
