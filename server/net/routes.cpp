#include "server/net/routes.hpp"

#include "server/game/view.hpp"
#include "server/net/assets.hpp"

namespace othello::net {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using Respond = std::function<void(const Response&)>;

/// Any site's page may read the API: it takes no cookie, and a game's code is the permission.
Response json(std::string body, int status = 200) {
  return {.status = status,
          .content_type = "application/json",
          .body = std::move(body),
          .headers = {{"Access-Control-Allow-Origin", "*"}}};
}

bool is_page(std::string_view path) {
  return path == "/" || path == "/rules" || path == "/continue" || path.starts_with("/g/");
}

void serve_game(runtime::Runtime& runtime, std::string_view rest, const Respond& respond) {
  constexpr std::string_view history = "/history";
  const bool wants_history = rest.ends_with(history);
  if (wants_history) rest.remove_suffix(history.size());
  const auto code = protocol::GameCode::parse(rest);
  if (!code) {
    respond(refusal_response(
        {ErrorCode::no_such_game, "there is no such game: a code has 8 letters and digits"}));
    return;
  }
  runtime.look(*code, {[respond, wants_history](const std::variant<Refusal, runtime::Snapshot>& found) {
    if (const auto* game = std::get_if<runtime::Snapshot>(&found)) {
      respond(json(wants_history ? write(game::history_of(game->stored.record)) : write(game->document)));
    } else {
      respond(refusal_response(std::get<Refusal>(found)));
    }
  }});
}

}  // namespace

Response refusal_response(const Refusal& refusal) {
  int status = 404;
  if (refusal.code == ErrorCode::rate_limited) status = 429;
  if (refusal.code == ErrorCode::unavailable) status = 503;
  Response response = json(protocol::write(protocol::Error::of(refusal)), status);
  if (refusal.retry_after) {
    response.headers.emplace_back(
        "Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(*refusal.retry_after).count()));
  }
  return response;
}

Routes site_routes(runtime::Runtime& runtime) {
  return [&runtime](const Request& request, const Respond& respond) {
    constexpr std::string_view games = "/api/v1/games/";
    const std::string_view path = request.path;
    if (path.starts_with(games)) {
      serve_game(runtime, path.substr(games.size()), respond);
    } else if (path.starts_with("/api/")) {
      respond(refusal_response({ErrorCode::bad_message, "the API has no such route"}));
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
