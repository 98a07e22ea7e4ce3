#include "server/net/routes.hpp"

#include "server/game/view.hpp"
#include "server/net/assets.hpp"

namespace othello::net {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using Respond = std::function<void(const Response&)>;

bool is_page(std::string_view path) {
  return path == "/" || path == "/rules" || path == "/continue" || path == "/replay" || path == "/retry" ||
         path.starts_with("/g/");
}

/// `rest` is CODE, CODE/history or CODE.ggf.
void serve_game(runtime::Runtime& runtime, const Request& request, std::string_view rest,
                const Respond& respond) {
  const std::size_t end = std::min(rest.find_first_of("./"), rest.size());
  const auto code = protocol::GameCode::parse(rest.substr(0, end));
  rest.remove_prefix(end);
  if (!code || (rest.starts_with('/') && rest != "/history"))
    throw Refusal{ErrorCode::no_such_game, "there is no such game: a code has 8 letters and digits"};

  std::function<Response(const game::NamedRecord&)> view;
  if (rest.starts_with('.')) {
    view = game_download(runtime, request, rest.substr(1));
  } else if (!rest.empty()) {
    view = [](const game::NamedRecord& stored) {
      return api_response(write(game::history_of(stored.record)));
    };
  }
  runtime.look(*code, {[respond, view](const std::variant<Refusal, runtime::Snapshot>& found) {
    if (const auto* game = std::get_if<runtime::Snapshot>(&found)) {
      respond(view ? view(game->stored) : api_response(write(game->document)));
    } else {
      respond(refusal_response(std::get<Refusal>(found)));
    }
  }});
}

void serve_api(runtime::Runtime& runtime, const Offload& offload, const Request& request,
               const Respond& respond) try {
  constexpr std::string_view games = "/api/v1/games/";
  constexpr std::string_view own_games = "/api/v1/me/games.";
  const std::string_view path = request.path;
  if (path.starts_with(games)) {
    serve_game(runtime, request, path.substr(games.size()), respond);
  } else if (path.starts_with(own_games)) {
    respond(archive_download(runtime, request, path.substr(own_games.size())));
  } else if (path == import_path) {
    respond(import_games(request, offload));
  } else {
    respond(refusal_response({ErrorCode::bad_message, "the API has no such route"}, 404));
  }
} catch (const Refusal& refusal) {
  respond(refusal_response(refusal));
}

int status_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::bad_token: return 401;
    case ErrorCode::no_such_game: return 404;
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

Routes site_routes(runtime::Runtime& runtime, Offload offload) {
  return [&runtime, offload = std::move(offload)](const Request& request, const Respond& respond) {
    const std::string_view path = request.path;
    if (path.starts_with("/api/")) {
      serve_api(runtime, offload, request, respond);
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
