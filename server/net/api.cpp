#include "server/net/api.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "server/model/game/picture.hpp"
#include "server/model/game/view.hpp"
#include "server/model/tournament/view.hpp"
#include "server/net/api_steps.hpp"
#include "server/runtime/services.hpp"

namespace othello::net::api {
namespace {

using records::Format;
using Order = services::GameExporter::Order;
using Wish = services::Importer::Wish;

constexpr std::string_view json_lines = "application/x-ndjson";

/// Without an `extension` it is for an import, whose parameters may name the format and the encoding.
Outcome<Wish> wish_of(const Request& request, std::optional<std::string> extension) {
  auto given = extension ? parameters_of(request.query, {"orientation"})
                         : parameters_of(request.query, {"orientation", "to", "encoding"});
  if (!given) return given.error();
  if (given->contains("to")) extension = given->at("to");
  const std::string& orientation = given->try_emplace("orientation", "played").first->second;
  const auto encoding = encoding_in(*given);
  if (!encoding) return encoding.error();
  Wish wish{extension ? records::format_called(*extension) : std::nullopt, orientation == "standard",
            *encoding};
  if (extension && !wish.format) return why::unknown_format(*extension);
  if (!wish.is_standard && orientation != "played")
    return why::wrong_value("orientation", "played or standard");
  return wish;
}

Outcome<Order> order_of(const runtime::Runtime& runtime, const Request& request, std::string_view extension) {
  const auto wish = wish_of(request, std::string(extension));
  if (!wish) return wish.error();
  return Order{requester_of(request),
               {wish->format.value_or(Format::json), wish->is_standard},
               site_address(runtime.site().url, request)};
}

Response file_called(std::string_view name, std::string_view content_type) {
  return {.content_type = content_type,
          .headers = {{"Content-Disposition", fmt::format(R"(attachment; filename="{}")", name)}}};
}

Response attachment(std::string_view name, std::string_view extension, std::string_view content_type) {
  return file_called(fmt::format("othello-{}.{}", name, extension), content_type);
}

Response attachment(std::string_view name, const Order& order, services::TextStream games = nullptr) {
  const Format format = order.style.format;
  Response response =
      attachment(name, extension_of(format), format == Format::json ? json_lines : Response{}.content_type);
  response.stream = std::move(games);
  return response;
}

void download(runtime::Runtime& runtime, protocol::GameCode code, const Outcome<Order>& order,
              const Respond& respond) {
  if (!order) return respond(refusal_response(order.error()));
  runtime.services().exporter.game(
      code, *order,
      shown<std::string>(respond, [file = attachment(code.text(), *order)](const std::string& text) mutable {
        file.body = text;
        return file;
      }));
}

void picture(runtime::Runtime& runtime, protocol::GameCode code, bool is_svg, const Request& request,
             const Respond& respond) {
  using Picture = services::GameExporter::Picture;
  const auto view = [is_svg, is_closed = runtime.site().is_closed](const Picture& drawn) {
    return Response{.content_type = is_svg ? "image/svg+xml" : "image/png",
                    .body = drawn.bytes,
                    .may_be_indexed = drawn.is_public && !is_closed};
  };
  runtime.services().exporter.picture(code, is_svg ? game::svg_of : game::png_of, requester_of(request),
                                      shown<Picture>(respond, view));
}

Response standings_file(protocol::TournamentCode code, std::string csv) {
  Response response = attachment(code.text(), "csv", "text/csv; charset=utf-8");
  response.body = std::move(csv);
  return response;
}

Response as_rating_file(const othello::tournament::RatingFile& file) {
  Response response = file_called(file.name, Response{}.content_type);
  response.body = file.text;
  return response;
}

/// An empty file would pass for a tournament without games.
bool lacks_all_moves(const core::TournamentSnapshot& found) {
  const auto is_online = [](const othello::tournament::Round& round) {
    return std::ranges::any_of(
        round.boards, [](const othello::tournament::Board& board) { return board.game.has_value(); });
  };
  return (found.state->settings.is_over_the_board || found.news.real_games) &&
         found.news.recorded_games.value_or(0) == 0 && std::ranges::none_of(found.state->rounds, is_online);
}

/// A tournament as JSON, unless its standings or its games are asked for.
struct TournamentView {
  runtime::Runtime& runtime;
  protocol::TournamentCode code;
  bool is_csv = false;
  std::optional<Order> games;

  Response operator()(const core::TournamentSnapshot& found) const {
    if (!games)
      return is_csv ? standings_file(code, csv_of(*found.state, found.profiles)) : as_json(found.news);
    if (lacks_all_moves(found)) return refusal_response(why::no_recorded_games());
    return attachment(code.text(), *games, runtime.services().exporter.games_of(found, *games));
  }
  Response operator()(const services::TournamentService::WholeArena& found) const {
    if (!games) return is_csv ? standings_file(code, found.csv) : as_json(found.news);
    return attachment(code.text(), *games, runtime.services().exporter.games_of(found.news, *games));
  }
};

Outcome<services::FederationService::Upload> upload_in(Request& request) {
  auto given = parameters_of(request.query, {"encoding"});
  if (!given) return given.error();
  const auto encoding = encoding_in(*given);
  if (!encoding) return encoding.error();
  return services::FederationService::Upload{request.bearer(), std::move(request.body), *encoding};
}

}  // namespace

void game(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const std::string_view path = request.rest;
  const std::string_view code_text = path.substr(0, path.find_first_of("./"));
  const std::string_view ending = path.substr(code_text.size());
  const auto code = protocol::GameCode::parse(code_text);
  if (!code || (ending.starts_with('/') && ending != "/history"))
    return respond(refusal_response(why::bad_game_code(path)));
  if (ending == ".svg" || ending == ".png")
    return picture(runtime, *code, ending == ".svg", request, respond);
  if (ending.starts_with('.'))
    return download(runtime, *code, order_of(runtime, request, ending.substr(1)), respond);

  const auto view = [is_history = !ending.empty()](const core::GameSnapshot& found) {
    return api_response(is_history ? write(game::history_of(found.stored.record)) : write(found.document));
  };
  runtime.services().games.look(*code, request.client, shown<core::GameSnapshot>(respond, view),
                                runtime.enter());
}

void review(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto code = protocol::GameCode::parse(request.rest);
  if (!code) return respond(refusal_response(why::bad_game_code(request.rest)));
  runtime.services().reviews.stored_review(*code, request.bearer(), requester_of(request),
                                           shown<protocol::Review>(respond, as_json));
}

void own_data(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto order = order_of(runtime, request, "json");
  if (!order) return respond(refusal_response(order.error()));
  Response response = attachment("data", "json", "application/json");
  response.stream = runtime.services().exporter.data_of(request.bearer(), *order, runtime.enter().wall);
  respond(std::move(response));
}

void own_games(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto order = order_of(runtime, request, request.rest);
  respond(order ? attachment("games", *order, runtime.services().exporter.games_of(request.bearer(), *order))
                : refusal_response(order.error()));
}

void member(runtime::Runtime& runtime, const Request& request, const Respond& respond) try {
  const auto name = decoded(request.rest);
  const auto given = parameters_of(request.query, {"before"});
  if (!name || !given) return respond(refusal_response(name ? given.error() : name.error()));
  protocol::AskProfile wanted{*name};
  if (given->contains("before")) wanted.before = given->at("before");
  wanted.validate();
  runtime.services().history.profile(wanted, requester_of(request),
                                     shown<protocol::Profile>(respond, as_json));
} catch (const protocol::Refusal& invalid) {
  respond(refusal_response(invalid));
}

void leaderboard(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto given = parameters_of(request.query, {"bots", "slow", "over_the_board"});
  if (!given) return respond(refusal_response(given.error()));
  const auto bots = switch_in(*given, "bots");
  const auto slow = switch_in(*given, "slow");
  if (!bots || !slow) return respond(refusal_response(bots ? slow.error() : bots.error()));
  const auto real = switch_in(*given, "over_the_board");
  if (!real) return respond(refusal_response(real.error()));
  if (*slow == true && *real == true)
    return respond(refusal_response(why::not_both("slow", "over_the_board")));
  runtime.services().history.leaderboard({*bots == true, *slow == true, *real == true}, requester_of(request),
                                         shown<protocol::Leaderboard>(respond, as_json));
}

void tournament(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  std::string_view extension = request.rest;
  const std::string_view code_text = take_until(extension, '.');
  const auto code = protocol::TournamentCode::parse(code_text);
  if (!code) return respond(refusal_response(why::bad_tournament_code(code_text)));

  if (lower_case(extension) == "elo")
    return runtime.services().federation.rating_file(
        *code, request.bearer(), requester_of(request), runtime.enter(),
        shown<othello::tournament::RatingFile>(respond, as_rating_file));

  std::optional<Order> games;
  if (!extension.empty() && extension != "csv") {
    const auto order = order_of(runtime, request, extension);
    if (!order) return respond(refusal_response(order.error()));
    games = *order;
  }
  const TournamentView view{runtime, *code, extension == "csv", games};
  using Found = std::optional<services::TournamentService::WholeArena>;
  runtime.services().tournament_service.open(
      *code, request.bearer(), requester_of(request),
      [view, respond, client = request.client](const Outcome<Found>& found, core::Moment now) {
        if (!found) return respond(refusal_response(found.error()));
        if (const Found& arena = *found) return respond(view(*arena));
        view.runtime.services().tournaments.look(view.code, client,
                                                 shown<core::TournamentSnapshot>(respond, view), now);
      });
}

void tournaments(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto given = parameters_of(request.query, {"offset"});
  const auto offset = given ? count_in(*given, "offset") : given.error();
  if (!offset) return respond(refusal_response(offset.error()));
  runtime.services().tournament_service.list({*offset}, request.bearer(), requester_of(request),
                                             shown<protocol::Tournaments>(respond, as_json));
}

void lobby(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  if (const auto given = parameters_of(request.query, {}); !given)
    return respond(refusal_response(given.error()));
  runtime.services().lobby.look(
      requester_of(request),
      shown<std::string>(respond, [](const std::string& json) { return api_response(json); }));
}

void import_games(runtime::Runtime& runtime, Request request, const Respond& respond) {
  const auto wish = wish_of(request, std::nullopt);
  if (!wish) return respond(refusal_response(wish.error()));
  const core::Requester requester = requester_of(request);
  respond({.content_type = json_lines,
           .stream = runtime.services().importer.games(std::move(request.body), *wish, requester)});
}

void import_roster(runtime::Runtime& runtime, Request request, const Respond& respond) {
  auto given =
      parameters_of(request.query, {"encoding", "name", "family_name", "rating", "header", "preview"});
  if (!given) return respond(refusal_response(given.error()));
  const auto encoding = encoding_in(*given);
  if (!encoding) return respond(refusal_response(encoding.error()));
  const auto header = switch_in(*given, "header");
  const auto preview = switch_in(*given, "preview");
  if (!header || !preview) return respond(refusal_response(header ? preview.error() : header.error()));

  const auto view = [is_preview = *preview == true](const protocol::Roster& roster) {
    return roster.problem && !is_preview ? refusal_response(*roster.problem) : api_response(write(roster));
  };
  const core::Requester requester = requester_of(request);
  runtime.services().importer.roster(
      std::move(request.body),
      {*encoding, (*given)["name"], (*given)["family_name"], (*given)["rating"], *header}, requester,
      shown<protocol::Roster>(respond, view));
}

void import_player_list(runtime::Runtime& runtime, Request request, const Respond& respond) {
  auto upload = upload_in(request);
  if (!upload) return respond(refusal_response(upload.error()));
  runtime.services().federation.load_list(std::move(*upload), {request.client}, runtime.enter(),
                                          as_document<protocol::LoadedList>(respond));
}

void import_rating_file(runtime::Runtime& runtime, Request request, const Respond& respond) {
  auto upload = upload_in(request);
  if (!upload) return respond(refusal_response(upload.error()));
  runtime.services().federation.import(std::move(*upload), {request.client}, runtime.enter(),
                                       as_document<protocol::ImportedTournament>(respond));
}

}  // namespace othello::net::api
