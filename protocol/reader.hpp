#pragma once

#include <concepts>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "engine/text/unicode.hpp"
#include "protocol/practice.hpp"

namespace othello::protocol {

/// Fills typed values from a JSON tree, and throws `Refusal` with the name of the field at fault.
/// A strict reader takes requests; a tolerant one takes what a newer or an older server may send.
template <bool Strict>
class Reader {
 public:
  using Json = nlohmann::json;

  /// The alternative of `Variant` whose type is `type`, if there is one.
  template <class Variant, std::size_t Index = 0>
  static std::optional<Variant> message(const Json& json, std::string_view type) {
    if constexpr (Index == std::variant_size_v<Variant>) {
      return std::nullopt;
    } else {
      using Message = std::variant_alternative_t<Index, Variant>;
      if (Message::type != type) return message<Variant, Index + 1>(json, type);
      Message members;
      object(json, type, members);
      return members;
    }
  }

  static void value(const Json& json, std::string_view name, RequestId& id) {
    constexpr std::size_t longest = 128;
    const bool is_short_text = json.is_string() && string(json, name).size() <= longest;
    if (!json.is_number_integer() && !is_short_text) {
      refuse(name, "an integer, or a string of up to 128 bytes");
    }
    id.json = json.is_number_unsigned() ? std::to_string(json.get<std::uint64_t>()) : json.dump();
  }

  template <class T>
  static void object(const Json& json, std::string_view owner, T& members) {
    if (!json.is_object()) refuse(owner, "an object");
    if constexpr (Strict) refuse_unknown_fields(json, owner, members);
    for_each_field(members, [&](const char* name, auto& member) {
      if (const auto found = json.find(name); found != json.end()) {
        value(*found, name, member);
      } else if constexpr (Strict && !requires { member.has_value(); }) {
        throw why::missing_field(owner, name);
      }
    });
    if constexpr (Strict && requires { members.validate(); }) members.validate();
  }

 private:
  [[noreturn]] static void refuse(std::string_view name, std::string_view expected) {
    throw why::wrong_value(name, expected);
  }

  template <class T>
  static void refuse_unknown_fields(const Json& json, std::string_view owner, T& members) {
    for (const auto& entry : json.get_ref<const Json::object_t&>()) {
      const std::string_view key = entry.first;
      bool known = requires { T::type; } && (key == "type" || key == "id");
      for_each_field(members, [&](std::string_view name, const auto& /*member*/) { known |= name == key; });
      if (!known) throw why::unknown_field(owner, key);
    }
  }

  static const std::string& string(const Json& json, std::string_view name) {
    if (!json.is_string()) refuse(name, "a string");
    return json.get_ref<const std::string&>();
  }

  template <class T>
  static T parsed(const Json& json, std::string_view name, std::string_view expected) {
    const auto item = json.is_string() ? T::parse(string(json, name)) : std::nullopt;
    if (!item) refuse(name, expected);
    return *item;
  }

  static void value(const Json& json, std::string_view name, std::string& text) { text = string(json, name); }

  static void value(const Json& json, std::string_view name, bool& flag) {
    if (!json.is_boolean()) refuse(name, "true or false");
    flag = json.get<bool>();
  }

  static void value(const Json& json, std::string_view name, Millis& duration) {
    std::int64_t count = 0;
    value(json, name, count);
    duration = Millis(count);
  }

  static void value(const Json& json, std::string_view name, Square& square) {
    square = parsed<Square>(json, name, "a square from a1 to h8; passes are automatic");
  }

  static void value(const Json& json, std::string_view name, Board& board) {
    board = parsed<Board>(json, name, "64 squares of X, O or -");
  }

  static void value(const Json& json, std::string_view name, Position& position) {
    position = parsed<Position>(json, name, "64 squares of X, O or -, a space, then X or O to move");
  }

  static void value(const Json& json, std::string_view name, PlayerId& id) {
    id = parsed<PlayerId>(json, name, "a player's id");
  }

  static void value(const Json& json, std::string_view name, LinkKey& key) {
    key = parsed<LinkKey>(json, name, "the 12 letters and digits at the end of a link");
  }

  static void value(const Json& json, std::string_view name, PuzzleId& id) {
    id = parsed<PuzzleId>(json, name, "a puzzle's id");
  }

  static void value(const Json& json, std::string_view name, ChallengeId& id) {
    id = parsed<ChallengeId>(json, name, "a challenge's id");
  }
  static void value(const Json& json, std::string_view name, GameCode& code) {
    const auto read = GameCode::parse(string(json, name));
    if (!read) {
      throw why::bad_game_code(string(json, name));
    }
    code = *read;
  }

  static void value(const Json& json, std::string_view name, TournamentCode& code) {
    const auto read = TournamentCode::parse(string(json, name));
    if (!read) throw why::bad_tournament_code(string(json, name));
    code = *read;
  }
  static void value(const Json& json, std::string_view name, ClubCode& code) {
    const auto read = ClubCode::parse(string(json, name));
    if (!read) throw why::no_such_club();
    code = *read;
  }
  static void value(const Json& json, std::string_view name, double& number) {
    if (!json.is_number()) refuse(name, "a number");
    number = json.get<double>();
  }
  static void value(const Json& json, std::string_view name, Arguments& arguments) {
    if (!json.is_object()) refuse(name, "an object");
    for (const auto& [key, item] : json.get_ref<const Json::object_t&>()) {
      if (item.is_string()) arguments.items.emplace_back(key, item.template get<std::string>());
      if (item.is_number_integer()) arguments.items.emplace_back(key, item.template get<std::int64_t>());
    }
  }
  static void value(const Json& json, std::string_view name, Squares& squares) {
    std::vector<Square> list;
    value(json, name, list);
    for (const Square square : list) squares.bits |= square.bit();
  }

  template <class T>
  static void value(const Json& json, std::string_view name, std::vector<T>& items) {
    if (!json.is_array()) refuse(name, "an array");
    for (const Json& item : json) value(item, name, items.emplace_back());
  }

  template <class T>
  static void value(const Json& json, std::string_view name, T& item) {
    if constexpr (requires { item.has_value(); }) {
      if (!json.is_null()) value(json, name, item.emplace());
    } else if constexpr (std::integral<T>) {
      // Only the server sends negative numbers, as scores.
      const bool is_score = !Strict && json.is_number_integer() && json < 0 && json >= -Square::count;
      if (!is_score && !json.is_number_unsigned()) refuse(name, "a whole number, 0 or more");
      if (!is_score && !std::in_range<T>(json.get<std::uint64_t>())) refuse(name, "a smaller number");
      item = json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
      auto read = json.is_string() ? from_word<T>(string(json, name)) : std::nullopt;
      if (!read && !Strict) read = from_word<T>("other");
      if (!read) refuse(name, fmt::format("one of: {}", fmt::join(words(item), ", ")));
      item = *read;
    } else {
      object(json, name, item);
    }
  }
};

}  // namespace othello::protocol
