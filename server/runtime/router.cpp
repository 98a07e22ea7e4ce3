#include "server/runtime/router.hpp"

#include <concepts>

#include "server/runtime/game_list.hpp"

namespace othello::runtime {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using protocol::Request;

template <class... Kinds>
bool is_one_of(const Request& request) {
  return (std::holds_alternative<Kinds>(request) || ...);
}

Caller caller_of(const std::shared_ptr<Session>& session, const Received& received) {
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

Refusal hello_required() {
  return {ErrorCode::hello_required, R"(say {"type":"hello","protocol":1} first)"};
}

/// Whether the request tries a code or token that the connection has not shown it knows.
bool is_a_guess(const Request& request, const Caller& caller) {
  if (const auto* hello = std::get_if<protocol::Hello>(&request)) return hello->token || hello->transfer;
  return caller.game && !caller.session->following.contains(*caller.game) &&
         !caller.player().unfinished.contains(*caller.game);
}

}  // namespace

bool Router::receive(const std::shared_ptr<Session>& session, Received received) {
  const Moment now = received.arrival;
  auto wait = session->requests.take(Rate::per_second(with_.limits.requests_per_second), now.instant);
  if (const auto& held = session->behind_hello; held && is_at(with_.limits.queued_requests, held->size()))
    wait = retry_delay;
  if (wait) {
    caller_of(session, received).refuse({ErrorCode::rate_limited, "too many requests; slow down", wait});
    return false;
  }
  route(session, std::move(received), now);
  return true;
}

void Router::route(const std::shared_ptr<Session>& session, Received received, Moment now) {
  if (auto& held = session->behind_hello) {
    held->push_back(std::move(received));
    return;
  }
  Caller caller = caller_of(session, received);
  if (const auto* unreadable = std::get_if<protocol::Unreadable>(&received.message)) {
    const bool is_well_formed = unreadable->refusal.code == ErrorCode::no_such_game;
    caller.refuse(is_well_formed && !session->player ? hello_required() : unreadable->refusal);
    return;
  }
  Request& request = std::get<protocol::ClientMessage>(received.message).request;
  if (const auto refusal = check(request, caller)) {
    caller.refuse(*refusal);
    return;
  }
  std::visit(
      [&]<class Kind>(Kind& body) {
        if constexpr (std::derived_from<Kind, protocol::AboutGame>) {
          const GameCode code = body.game;
          with_.rooms.submit(code, {std::move(body), std::move(caller)}, now);
        } else {
          handle(body, caller, now);
        }
      },
      request);
}

std::optional<Refusal> Router::check(const Request& request, const Caller& caller) const {
  using namespace protocol;
  const Session& session = *caller.session;
  const Limits& limits = with_.limits;
  const Instant now = caller.arrival.instant;

  const bool is_hello = is_one_of<Hello>(request);
  if (!session.player && !is_hello) return hello_required();
  if (session.player && is_hello)
    return Refusal{ErrorCode::bad_message, "this connection has already said hello"};

  if (const auto wait = session.wrong_codes.wait(Rate::per_minute(limits.wrong_codes_per_minute), now);
      wait && is_a_guess(request, caller)) {
    return Refusal{ErrorCode::rate_limited, "too many wrong codes or tokens", wait};
  }
  if (is_one_of<Create, Join, Watch>(request) && is_at(limits.followed_games, session.following.size()) &&
      !(caller.game && session.following.contains(*caller.game))) {
    return Refusal{ErrorCode::rate_limited, "this connection follows too many games: leave one", retry_delay};
  }

  if (!with_.site.chat && is_one_of<Say>(request))
    return Refusal{ErrorCode::not_allowed, "chat is switched off on this server"};
  if (!with_.site.review && is_one_of<AskReview, Evaluate>(request))
    return Refusal{ErrorCode::not_allowed, "reviews are switched off on this server"};
  const auto* create = std::get_if<Create>(&request);
  if (!with_.site.lobby &&
      (is_one_of<WatchLobby>(request) || (create != nullptr && create->is_public.value_or(false)))) {
    return Refusal{ErrorCode::not_allowed, "the lobby and public games are switched off on this server"};
  }
  // A new name is shown to others just as chat is.
  if (is_one_of<Say, Rename>(request)) {
    if (const auto wait = caller.player().chat.take(Rate::per_minute(limits.chat_per_minute), now)) {
      return Refusal{ErrorCode::rate_limited, "you are chatting or renaming too fast", wait};
    }
  }
  return std::nullopt;
}

void Router::handle(const protocol::Hello& request, const Caller& caller, Moment now) {
  caller.session->behind_hello.emplace();
  with_.identities.hello(request, caller, now, [this, session = caller.session](Moment then) {
    auto waiting = std::exchange(session->behind_hello, std::nullopt);
    if (!waiting) return;
    for (Received& received : *waiting) route(session, std::move(received), then);
  });
}

void Router::handle(const protocol::Rename& request, const Caller& caller, Moment now) {
  with_.identities.rename(request, caller, now);
}

void Router::handle(const protocol::Transfer& /*request*/, const Caller& caller, Moment /*now*/) {
  with_.identities.transfer(caller);
}

void Router::handle(const protocol::ListGames& request, const Caller& caller, Moment /*now*/) {
  list_games(with_.games, request, caller);
}

void Router::handle(const protocol::Ping& /*request*/, const Caller& caller, Moment /*now*/) {
  caller.acknowledge();
}

void Router::handle(const protocol::WatchLobby& /*request*/, const Caller& caller, Moment /*now*/) {
  with_.lobby.add(*caller.session);
  caller.acknowledge();
}

void Router::handle(const protocol::LeaveLobby& /*request*/, const Caller& caller, Moment /*now*/) {
  with_.lobby.remove(*caller.session);
  caller.acknowledge();
}

void Router::handle(const protocol::Create& request, const Caller& caller, Moment now) {
  with_.rooms.create(request, caller, now);
}

void Router::handle(const protocol::AskReview& request, const Caller& caller, Moment now) {
  with_.analyst.review(request, caller, now);
}

void Router::handle(const protocol::Evaluate& request, const Caller& caller, Moment now) {
  with_.analyst.evaluate(request, caller, now);
}

}  // namespace othello::runtime
