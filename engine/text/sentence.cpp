#include "engine/text/sentence.hpp"

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello {

std::string filled_in(std::string_view sentence,
                      const std::function<std::string(std::string_view)>& text_of) {
  std::string text;
  while (!sentence.empty()) {
    const char letter = sentence.front();
    const bool is_doubled = sentence.starts_with("{{") || sentence.starts_with("}}");
    sentence.remove_prefix(is_doubled ? 2 : 1);
    if (letter == '{' && !is_doubled) {
      text += text_of(take_until(sentence, '}'));
    } else {
      text += letter;
    }
  }
  return text;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 64;
  return printable(cut_to(text, longest, "..."));
}

}  // namespace othello
