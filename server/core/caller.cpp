#include "server/core/caller.hpp"

#include <memory>
#include <optional>
#include <variant>

namespace othello::runtime {

using protocol::ErrorCode;

Caller Caller::of(const std::shared_ptr<Session>& session, const Received& received) {
  if (const auto* unreadable = std::get_if<protocol::Unreadable>(&received.message)) {
    return {session, received.arrival, unreadable->id, unreadable->game};
  }
  const auto& message = std::get<protocol::ClientMessage>(received.message);
  Caller caller{session, received.arrival, message.id};
  std::visit(
      [&](const auto& request) {
        if constexpr (requires { request.game; }) caller.game = request.game;
      },
      message.request);
  return caller;
}

void Caller::acknowledge() const {
  if (session && id) session->send(protocol::Ok{*id});
}

void Caller::refuse(const protocol::Refusal& refusal) const {
  if (receipt) receipt->refusal = refusal.code;
  if (!session) return;
  session->count_refusal(refusal.code, arrival.instant);
  ++session->statistics->refusals[static_cast<std::size_t>(refusal.code)];
  session->send(protocol::Error::of(refusal, game, id));
}

Refuse Caller::refuser() const {
  return [caller = *this](const protocol::Refusal& refusal, Moment /*now*/) { caller.refuse(refusal); };
}

void Caller::answer(const protocol::ServerMessage& message) const {
  session->send(message);
  acknowledge();
}

Objection unless_free(const OnlinePlayer& player, const Limits& limits) {
  if (!is_at(limits.games_per_player, player.unfinished.size())) return std::nullopt;
  return why::too_many_games().after(retry_delay);
}

protocol::Refusal out_of_reach() {
  return why::node_unavailable().after(retry_delay);
}

protocol::Refusal unavailable() {
  return why::storage_unavailable().after(retry_delay);
}

}  // namespace othello::runtime
