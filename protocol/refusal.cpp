#include "protocol/refusal.hpp"

namespace othello::protocol {

Refusal make_refusal(ErrorCode code, std::string_view reason, std::string_view sentence,
                     std::vector<Argument> values) {
  Refusal refusal(code, std::string(reason), {}, "");
  auto& args = refusal.args.items;
  refusal.message = filled_in(sentence, [&](std::string_view name) {
    Argument& value = args.emplace_back(name, std::move(values[args.size()])).second;
    auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? *text = excerpt(*text) : std::to_string(std::get<std::int64_t>(value));
  });
  return refusal;
}

}  // namespace othello::protocol
