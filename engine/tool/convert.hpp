#pragma once

#include <string>
#include <vector>

#include "engine/records/writer.hpp"

namespace othello::tool {

/// Writes the games of `files` to standard output, and what could not be read to standard error.
/// Returns whether everything could be.
bool convert(const std::vector<std::string>& files, records::Style style);

}  // namespace othello::tool
