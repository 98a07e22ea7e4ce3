#include "server/cluster/node_message.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "server/store/codec/bytes.hpp"

namespace othello::cluster {

namespace {

template <class T>
auto parts_of(T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Topic>) {
    return std::tie(value.kind, value.code);
  } else if constexpr (std::is_same_v<Plain, core::GameNotice>) {
    return std::tie(value.event, value.game, value.players, value.tournament, value.is_slow);
  } else if constexpr (std::is_same_v<Plain, core::Adjudication>) {
    return std::tie(value.result, value.spares_begun);
  } else if constexpr (std::is_same_v<Plain, Result>) {
    return std::tie(value.winner, value.reason, value.score);
  } else if constexpr (requires { value.black; }) {
    return std::tie(value.black, value.white);
  } else {
    return Plain::parts(value);
  }
}

template <class T>
void put(store::Output& out, const T& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    out.number(static_cast<std::uint64_t>(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.text(value);
  } else if constexpr (std::is_same_v<T, Millis>) {
    out.time(value);
  } else if constexpr (requires { value.has_value(); }) {
    out.flag(value.has_value());
    if (value) put(out, *value);
  } else if constexpr (requires { value.value(); }) {
    out.number(value.value());
  } else if constexpr (requires { value.size(); }) {
    out.number(value.size());
    for (const auto& item : value) put(out, item);
  } else {
    std::apply([&](const auto&... parts) { (put(out, parts), ...); }, parts_of(value));
  }
}

template <class T>
void take(store::Input& in, T& value) {
  if constexpr (std::is_same_v<T, protocol::ErrorCode>) {
    value = static_cast<T>(std::min(in.number(), static_cast<std::uint64_t>(T::other)));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    value = static_cast<T>(in.number());
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.text();
  } else if constexpr (std::is_same_v<T, Millis>) {
    value = in.time();
  } else if constexpr (requires { value.has_value(); }) {
    if (in.flag()) take(in, value.emplace());
  } else if constexpr (requires { value.value(); }) {
    value = T(in.number());
  } else if constexpr (requires { value.size(); }) {
    for (std::uint64_t count = in.number(); count > 0; --count) take(in, value.emplace_back());
  } else {
    std::apply([&](auto&... parts) { (take(in, parts), ...); }, parts_of(value));
  }
}

template <std::size_t Index = 0>
void take_message(std::uint64_t kind, store::Input in, std::vector<NodeMessage>& messages) {
  if constexpr (Index < std::variant_size_v<NodeMessage>) {
    if (kind != Index) {
      take_message<Index + 1>(kind, in, messages);
      return;
    }
    auto& message = std::get<Index>(messages.emplace_back(std::in_place_index<Index>));
    std::apply([&](auto&... parts) { ((in.is_at_end() ? void() : take(in, parts)), ...); },
               parts_of(message));
  }
}

}  // namespace

void append_message(std::string& bytes, const NodeMessage& message) {
  std::string body;
  store::Output inner(body);
  std::visit([&](const auto& kind) { put(inner, kind); }, message);
  store::Output out(bytes);
  out.number(message.index());
  out.text(body);
}

std::shared_ptr<const core::StandingSeek> seek_in(std::string_view json, Instant since) {
  if (json.empty()) return nullptr;
  const auto read = protocol::read_client_message(json);
  const auto* message = std::get_if<protocol::ClientMessage>(&read);
  const auto* seek = message != nullptr ? std::get_if<protocol::Seek>(&message->request) : nullptr;
  return seek != nullptr ? std::make_shared<const core::StandingSeek>(core::StandingSeek{*seek, since})
                         : nullptr;
}

std::vector<NodeMessage> read_messages(std::string_view bytes) {
  std::vector<NodeMessage> messages;
  for (store::Input in(bytes); !in.is_at_end();) {
    const std::uint64_t kind = in.number();
    const std::string body = in.text();
    take_message(kind, store::Input(body), messages);
  }
  return messages;
}

}  // namespace othello::cluster
