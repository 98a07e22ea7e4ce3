#pragma once

#include <array>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <boost/system/result.hpp>

#include "engine/text/sentence.hpp"

namespace othello::protocol {

using Millis = std::chrono::milliseconds;

enum class ErrorCode : std::uint8_t {
  bad_message,
  unsupported_protocol,
  hello_required,
  bad_token,
  no_such_game,
  game_full,
  not_a_player,
  game_not_started,
  game_over,
  stale_move,
  not_your_turn,
  illegal_move,
  not_allowed,
  too_many_offers,
  rate_limited,
  unavailable,
  name_taken,
  bad_login,
  no_such_player,
  members_only,
  forbidden,
  banned,
  no_such_tournament,
  not_found,
  other,
};

/// `other` stands for a newer server's word.
constexpr auto words(ErrorCode /*tag*/) {
  return std::to_array<std::string_view>({"bad_message",    "unsupported_protocol", "hello_required",
                                          "bad_token",      "no_such_game",         "game_full",
                                          "not_a_player",   "game_not_started",     "game_over",
                                          "stale_move",     "not_your_turn",        "illegal_move",
                                          "not_allowed",    "too_many_offers",      "rate_limited",
                                          "unavailable",    "name_taken",           "bad_login",
                                          "no_such_player", "members_only",         "forbidden",
                                          "banned",         "no_such_tournament",   "not_found",
                                          "other"});
}

using Argument = std::variant<std::int64_t, std::string>;

/// The values in a refusal's sentence, by name.
struct Arguments {
  std::vector<std::pair<std::string, Argument>> items;
};

/// Why a request is not carried out. Make one with a function of protocol/reasons.hpp.
struct Refusal {
  /// Only because `Outcome` asks for it.
  explicit Refusal() = default;
  Refusal(ErrorCode kind, std::string key, Arguments values, std::string sentence)
      : code(kind), reason(std::move(key)), args(std::move(values)), message(std::move(sentence)) {}

  /// The same, with advice on when to try again.
  Refusal after(Millis wait) && {
    retry_after = wait;
    return std::move(*this);
  }

  ErrorCode code = ErrorCode::other;
  std::string reason;
  Arguments args;
  /// In English, for people.
  std::string message;
  std::optional<Millis> retry_after;
};

/// Texts may be anything that a client sent: they are made printable, and cut short.
Refusal make_refusal(ErrorCode code, std::string_view reason, std::string_view sentence,
                     std::vector<Argument> values);

template <std::size_t Count>
struct RefusalKind {
  ErrorCode code = ErrorCode::other;
  std::string_view reason;
  std::string_view sentence;

  template <class... Values>
    requires(sizeof...(Values) == Count)
  Refusal operator()(const Values&... values) const {
    return make_refusal(code, reason, sentence, {argument(values)...});
  }

 private:
  static Argument argument(std::integral auto number) { return static_cast<std::int64_t>(number); }
  static Argument argument(std::string_view text) { return std::string(text); }
};

}  // namespace othello::protocol

namespace othello {

/// What was asked for, or why there is none. It is true if it holds the former.
template <class T>
using Outcome = boost::system::result<T, protocol::Refusal>;

/// The outcome of a check, or of a change that gives nothing back: empty if all is well.
using Objection = std::optional<protocol::Refusal>;

}  // namespace othello
