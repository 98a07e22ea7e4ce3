#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "engine/text/sentence.hpp"

namespace othello::records {

/// What a problem or a note says. Make one with a function of engine/records/causes.hpp.
struct Cause {
  /// Its texts are printable, and cut short.
  using Value = std::variant<std::int64_t, std::string, std::vector<std::string>>;

  std::string_view reason;
  std::string_view sentence;
  /// In the sentence's order.
  std::vector<Value> values;

  /// In English.
  std::string text() const;
  std::vector<std::pair<std::string_view, Value>> arguments() const;
};

template <std::size_t Count>
struct CauseKind {
  std::string_view reason;
  std::string_view sentence;

  template <class... Values>
    requires(sizeof...(Values) == Count)
  Cause operator()(const Values&... values) const {
    return {reason, sentence, {value_of(values)...}};
  }

 private:
  static Cause::Value value_of(std::integral auto number) { return static_cast<std::int64_t>(number); }
  static Cause::Value value_of(std::string_view text) { return excerpt(text); }
  static Cause::Value value_of(std::vector<std::string> texts) {
    for (std::string& text : texts) text = excerpt(text);
    return texts;
  }
};

}  // namespace othello::records
