#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

/// English sentences with {arguments}, which a client can word anew from the arguments alone. A brace that is
/// meant as such is written twice.
namespace othello {

consteval std::size_t count_arguments(std::string_view sentence) {
  std::size_t count = 0;
  for (std::size_t at = 0; at + 1 < sentence.size(); ++at) {
    if (sentence[at] != '{') continue;
    ++at;
    if (sentence[at] != '{') ++count;
  }
  return count;
}

/// Asks `text_of` for each argument in turn, by its name.
std::string filled_in(std::string_view sentence, const std::function<std::string(std::string_view)>& text_of);

/// Any bytes, made printable and cut short enough for an argument. Any name or title fits.
std::string excerpt(std::string_view text);

}  // namespace othello
