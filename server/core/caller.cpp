#include "server/core/caller.hpp"

namespace othello::core {

Caller Caller::of(const std::shared_ptr<Session>& session, const Received& received) {
  if (const auto* unreadable = std::get_if<protocol::Unreadable>(&received.message))
    return {session, received.arrival, session->client, unreadable->id, unreadable->game};
  const auto& message = std::get<protocol::ClientMessage>(received.message);
  Caller caller{session, received.arrival, session->client, message.id};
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

void Caller::refuse(const Refusal& refusal) const {
  if (receipt) receipt->refusal = refusal.code;
  if (!session) return;
  session->rates->on_refusal(*client, refusal.code, arrival.instant);
  if (session->peer == nullptr) return;
  ++session->statistics->refusals[static_cast<std::size_t>(refusal.code)];
  session->send(protocol::Error::of(refusal, game, id));
}

void Caller::answer(const protocol::ServerMessage& message) const {
  session->send(message);
  acknowledge();
}

}  // namespace othello::core
