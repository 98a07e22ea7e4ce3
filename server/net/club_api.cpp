#include "server/net/club_api.hpp"

#include <string_view>

#include "server/net/api_steps.hpp"
#include "server/runtime/services.hpp"

namespace othello::net::api {

void clubs(runtime::Runtime& runtime, const Request& request, const Respond& respond) try {
  auto given = parameters_of(request.query, {"search"});
  if (!given) return respond(refusal_response(given.error()));
  protocol::ListClubs wanted{(*given)["search"]};
  wanted.validate();
  runtime.services().clubs.list(wanted, request.bearer(), requester_of(request),
                                shown<protocol::Clubs>(respond, as_json));
} catch (const protocol::Refusal& invalid) {
  respond(refusal_response(invalid));
}

void club(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  std::string_view rest = request.rest;
  const auto code = protocol::ClubCode::parse(take_until(rest, '/'));
  if (!code) return respond(refusal_response(why::no_such_club()));
  const auto given = parameters_of(request.query, {"offset"});
  const auto offset = given ? count_in(*given, "offset") : given.error();
  if (!offset) return respond(refusal_response(offset.error()));
  services::ClubService& service = runtime.services().clubs;
  if (rest.empty())
    return service.page({{*code}, {}, *offset}, request.bearer(), requester_of(request),
                        shown<protocol::ClubNews>(respond, as_json));
  const auto season = take_until(rest, '/') == "seasons" ? number_in<int>(rest) : std::nullopt;
  if (!season) return respond(refusal_response(why::no_such_route(), 404));
  service.season({{*code}, *season}, request.bearer(), requester_of(request),
                 shown<protocol::SeasonNews>(respond, as_json));
}

}  // namespace othello::net::api
