#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/records/source.hpp"

/// The syntax that GGF and SGF share: (;NAME[value]...).
namespace othello::records {

struct Property {
  /// In capitals.
  std::string name;
  std::string value;
};

struct Tree {
  bool is_sgf = false;
  /// Those of the main line, in order, with one entry for each value.
  std::vector<Property> properties;
  /// Of SGF: those of all lines, among entries named "(", ";" and ")" for the marks between them.
  std::vector<Property> with_variations;

  /// The first value of that name, trimmed; empty if there is none.
  std::string_view operator[](std::string_view name) const;
};

/// Whether `text` begins with a tree.
bool starts_tree(std::string_view text);

Tree read_tree(Source& source);

}  // namespace othello::records
