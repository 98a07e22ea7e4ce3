#include "server/net/routes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "server/model/game/view.hpp"
#include "server/net/assets.hpp"
#include "server/net/identity_cookie.hpp"

namespace othello::net {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using Respond = std::function<void(const Response&)>;

bool is_page(std::string_view path) {
  constexpr auto pages =
      std::to_array<std::string_view>({"/", "/rules", "/continue", "/replay", "/retry", "/login", "/register",
                                       "/account", "/admin", "/leaderboard", "/tournaments"});
  return std::ranges::count(pages, path) > 0 || path.starts_with("/g/") || path.starts_with("/u/") ||
         path.starts_with("/t/");
}

/// `rest` is CODE, CODE/history or CODE.ggf.
void serve_game(runtime::Runtime& runtime, const Request& request, std::string_view rest,
                const Respond& respond) {
  const std::size_t end = std::min(rest.find_first_of("./"), rest.size());
  const std::string_view code_text = rest;
  const auto code = protocol::GameCode::parse(rest.substr(0, end));
  rest.remove_prefix(end);
  if (!code || (rest.starts_with('/') && rest != "/history")) throw why::bad_game_code(code_text);

  if (rest.starts_with('.')) {
    game_download(runtime, *code, request, rest.substr(1), respond);
    return;
  }
  runtime.look(*code,
               {[respond, is_history = !rest.empty()](const std::variant<Refusal, runtime::Snapshot>& found) {
                 if (const auto* game = std::get_if<runtime::Snapshot>(&found)) {
                   respond(api_response(is_history ? write(game::history_of(game->stored.record))
                                                   : write(game->document)));
                 } else {
                   respond(refusal_response(std::get<Refusal>(found)));
                 }
               }});
}

/// `rest` is CODE, CODE.csv or CODE.ggf.
void serve_tournament(runtime::Runtime& runtime, const Request& request, std::string_view rest,
                      const Respond& respond) {
  const std::string_view code_text = take_until(rest, '.');
  const auto code = protocol::TournamentCode::parse(code_text);
  if (!code) throw why::bad_tournament_code(code_text);
  const auto view = rest.empty() ? nullptr : tournament_download(runtime, request, rest);
  runtime.look(*code, [respond, view](const std::variant<Refusal, runtime::TournamentSnapshot>& found) {
    if (const auto* tournament = std::get_if<runtime::TournamentSnapshot>(&found)) {
      respond(view ? view(*tournament) : api_response(write(protocol::ServerMessage(tournament->news))));
    } else {
      respond(refusal_response(std::get<Refusal>(found)));
    }
  });
}

template <class Message>
runtime::Answer<Message> as_json(const Respond& respond) {
  return [respond](const std::variant<Refusal, Message>& found) {
    const auto* message = std::get_if<Message>(&found);
    respond(message ? api_response(write(protocol::ServerMessage(*message)))
                    : refusal_response(std::get<Refusal>(found)));
  };
}

/// The value of a route's one parameter.
std::optional<std::string> parameter(const Request& request, std::string_view name) {
  std::optional<std::string> found;
  for (const auto& [given, value] : parameters_of(request.query)) {
    if (given != name) throw why::unknown_parameter(given);
    found = value;
  }
  return found;
}

constexpr std::string_view own_games = "/api/v1/me/games.";

/// `player` is known if the route needs it.
void serve_api(runtime::Runtime& runtime, const Offload& offload, const Request& request,
               protocol::PlayerId player, const Respond& respond) try {
  constexpr std::string_view games = "/api/v1/games/";
  constexpr std::string_view members = "/api/v1/members/";
  constexpr std::string_view tournaments = "/api/v1/tournaments/";
  const std::string_view path = request.path;
  if (path.starts_with(games)) {
    serve_game(runtime, request, path.substr(games.size()), respond);
  } else if (path.starts_with(own_games)) {
    respond(archive_download(runtime, player, request, path.substr(own_games.size())));
  } else if (path.starts_with(members)) {
    protocol::AskProfile wanted{decoded(path.substr(members.size())), parameter(request, "before")};
    wanted.validate();
    runtime.ladder().profile(wanted, as_json<protocol::Profile>(respond));
  } else if (path == "/api/v1/leaderboard") {
    const std::string bots = parameter(request, "bots").value_or("false");
    protocol::require(bots == "true" || bots == "false", why::wrong_value, "bots", "true or false");
    runtime.ladder().leaderboard({bots == "true"}, as_json<protocol::Leaderboard>(respond));
  } else if (path.starts_with(tournaments)) {
    serve_tournament(runtime, request, path.substr(tournaments.size()), respond);
  } else if (path == "/api/v1/import/roster") {
    import_roster(request, offload, respond);
  } else if (path == import_path) {
    respond(import_games(request, offload));
  } else {
    respond(refusal_response(why::no_such_route(), 404));
  }
} catch (const Refusal& refusal) {
  respond(refusal_response(refusal));
}

void identify(runtime::Runtime& runtime, std::string_view authorization,
              const runtime::Answer<protocol::PlayerId>& answer) {
  if (lower_case(take_until(authorization, ' ')) == "bearer") {
    runtime.authenticate(std::string(trimmed(authorization)), answer);
  } else {
    answer(runtime.site().is_closed ? why::token_required_when_closed() : why::token_required());
  }
}

/// Every route of the API passes here, so that none is left open on a closed site.
void guard_api(runtime::Runtime& runtime, const Offload& offload, const Request& request,
               const Respond& respond) {
  if (!runtime.site().is_closed && !request.path.starts_with(own_games)) {
    serve_api(runtime, offload, request, {}, respond);
    return;
  }
  identify(runtime, request.authorization,
           [&runtime, offload, request, body = std::string(request.body),
            respond](const std::variant<Refusal, protocol::PlayerId>& found) {
             Request kept = request;
             kept.body = body;
             const auto* player = std::get_if<protocol::PlayerId>(&found);
             player != nullptr ? serve_api(runtime, offload, kept, *player, respond)
                               : respond(refusal_response(std::get<Refusal>(found)));
           });
}

int status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_token: return 401;
    case ErrorCode::members_only:
    case ErrorCode::banned: return 403;
    case ErrorCode::no_such_game:
    case ErrorCode::no_such_tournament:
    case ErrorCode::no_such_player: return 404;
    case ErrorCode::rate_limited: return 429;
    case ErrorCode::unavailable: return 503;
    default: return 400;
  }
}

}  // namespace

Response refusal_response(const Refusal& refusal, std::optional<int> status) {
  Response response =
      api_response(protocol::write(protocol::Error::of(refusal)), status.value_or(status_of(refusal.code)));
  if (refusal.code == ErrorCode::bad_token) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (refusal.retry_after) {
    response.headers.emplace_back(
        "Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(*refusal.retry_after).count()));
  }
  return response;
}

Admission site_admission(runtime::Runtime& runtime) {
  return [&runtime](const std::string& authorization, const auto& decided) {
    if (!runtime.site().is_closed) {
      decided(std::nullopt);
      return;
    }
    identify(runtime, authorization, [decided](const std::variant<Refusal, protocol::PlayerId>& found) {
      const auto* refusal = std::get_if<Refusal>(&found);
      decided(refusal ? std::optional(refusal_response(*refusal)) : std::nullopt);
    });
  };
}

Routes site_routes(runtime::Runtime& runtime, Offload offload) {
  return [&runtime, offload = std::move(offload)](const Request& request, const Respond& respond) {
    const std::string_view path = request.path;
    if (path.starts_with("/api/")) {
      guard_api(runtime, offload, request, respond);
    } else if (path == identity_path) {
      respond(serve_identity(request));
    } else if (path == "/healthz") {
      respond({.body = "ok\n"});
    } else if (path == "/readyz") {
      respond(runtime.is_ready() ? Response{.body = "ready\n"}
                                 : Response{.status = 503, .body = "moves cannot be stored\n"});
    } else if (path == "/ws") {
      respond(
          {.status = 426, .body = "This is the WebSocket address.\n", .headers = {{"Upgrade", "websocket"}}});
    } else {
      respond(serve_asset(is_page(path) ? "/index.html" : path, request)
                  .value_or(Response{.status = 404, .body = "Not found\n"}));
    }
  };
}

}  // namespace othello::net
