#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "engine/records/facts.hpp"
#include "engine/records/fields.hpp"

/// What the readers of JSON share.
namespace othello::records {

/// Null where the object lacks it.
inline const nlohmann::json& field(const nlohmann::json& object, const std::string& name) {
  static const nlohmann::json missing;
  const auto found = object.find(name);
  return found == object.end() ? missing : *found;
}

inline std::string text_of(const nlohmann::json& value) {
  return value.is_null() ? "" : clean_text(value.get_ref<const std::string&>());
}

template <class Integer>
Integer whole(const nlohmann::json& value, Integer least, Integer most) {
  if (!value.is_number_integer() || value.get<double>() < static_cast<double>(least) ||
      value.get<double>() > static_cast<double>(most))
    throw Broken{cause::json_bad_number()};
  return value.get<Integer>();
}

/// A game that Othello Quest or Egaroucid has saved; nothing for any other JSON. Throws `Broken`.
std::optional<Record> read_saved_game(const nlohmann::json& json, Notes& notes);

}  // namespace othello::records
