#include "server/net/routes.hpp"

#include <functional>
#include <string_view>
#include <utility>

#include "server/net/api.hpp"
#include "server/net/assets.hpp"
#include "server/net/club_api.hpp"
#include "server/net/identity_cookie.hpp"
#include "server/net/study_api.hpp"

namespace othello::net {
namespace {

using enum Route::Method;
using enum Route::Access;
using enum protocol::Feature;
using Limit = Route::Limit;
using Takes = Route::Takes;

/// For a route that answers at once.
Route::Handler plainly(std::function<Response(const Request&)> answer) {
  return [answer = std::move(answer)](const Request& request, const Respond& respond) {
    respond(answer(request));
  };
}

Route needing(protocol::Feature feature, Route route) {
  route.feature = feature;
  return route;
}

Route::Handler always(const Response& response) {
  return plainly([response](const Request& /*request*/) { return response; });
}

}  // namespace

Routes site_routes(runtime::Runtime& runtime, const Pages& pages) {
  const auto of_site = [&pages](auto answer) { return plainly(std::bind_front(answer, &pages)); };
  const auto with_runtime = [&runtime](auto handler) {
    return Route::Handler(std::bind_front(handler, std::ref(runtime)));
  };
  const auto readiness = [&runtime](const Request& /*request*/) {
    return runtime.is_ready() ? Response{.body = "ready\n"}
                              : Response{.status = 503, .body = "moves cannot be stored\n"};
  };
  const Response no_upgrade{
      .status = 426, .body = "This is the WebSocket address.\n", .headers = {{"Upgrade", "websocket"}}};
  const Response no_route = refusal_response(why::no_such_route(), 404);

  // clang-format off
  Routes routes{
      {get,  "/healthz",              monitors,  Limit::checks,     always({.body = "ok\n"})},
      {get,  "/readyz",               monitors,  Limit::checks,     plainly(readiness)},
      {get,  "/ws",                   anyone,    Limit::handshakes, always(no_upgrade), Takes::websocket},
      {get,  identity_path,           own_pages, Limit::pages,      plainly(recall_identity)},
      {post, identity_path,           own_pages, Limit::pages,      plainly(keep_identity)},
      {get,  "/robots.txt",           anyone,    Limit::pages,      of_site(&Pages::robots)},
      {get,  "/manifest.webmanifest", anyone,    Limit::pages,      of_site(&Pages::manifest)},
      {get,  "/logo",                 anyone,    Limit::pages,      of_site(&Pages::logo)},
      {get,  "/preview.png",          anyone,    Limit::pages,      of_site(&Pages::general_picture)},
      {get,  "/api/v1/site",          anyone,    Limit::pages,      of_site(&Pages::site_document)},
      {get,  "/api/v1/site/pages/*",  anyone,    Limit::pages,      of_site(&Pages::page_document)},
      {get,  "/api/v1/games/*",       visitors,  Limit::api,        with_runtime(api::game)},
      {get,  "/api/v1/me/games.*",    players,   Limit::api,        with_runtime(api::own_games)},
      {get,  "/api/v1/me/data.json",  even_banned, Limit::api,      with_runtime(api::own_data)},
      {get,  "/api/v1/members/*",     visitors,  Limit::api,        with_runtime(api::member)},
      {get,  "/api/v1/leaderboard",   visitors,  Limit::api,        with_runtime(api::leaderboard)},
      {get,  "/api/v1/tournaments",   known,     Limit::api,        with_runtime(api::tournaments)},
      {get,  "/api/v1/tournaments/*", known,     Limit::api,        with_runtime(api::tournament)},
      {post, "/api/v1/import",        visitors,  Limit::api,        with_runtime(api::import_games), Takes::file},

      needing(clubs,       {get,  "/api/v1/clubs",         known,     Limit::api,        with_runtime(api::clubs)}),
      needing(clubs,       {get,  "/api/v1/clubs/*",       known,     Limit::api,        with_runtime(api::club)}),
      needing(lobby,       {get,  "/api/v1/lobby",         visitors,  Limit::api,        with_runtime(api::lobby)}),
      needing(review,      {get,  "/api/v1/reviews/*",     known,     Limit::api,        with_runtime(api::review)}),
      needing(study,       {get,  "/api/v1/explorer",      known,     Limit::api,        with_runtime(api::explorer)}),
      needing(study,       {get,  "/api/v1/library",       known,     Limit::api,        with_runtime(api::library)}),
      needing(study,       {get,  "/api/v1/openings",      visitors,  Limit::api,        plainly(api::openings)}),
      needing(study,       {get,  "/api/v1/studies",       players,   Limit::api,        with_runtime(api::studies)}),
      needing(study,       {post, "/api/v1/studies",       players,   Limit::api,        with_runtime(api::new_study), Takes::file}),
      needing(study,       {get,  "/api/v1/studies/*",     known,     Limit::api,        with_runtime(api::study)}),
      needing(study,       {post, "/api/v1/studies/*",     players,   Limit::api,        with_runtime(api::change_study), Takes::file}),
      needing(tournaments, {post, "/api/v1/import/roster", visitors,  Limit::api,        with_runtime(api::import_roster), Takes::file}),
      needing(tournaments, {post, "/api/v1/import/players", players,  Limit::api,        with_runtime(api::import_player_list), Takes::file}),
      needing(tournaments, {post, "/api/v1/import/elo",    players,   Limit::api,        with_runtime(api::import_rating_file), Takes::file}),

      {get,  "/api/*",                visitors,  Limit::api,        always(no_route)},
      {post, "/api/*",                visitors,  Limit::api,        always(no_route)},
  };
  // clang-format on
  for (const std::string_view page : page_patterns())
    routes.push_back({get, page, anyone, Limit::pages,
                      std::bind_front(&Pages::page, &pages, page.substr(0, page.find('*')))});
  routes.push_back({get, "*", anyone, Limit::pages, of_site(&Pages::other)});
  return routes;
}

Routes metrics_routes(const Metrics& metrics, const Connections& connections) {
  const auto figures = [&](const Request& /*request*/, const Respond& respond) {
    metrics.collect(connections.size(), [respond](std::string text) {
      respond({.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = std::move(text)});
    });
  };
  return {{get, "/metrics", monitors, Limit::none, figures},
          {get, "*", monitors, Limit::none, always({.status = 404, .body = "Metrics are at /metrics.\n"})}};
}

}  // namespace othello::net
