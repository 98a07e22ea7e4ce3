#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/net/http.hpp"
#include "server/runtime/runtime.hpp"

/// Games as files, out and in. Each function throws `protocol::Refusal` for a request that is wrong.
namespace othello::net {

/// Runs `work` on another thread, and then `done` on the event loop.
using Offload = std::function<void(std::function<std::string()> work, std::function<void(std::string)> done)>;

void game_download(runtime::Runtime& runtime, protocol::GameCode code, const Request& request,
                   std::string_view extension, const std::function<void(const Response&)>& respond);

/// All finished games of the player.
Response archive_download(runtime::Runtime& runtime, protocol::PlayerId player, const Request& request,
                          std::string_view extension);

/// Gives what makes the response, once the tournament has been found: its standings for `csv`, or else its
/// games.
std::function<Response(const runtime::TournamentSnapshot&)> tournament_download(runtime::Runtime& runtime,
                                                                                const Request& request,
                                                                                std::string_view extension);

/// The players in the request's body, as JSON. Nothing is stored.
void import_roster(const Request& request, const Offload& offload,
                   const std::function<void(const Response&)>& respond);

/// The games in the request's body, as lines of JSON. Nothing is stored.
Response import_games(const Request& request, const Offload& offload);

}  // namespace othello::net
