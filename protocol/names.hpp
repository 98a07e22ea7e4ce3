#pragma once

#include <string>
#include <string_view>

/// When two names are the same, and when they only look it. Every name must be UTF-8.
namespace othello::protocol {

/// The same for names that differ only in case, Unicode form, spaces or invisible characters. Members log in
/// by it, so it must never change, whatever ICU's version.
std::string name_key(std::string_view name);

/// The same, but it keeps one space between words: Jo Anne and Joanne are two people. An East Asian name is
/// written with or without its space.
std::string person_key(std::string_view name);

/// With Latin letters in ASCII, as the federation spells names: Strauß, Søren and Zoë are Strauss, Soren and
/// Zoe.
std::string in_plain_latin(std::string_view name);
std::string in_capitals(std::string_view name);
/// In English, for a code such as FRA. An unknown code stands for itself.
std::string country_name(const std::string& code);

/// What a name looks like, by Unicode's table of confusable characters, and whatever its case.
struct Skeletons {
  /// "AIice" looks like "Alice" as it is written, and "ALICE" does in lower case.
  std::string as_written;
  std::string in_lower_case;

  bool resemble(const Skeletons& other) const {
    return as_written == other.as_written || as_written == other.in_lower_case ||
           in_lower_case == other.as_written || in_lower_case == other.in_lower_case;
  }
};

Skeletons skeletons_of(std::string_view name);

/// Skeletons that were stored under another version have to be made again.
std::string skeleton_version();

}  // namespace othello::protocol
