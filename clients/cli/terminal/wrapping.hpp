#pragma once

#include <string>
#include <string_view>

namespace othello::cli {

/// In a terminal's columns.
int width_of(std::string_view word);

/// Breaks lines between words, so that they fit in `columns`. A code, a link and a command to copy stay
/// whole, also where that makes a line too long. Colours take no room, and wide characters two columns.
std::string wrapped(std::string_view text, int columns);

/// The same for the width of the terminal at `descriptor`. Files and pipes get their lines as they are.
std::string wrapped_for(int descriptor, std::string_view text);

}  // namespace othello::cli
