#include "server/runtime/runtime.hpp"

#include "server/runtime/services.hpp"

namespace othello::runtime {

Runtime::Runtime(const Config& config, const Ports& ports)
    : node_(ports.node),
      core_(config.limits, config.site, ports.time, ports.random, ports.post, ports.store, ports.searching,
            ports.node),
      services_(std::make_unique<Services>(core_, config, ports)) {
  core_.tell_all(&Service::start);
  node_.attach(gateway_);
}

Runtime::~Runtime() = default;

bool Runtime::receive(const std::shared_ptr<Session>& session, std::string_view text) {
  const Moment now = enter();
  return router_.receive(session, {protocol::read_client_message(text, core_.limits.message_depth), now});
}

bool Runtime::receive_binary(const std::shared_ptr<Session>& session) {
  return router_.receive(session, {protocol::Unreadable{why::not_text()}, enter()});
}

void Runtime::tick() {
  const Moment now = enter();
  core_.commits.tick(now.instant);
  node_.tick(now);
  core_.searches.tick(now.instant);
  core_.tell_all(&Service::tick, now);
}

bool Runtime::is_ready() {
  const Instant now = enter().instant;
  return core_.commits.is_open() && !core_.monitor.commit_hanging_since() && node_.is_ready(now);
}

std::size_t Runtime::games_in_memory() const {
  return services_->games.size();
}

}  // namespace othello::runtime
