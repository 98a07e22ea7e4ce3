#pragma once

#include "server/net/http.hpp"
#include "server/runtime/runtime.hpp"

namespace othello::net::api {

void clubs(runtime::Runtime& runtime, const Request& request, const Respond& respond);
/// `rest` is CODE or CODE/seasons/NUMBER.
void club(runtime::Runtime& runtime, const Request& request, const Respond& respond);

}  // namespace othello::net::api
