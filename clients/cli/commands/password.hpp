#pragma once

#include <string>
#include <string_view>

namespace othello::cli {

/// Asks at the terminal without showing what is typed, or else reads a line of standard input.
std::string read_password(std::string_view prompt);

/// At a terminal, it asks twice.
std::string read_new_password();

}  // namespace othello::cli
