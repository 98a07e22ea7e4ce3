#pragma once

#include "server/net/http.hpp"
#include "server/runtime/runtime.hpp"

/// The handlers of the routes under /api/v1. They only translate between HTTP and the services.
namespace othello::net::api {

/// `rest` is CODE, CODE/history or CODE.ggf.
void game(runtime::Runtime& runtime, const Request& request, const Respond& respond);
/// `rest` is the game's code.
void review(runtime::Runtime& runtime, const Request& request, const Respond& respond);
/// `rest` is the format.
void own_data(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void own_games(runtime::Runtime& runtime, const Request& request, const Respond& respond);
/// `rest` is the name.
void member(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void leaderboard(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void lobby(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void tournaments(runtime::Runtime& runtime, const Request& request, const Respond& respond);
/// `rest` is CODE, CODE.csv, CODE.elo or CODE.ggf.
void tournament(runtime::Runtime& runtime, const Request& request, const Respond& respond);

void import_games(runtime::Runtime& runtime, Request request, const Respond& respond);
void import_roster(runtime::Runtime& runtime, Request request, const Respond& respond);
void import_player_list(runtime::Runtime& runtime, Request request, const Respond& respond);
void import_rating_file(runtime::Runtime& runtime, Request request, const Respond& respond);

}  // namespace othello::net::api
