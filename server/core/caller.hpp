#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

#include "server/core/sessions.hpp"

namespace othello::core {

template <class... Kinds>
bool is_one_of(const auto& variant) {
  return (std::holds_alternative<Kinds>(variant) || ...);
}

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

/// Who asked, and so where the one direct reply goes. HTTP requests and the server's own tasks have no
/// session.
struct Caller {
  std::shared_ptr<Session> session;
  Moment arrival;
  /// Null for the server's own tasks.
  std::shared_ptr<const Client> client;
  protocol::Omittable<protocol::RequestId> id;
  protocol::Omittable<GameCode> game;
  std::shared_ptr<Receipt> receipt;
  /// Counts the request against some limit until it is carried out or refused.
  Place place;

  static Caller of(const std::shared_ptr<Session>& session, const Received& received);

  /// Whether it is a remote session whose own node has answered its requests with `unavailable`.
  bool is_cut_off() const { return session && session->is_remote && session->is_expelled; }
  /// Only for a session that has been welcomed.
  OnlinePlayer& player() const { return *session->player; }

  /// For work whose only point is its answer.
  Requester asking() const { return {client, /*only_asks=*/true}; }
  /// For work that leads to a change, and so is done even if the caller goes.
  Requester acting() const { return {client}; }

  void acknowledge() const;
  void refuse(const Refusal& refusal) const;
  /// Sends what was asked for, and acknowledges.
  void answer(const protocol::ServerMessage& message) const;

  /// Goes on with `next` if a step has worked, and otherwise refuses.
  template <class T>
  Done<T> then(std::function<void(const T&, Moment)> next) const {
    return [caller = *this, next = std::move(next)](const Outcome<T>& outcome, Moment now) {
      if (outcome) {
        next(*outcome, now);
      } else {
        caller.refuse(outcome.error());
      }
    };
  }
  template <class Message>
  Done<Message> then_answer() const {
    return then<Message>(
        [caller = *this](const Message& message, Moment /*now*/) { caller.answer(message); });
  }
  template <class T>
  Done<T> then_acknowledge() const {
    return then<T>([caller = *this](const T& /*outcome*/, Moment /*now*/) { caller.acknowledge(); });
  }
};

}  // namespace othello::core
