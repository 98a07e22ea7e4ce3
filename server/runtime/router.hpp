#pragma once

#include <cstdint>
#include <memory>

#include "server/core/core.hpp"
#include "server/runtime/node.hpp"

namespace othello::runtime {

struct Services;

/// Checks once whether a connection may make a request, and hands it to the node and the service for it.
class Router {
 public:
  Router(Core& core, Services& services, Node& node) : core_(core), services_(services), node_(node) {}

  /// Returns false if the player is over their request rate.
  bool receive(const std::shared_ptr<Session>& session, Received received);
  /// For a request that has passed the checks, on this node or another.
  void dispatch(const protocol::Request& request, const Caller& caller, Moment now);

 private:
  void route(const std::shared_ptr<Session>& session, Received received, Moment now);
  /// Counts the request against its rates, unless it is refused.
  Objection admit(const protocol::Request& request, const RequestPolicy& policy, Caller& caller);

  void handle(const protocol::Hello& request, const Caller& caller, Moment now);
  static void handle(const protocol::Ping& request, const Caller& caller, Moment now);

  Core& core_;
  Services& services_;
  Node& node_;
  /// By session: its requests to follow something that are still under way.
  Places<std::uint64_t> about_to_follow_;
};

}  // namespace othello::runtime
