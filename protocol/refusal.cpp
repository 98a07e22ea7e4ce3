#include "protocol/refusal.hpp"

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::protocol {
namespace {

/// Any name or title fits.
std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 64;
  CodePoints points = code_points(text.substr(0, (4 * longest) + 1));
  if (points.size() <= longest) return printable(text);
  points.resize(longest);
  return printable(utf8_of(points)) + "...";
}

}  // namespace

Refusal make_refusal(ErrorCode code, std::string_view reason, std::string_view sentence,
                     std::vector<Argument> values) {
  Refusal refusal(code, std::string(reason), {}, "");
  for (auto value = values.begin(); !sentence.empty();) {
    const char letter = sentence.front();
    sentence.remove_prefix(sentence.starts_with("}}") ? 2 : 1);
    if (letter != '{') {
      refusal.message += letter;
    } else if (sentence.starts_with('{')) {
      refusal.message += letter;
      sentence.remove_prefix(1);
    } else {
      auto* text = std::get_if<std::string>(&*value);
      if (text != nullptr) *text = excerpt(*text);
      refusal.message += text != nullptr ? *text : std::to_string(std::get<std::int64_t>(*value));
      refusal.args.items.emplace_back(take_until(sentence, '}'), std::move(*value++));
    }
  }
  return refusal;
}

}  // namespace othello::protocol
