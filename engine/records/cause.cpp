#include "engine/records/cause.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace othello::records {

std::string Cause::text() const {
  return filled_in(sentence, [next = values.begin()](std::string_view /*name*/) mutable {
    const Value& value = *next++;
    if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return fmt::format("\"{}\"", fmt::join(std::get<std::vector<std::string>>(value), "\", \""));
  });
}

std::vector<std::pair<std::string_view, Cause::Value>> Cause::arguments() const {
  std::vector<std::pair<std::string_view, Value>> named;
  filled_in(sentence, [&](std::string_view name) {
    named.emplace_back(name, values[named.size()]);
    return std::string();
  });
  return named;
}

}  // namespace othello::records
