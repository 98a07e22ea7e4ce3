#include "server/net/study_api.hpp"

#include <optional>
#include <set>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/records/openings.hpp"
#include "engine/text/ascii.hpp"
#include "protocol/text.hpp"
#include "server/net/api_steps.hpp"
#include "server/runtime/services.hpp"

namespace othello::net::api {
namespace {

/// The request that has the query's parameters as its fields, read and checked as a message is. A parameter
/// without a value counts as left out, as a form sends it.
template <class Question>
Outcome<Question> question_in(const Request& request, std::set<std::string> known) {
  const std::set<std::string> numbers{"from_year", "to_year", "offset"};
  known.insert({"source", "player", "color"});
  known.insert(numbers.begin(), numbers.end());
  const auto given = parameters_of(request.query, known);
  if (!given) return given.error();
  nlohmann::json message{{"type", Question::type}};
  for (const auto& [name, value] : *given) {
    const auto number = numbers.contains(name) ? number_in<int>(value) : std::nullopt;
    if (!value.empty()) message[name] = number ? nlohmann::json(*number) : nlohmann::json(value);
  }
  const auto read = protocol::read_client_message(
      message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), /*deepest=*/2);
  if (const auto* unreadable = std::get_if<protocol::Unreadable>(&read)) return unreadable->refusal;
  Question question = std::get<Question>(std::get<protocol::ClientMessage>(read).request);
  if (question.chosen_source() == protocol::GameSource::own && !request.player) return why::token_required();
  return question;
}

void save_study(runtime::Runtime& runtime, std::optional<protocol::StudyCode> code, Request request,
                const Respond& respond) try {
  auto given = parameters_of(request.query, {"name", "shared", "revision", "encoding"});
  if (!given) return respond(refusal_response(given.error()));
  const auto shared = switch_in(*given, "shared");
  const auto encoding = encoding_in(*given);
  if (!shared || !encoding) return respond(refusal_response(shared ? encoding.error() : shared.error()));
  services::StudyService::Saving saving{
      .owner = request.bearer(), .code = code, .is_shared = *shared, .encoding = *encoding};
  if (given->contains("name") || !code) saving.name = protocol::clean_title((*given)["name"]);
  if (given->contains("revision")) {
    saving.revision = number_in<int>(given->at("revision"));
    if (!saving.revision) return respond(refusal_response(why::wrong_value("revision", "a whole number")));
  }
  runtime.services().studies.save(saving, std::move(request.body), {request.client}, runtime.enter(),
                                  as_document<protocol::StudySummary>(respond));
} catch (const protocol::Refusal& invalid) {
  respond(refusal_response(invalid));
}

}  // namespace

void explorer(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto question = question_in<protocol::Explore>(request, {"moves", "position"});
  if (!question) return respond(refusal_response(question.error()));
  runtime.services().library.answer(*question, requester_of(request), request.player,
                                    shown<protocol::Explorer>(respond, as_json));
}

void library(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto question = question_in<protocol::SearchLibrary>(request, {"event"});
  if (!question) return respond(refusal_response(question.error()));
  runtime.services().library.answer(*question, requester_of(request), request.player,
                                    shown<protocol::LibraryGames>(respond, as_json));
}

Response openings(const Request& /*request*/) {
  protocol::OpeningsDocument document;
  for (const auto& [name, moves] : records::all_openings())
    document.openings.push_back({std::string(name), std::string(moves)});
  return api_response(write(document));
}

void studies(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  runtime.services().studies.list(request.bearer(), requester_of(request),
                                  as_document<protocol::StudiesDocument>(respond));
}

void study(runtime::Runtime& runtime, const Request& request, const Respond& respond) {
  const auto code = protocol::StudyCode::parse(request.rest);
  if (!code) return respond(refusal_response(why::no_such_study()));
  runtime.services().studies.open(
      *code, request.player, requester_of(request),
      shown<std::string>(respond, [](const std::string& json) { return api_response(json); }));
}

void new_study(runtime::Runtime& runtime, Request request, const Respond& respond) {
  save_study(runtime, std::nullopt, std::move(request), respond);
}

void change_study(runtime::Runtime& runtime, Request request, const Respond& respond) {
  std::string_view action = request.rest;
  const auto code = protocol::StudyCode::parse(take_until(action, '/'));
  if (!code) return respond(refusal_response(why::no_such_study()));
  if (action.empty()) return save_study(runtime, code, std::move(request), respond);
  if (action != "delete") return respond(refusal_response(why::no_such_route(), 404));
  runtime.services().studies.remove(*code, request.bearer(), {request.client}, runtime.enter(),
                                    as_document<protocol::StudySummary>(respond));
}

}  // namespace othello::net::api
