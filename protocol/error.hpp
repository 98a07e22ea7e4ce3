#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "protocol/values.hpp"

namespace othello::protocol {

struct Error {
  static constexpr std::string_view type = "error";
  ErrorCode code = ErrorCode::other;
  std::string reason;
  Arguments args;
  std::string message;
  Omittable<GameCode> game;
  Omittable<Millis> retry_after;
  Omittable<RequestId> id;

  static Error of(const Refusal& refusal, Omittable<GameCode> game = {}, Omittable<RequestId> id = {}) {
    return {refusal.code, refusal.reason,      refusal.args, refusal.message,
            game,         refusal.retry_after, std::move(id)};
  }
  Refusal refusal() const {
    Refusal given(code, reason, args, message);
    given.retry_after = retry_after;
    return given;
  }
  static void fields(auto& self, auto&& field) {
    field("code", self.code);
    field("reason", self.reason);
    field("args", self.args);
    field("message", self.message);
    field("game", self.game);
    field("retry_after_ms", self.retry_after);
    field("id", self.id);
  }
};

}  // namespace othello::protocol
