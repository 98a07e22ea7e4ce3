#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "server/store/codec/bytes.hpp"

/// Records with tagged fields, in the wire format of Protocol Buffers.
///
/// `Layout::fields(value, field)` calls `field(tag, member)` for each member of a struct, and both directions
/// walk that list. `Layout::choices(Enum{})` lists an enum's values by their numbers, and an `int` is below
/// `Layout::int_limit`. A field that a record
/// lacks keeps its default. An unknown one is refused, since writing the record again would lose it.
namespace othello::store {

template <class Layout>
class Tagged {
 public:
  static std::string write(const auto& value) {
    std::string bytes;
    protozero::pbf_writer writer(bytes);
    Layout::fields(value, [&](protozero::pbf_tag_type tag, const auto& member) { put(writer, tag, member); });
    return bytes;
  }

  /// Throws `Damaged`.
  static void read(std::string_view bytes, auto& value) try {
    for (protozero::pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
      bool is_known = false;
      Layout::fields(value, [&, found = reader.tag()](protozero::pbf_tag_type tag, auto& member) {
        if (tag != found) return;
        take(reader, member);
        is_known = true;
      });
      if (!is_known) throw Damaged("a record has a field that this version does not know");
    }
  } catch (const protozero::exception&) {
    throw Damaged("a record is malformed");
  }

 private:
  template <class T>
  static void put(protozero::pbf_writer& writer, protozero::pbf_tag_type tag, const T& value) {
    if constexpr (std::is_integral_v<T>) {
      writer.add_uint64(tag, value);
    } else if constexpr (std::is_enum_v<T>) {
      const auto choices = Layout::choices(value);
      writer.add_uint64(tag, std::ranges::find(choices, value) - choices.begin());
    } else if constexpr (std::is_same_v<T, std::string>) {
      writer.add_string(tag, value);
    } else if constexpr (std::is_same_v<T, game::Millis>) {
      put(writer, tag, value.count());
    } else if constexpr (std::is_same_v<T, game::WallTime>) {
      put(writer, tag, value.time_since_epoch());
    } else if constexpr (requires { value.has_value(); }) {
      if (value) put(writer, tag, *value);
    } else if constexpr (requires { value.value(); }) {
      put(writer, tag, value.value());
    } else if constexpr (requires { value.size(); }) {
      for (const auto& item : value) put(writer, tag, item);
    } else {
      writer.add_message(tag, write(value));
    }
  }

  template <class T>
  static void take(protozero::pbf_reader& reader, T& value) {
    if constexpr (std::is_same_v<T, int>) {
      value = static_cast<int>(number_below(Layout::int_limit, reader));
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(number(reader));
    } else if constexpr (std::is_enum_v<T>) {
      const auto choices = Layout::choices(value);
      value = choices[number_below(choices.size(), reader)];
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = text(reader);
    } else if constexpr (std::is_same_v<T, game::Millis> || std::is_same_v<T, game::WallTime>) {
      value = T(game::Millis(number(reader)));
    } else if constexpr (requires { value.has_value(); }) {
      take(reader, value.emplace());
    } else if constexpr (requires { value.value(); }) {
      value = T(number(reader));
    } else if constexpr (requires { value.size(); }) {
      take(reader, value.emplace_back());
    } else {
      read(text(reader), value);
    }
  }

  static std::uint64_t number(protozero::pbf_reader& reader) {
    if (reader.wire_type() != protozero::pbf_wire_type::varint) throw Damaged("a record lacks a number");
    return reader.get_uint64();
  }

  static std::uint64_t number_below(std::uint64_t limit, protozero::pbf_reader& reader) {
    const std::uint64_t value = number(reader);
    if (value >= limit) throw Damaged("a record holds a value out of range");
    return value;
  }

  static std::string_view text(protozero::pbf_reader& reader) {
    if (reader.wire_type() != protozero::pbf_wire_type::length_delimited)
      throw Damaged("a record lacks a text");
    const protozero::data_view view = reader.get_view();
    return {view.data(), view.size()};
  }
};

}  // namespace othello::store
