#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "engine/text/ascii.hpp"
#include "engine/text/decoder.hpp"
#include "protocol/server_message.hpp"
#include "server/net/http.hpp"

/// What the handlers of the API have in common.
namespace othello::net::api {

inline core::Requester requester_of(const Request& request) {
  return {request.client, /*only_asks=*/true};
}

/// Responds with what `view` makes of a result, or with the refusal.
template <class T>
core::Done<T> shown(const Respond& respond, std::function<Response(const T&)> view) {
  return [respond, view = std::move(view)](const Outcome<T>& found, core::Moment /*now*/) {
    respond(found ? view(*found) : refusal_response(found.error()));
  };
}

template <class Document>
core::Done<Document> as_document(const Respond& respond) {
  return shown<Document>(respond, [](const Document& document) { return api_response(write(document)); });
}

inline Response as_json(const protocol::ServerMessage& message) {
  return api_response(write(message));
}

/// Empty if the parameter is not given.
inline Outcome<std::optional<bool>> switch_in(const std::map<std::string, std::string>& parameters,
                                              const char* name) {
  const auto given = parameters.find(name);
  if (given == parameters.end()) return std::optional<bool>();
  if (given->second != "true" && given->second != "false") return why::wrong_value(name, "true or false");
  return std::optional(given->second == "true");
}

/// 0 if the parameter is not given.
inline Outcome<int> count_in(const std::map<std::string, std::string>& parameters, const char* name) {
  const auto given = parameters.find(name);
  const int count = given == parameters.end() ? 0 : number_in<int>(given->second).value_or(-1);
  if (count < 0) return why::wrong_value(name, "a whole number, 0 or more");
  return count;
}

/// Empty if the parameter is not given.
inline Outcome<std::string> encoding_in(std::map<std::string, std::string>& parameters) {
  const std::string& name = parameters["encoding"];
  if (!name.empty() && !Decoder::knows(name)) return why::unknown_encoding(name);
  return name;
}

}  // namespace othello::net::api
