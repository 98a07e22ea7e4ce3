#include "server/runtime/router.hpp"

#include <algorithm>
#include <concepts>

#include "server/runtime/policy.hpp"
#include "server/services/history/game_list.hpp"

namespace othello::runtime {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using protocol::Request;

template <class Handler, class Kind>
concept Takes = requires(Handler& handler, const Kind& request, const Caller& caller) {
  handler.handle(request, caller, Moment{});
};

/// The place among `Handlers` of the one that takes `Kind`, or else their number.
template <class Kind, class... Handlers>
constexpr std::size_t handler_of(const std::tuple<Handlers&...>* /*handlers*/) {
  constexpr std::array takes{Takes<Handlers, Kind>...};
  return std::ranges::find(takes, true) - takes.begin();
}

/// Whether the request tries a code or token that the connection has not shown it knows.
bool is_a_guess(const Request& request, const Caller& caller) {
  if (const auto* hello = std::get_if<protocol::Hello>(&request)) return hello->token || hello->transfer;
  const bool tries_a_tournament = std::visit(
      [&](const auto& body) {
        if constexpr (requires { body.tournament; }) {
          return !caller.session->follows(body.tournament);
        } else {
          return false;
        }
      },
      request);
  if (tries_a_tournament) return true;
  return caller.game && !caller.session->follows(*caller.game) &&
         !caller.player().unfinished.contains(*caller.game);
}

}  // namespace

bool Router::receive(const std::shared_ptr<Session>& session, Received received) {
  const Moment now = received.arrival;
  auto wait = session->requests.take(Rate::per_second(with_.limits.requests_per_second), now.instant);
  if (const auto& held = session->behind_hello; held && is_at(with_.limits.queued_requests, held->size()))
    wait = retry_delay;
  if (wait) {
    Caller::of(session, received).refuse(why::too_many_requests().after(*wait));
    return false;
  }
  route(session, std::move(received), now);
  return true;
}

void Router::route(const std::shared_ptr<Session>& session, Received received, Moment now) {
  if (session->is_expelled) return;
  if (auto& held = session->behind_hello) {
    held->push_back(std::move(received));
    return;
  }
  Caller caller = Caller::of(session, received);
  if (const auto* unreadable = std::get_if<protocol::Unreadable>(&received.message)) {
    const bool is_well_formed = unreadable->refusal.code == ErrorCode::no_such_game ||
                                unreadable->refusal.code == ErrorCode::no_such_tournament;
    caller.refuse(is_well_formed && !session->player ? why::hello_required() : unreadable->refusal);
    return;
  }
  Request& request = std::get<protocol::ClientMessage>(received.message).request;
  if (const auto refusal = check(request, caller)) {
    caller.refuse(*refusal);
    return;
  }
  if (with_.neighbours == nullptr || !with_.neighbours->forward(request, caller))
    dispatch(request, std::move(caller), now);
}

void Router::dispatch(Request& request, Caller caller, Moment now) {
  std::visit(
      [&]<class Kind>(Kind& body) {
        using Handlers = decltype(Services::handlers);
        constexpr std::size_t handler = handler_of<Kind>(static_cast<const Handlers*>(nullptr));
        if constexpr (std::derived_from<Kind, protocol::AboutGame>) {
          const GameCode code = body.game;
          with_.rooms.submit(code, {std::move(body), std::move(caller)}, now);
        } else if constexpr (handler < std::tuple_size_v<Handlers>) {
          std::get<handler>(with_.handlers).handle(body, caller, now);
        } else {
          handle(body, caller, now);
        }
      },
      request);
}

Objection Router::check(const Request& request, const Caller& caller) const {
  using namespace protocol;
  const Session& session = *caller.session;
  const Limits& limits = with_.limits;
  const Instant now = caller.arrival.instant;

  const bool is_hello = is_one_of<Hello>(request);
  if (!session.player && !is_hello) return why::hello_required();
  if (session.player && is_hello) return why::second_hello();

  if (const auto wait = session.wrong_codes.wait(Rate::per_minute(limits.wrong_codes_per_minute), now);
      wait && is_a_guess(request, caller)) {
    return why::too_many_wrong_codes().after(*wait);
  }
  if (is_one_of<Create, Join, Watch, WatchTournament>(request) &&
      is_at(limits.followed_games,
            session.following.size() + session.tournaments.size() + session.elsewhere.size()) &&
      !(caller.game && session.follows(*caller.game))) {
    return why::too_many_followed().after(retry_delay);
  }

  if (is_hello) return std::nullopt;
  if (auto refusal = unless_permitted(request, caller.player(), with_.site)) return refusal;
  // All of these reach other players or the disk.
  if (is_one_of<Say, Rename, Challenge, HideChat, CreateBot, CreateTournament>(request)) {
    if (const auto wait = caller.player().actions.take(Rate::per_minute(limits.actions_per_minute), now)) {
      return why::too_many_actions().after(*wait);
    }
  }
  return std::nullopt;
}

void Router::handle(const protocol::Hello& request, const Caller& caller, Moment now) {
  caller.session->behind_hello.emplace();
  with_.sign_in.hello(request, caller, now, [this, session = caller.session](Moment then) {
    auto waiting = std::exchange(session->behind_hello, std::nullopt);
    if (session->player && session->peer != nullptr) {
      with_.challenges.greet(*session);
      if (with_.neighbours != nullptr) with_.neighbours->on_welcome(session);
    }
    if (!waiting) return;
    for (Received& received : *waiting) route(session, std::move(received), then);
  });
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

}  // namespace othello::runtime
