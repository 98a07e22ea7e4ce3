#include "server/runtime/router.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "server/runtime/services.hpp"

namespace othello::runtime {
namespace {

template <class Handler, class Kind>
concept Takes = requires(Handler& handler, const Kind& request, const Caller& caller) {
  handler.handle(request, caller, Moment{});
};

/// The place among `Handlers` of the one that takes `Kind`, or else their number.
template <class Kind, class... Handlers>
constexpr std::size_t handler_of(const std::tuple<Handlers&...>* /*handlers*/) {
  constexpr std::array takes{Takes<Handlers, Kind>...};
  static_assert(std::ranges::count(takes, true) <= 1, "two services take the same request");
  return std::ranges::find(takes, true) - takes.begin();
}

/// Whether the request tries a code or token that the connection has not shown it knows.
bool is_a_guess(const protocol::Request& request, Runs runs, const Caller& caller) {
  if (const auto* hello = std::get_if<protocol::Hello>(&request)) return hello->token || hello->transfer;
  if (runs.topic.kind == Topic::Kind::tournament)
    return !caller.session->follows(TournamentCode(runs.topic.code));
  return caller.game && !caller.session->follows(*caller.game) &&
         !caller.player().unfinished.contains(*caller.game);
}

/// Counts any message against its sender, or gives the time to wait.
std::optional<Millis> take_rate(RequestRates& rates, const Session& session, const Received& received,
                                Instant now) {
  const auto* message = std::get_if<protocol::ClientMessage>(&received.message);
  const bool is_move = message != nullptr && is_one_of<protocol::Move>(message->request);
  return is_move ? rates.take_move(*session.client, now) : rates.take_request(*session.client, now);
}

}  // namespace

bool Router::receive(const std::shared_ptr<Session>& session, Received received) {
  const Moment now = received.arrival;
  auto wait = take_rate(core_.rates, *session, received, now.instant);
  if (const auto& held = session->behind_hello; held && is_at(core_.limits.queued_requests, held->size()))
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
    const bool is_well_formed = unreadable->refusal.code == protocol::ErrorCode::no_such_game ||
                                unreadable->refusal.code == protocol::ErrorCode::no_such_tournament;
    caller.refuse(is_well_formed && !session->player ? why::hello_required() : unreadable->refusal);
    return;
  }
  const protocol::Request& request = std::get<protocol::ClientMessage>(received.message).request;
  const RequestPolicy policy = policy_of(request);
  if (const auto refusal = admit(request, policy, caller)) {
    caller.refuse(*refusal);
    return;
  }
  // At once, or a move of the room to another node meanwhile would make the session follow it again.
  if (policy.following == RequestPolicy::Following::less) session->elsewhere.erase(policy.runs.topic);
  if (!node_.forward(request, policy.runs, caller)) dispatch(request, caller, now);
}

Objection Router::admit(const protocol::Request& request, const RequestPolicy& policy, Caller& caller) {
  const Session& session = *caller.session;
  const Instant now = caller.arrival.instant;
  RequestRates& rates = core_.rates;
  if (!session.player && policy.role != Role::newcomer) return why::hello_required();
  if (auto refusal = session.player ? policy.unless_permitted(*session.player, core_.site) : std::nullopt)
    return refusal;

  if (const auto wait = rates.wait_for_guess(*caller.client, now);
      wait && is_a_guess(request, policy.runs, caller))
    return why::too_many_wrong_codes().after(*wait);
  if (const auto wait =
          policy.cost >= Cost::work ? rates.take_from_address(*caller.client, now) : std::nullopt)
    return why::too_many_requests_from_address().after(*wait);
  if (const auto wait =
          policy.cost == Cost::action ? rates.take_action(caller.player().profile.id, now) : std::nullopt)
    return why::too_many_actions().after(*wait);

  const Topic topic = policy.runs.topic;
  const bool is_followed = topic.kind == Topic::Kind::game ? session.follows(GameCode(topic.code))
                                                           : topic.kind == Topic::Kind::tournament &&
                                                                 session.follows(TournamentCode(topic.code));
  if (policy.following != RequestPolicy::Following::more || is_followed) return std::nullopt;
  if (is_at(core_.limits.followed_games, session.count_followed() + about_to_follow_.held_by(session.number)))
    return why::too_many_followed().after(retry_delay);
  caller.place = about_to_follow_.take(session.number);
  return std::nullopt;
}

void Router::dispatch(const protocol::Request& request, const Caller& caller, Moment now) {
  std::visit(
      [&]<class Kind>(const Kind& body) {
        using Handlers = decltype(services_.handlers());
        constexpr std::size_t handler = handler_of<Kind>(static_cast<const Handlers*>(nullptr));
        if constexpr (handler < std::tuple_size_v<Handlers>) {
          std::get<handler>(services_.handlers()).handle(body, caller, now);
        } else {
          handle(body, caller, now);
        }
      },
      request);
}

/// Requests that come before the welcome wait for it, so that a client need not.
void Router::handle(const protocol::Hello& request, const Caller& caller, Moment now) {
  caller.session->behind_hello.emplace();
  services_.sign_in.hello(request, caller, now, [this, session = caller.session](Moment then) {
    std::vector<Received> waiting =
        std::exchange(session->behind_hello, std::nullopt).value_or(std::vector<Received>());
    if (session->player && session->peer != nullptr) {
      // The `hello` counts for the player too, but never shuts them out.
      core_.rates.take_request(*session->client, then.instant);
      core_.tell_all(&Service::rejoin, session, Topic::presence(), Caller{.arrival = then});
      node_.on_welcome(session);
    }
    for (Received& received : waiting) {
      // So far they have been counted for the connection alone.
      const auto wait =
          session->player ? take_rate(core_.rates, *session, received, then.instant) : std::nullopt;
      if (wait) {
        Caller::of(session, received).refuse(why::too_many_requests().after(*wait));
      } else {
        route(session, std::move(received), then);
      }
    }
  });
}

void Router::handle(const protocol::Ping& /*request*/, const Caller& caller, Moment /*now*/) {
  caller.acknowledge();
}

}  // namespace othello::runtime
