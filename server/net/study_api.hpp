#pragma once

#include "server/net/http.hpp"
#include "server/runtime/runtime.hpp"

/// The routes of the explorer, the library and studies.
namespace othello::net::api {

void explorer(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void library(runtime::Runtime& runtime, const Request& request, const Respond& respond);
Response openings(const Request& request);

void studies(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void study(runtime::Runtime& runtime, const Request& request, const Respond& respond);
void new_study(runtime::Runtime& runtime, Request request, const Respond& respond);
/// CODE, or CODE/delete.
void change_study(runtime::Runtime& runtime, Request request, const Respond& respond);

}  // namespace othello::net::api
