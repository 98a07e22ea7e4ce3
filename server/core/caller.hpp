#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "server/core/sessions.hpp"

namespace othello::runtime {

template <class... Kinds>
bool is_one_of(const auto& variant) {
  return (std::holds_alternative<Kinds>(variant) || ...);
}

/// Takes what was asked for, or why there is none.
template <class T>
using Answer = std::function<void(std::variant<protocol::Refusal, T>)>;
using Refuse = std::function<void(const protocol::Refusal&, Moment)>;

/// Reports how a request ended, once nothing is working on it any more.
class Receipt {
 public:
  /// It must not throw, or call into the runtime.
  using Report = std::function<void(std::optional<protocol::ErrorCode> refusal)>;

  explicit Receipt(Report report) : report_(std::move(report)) {}
  Receipt(const Receipt&) = delete;
  Receipt& operator=(const Receipt&) = delete;
  ~Receipt() { report_(refusal); }

  std::optional<protocol::ErrorCode> refusal;

 private:
  Report report_;
};

/// Who asked, and so where the one direct reply goes. The server's own tasks have no session.
struct Caller {
  std::shared_ptr<Session> session;
  Moment arrival;
  protocol::Omittable<protocol::RequestId> id;
  protocol::Omittable<protocol::GameCode> game;
  std::shared_ptr<Receipt> receipt;

  static Caller of(const std::shared_ptr<Session>& session, const Received& received);
  /// Whether it is a remote who has been told `unavailable` by their own node.
  bool is_cut_off() const { return session && session->is_remote && session->is_expelled; }
  /// Only for a session that has been welcomed.
  OnlinePlayer& player() const { return *session->player; }
  void acknowledge() const;
  void refuse(const protocol::Refusal& refusal) const;
  Refuse refuser() const;
  /// Sends what was asked for, and acknowledges.
  void answer(const protocol::ServerMessage& message) const;
  template <class Message>
  Answer<Message> answerer() const {
    return [caller = *this](const std::variant<protocol::Refusal, Message>& outcome) {
      const auto* message = std::get_if<Message>(&outcome);
      message ? caller.answer(*message) : caller.refuse(std::get<protocol::Refusal>(outcome));
    };
  }
};

/// The refusal for a store that cannot be written or read.
protocol::Refusal unavailable();
/// The same code, for a room that no node in reach has.
protocol::Refusal out_of_reach();
/// The refusal for a player who may not start another game, if they may not.
Objection unless_free(const OnlinePlayer& player, const Limits& limits);
/// How long clients are told to wait before trying that again.
inline constexpr Millis retry_delay{1000};

}  // namespace othello::runtime
