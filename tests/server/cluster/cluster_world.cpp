#include "tests/server/cluster/cluster_world.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include <spdlog/spdlog.h>

#include "tests/support/games.hpp"

namespace othello::testing {

ClusterWorld::ClusterWorld() {
  spdlog::set_level(spdlog::level::off);
  for (std::uint64_t number = 1; number <= 3; ++number) {
    start(servers.emplace_back(cluster::NodeId(number), database_));
    wait(std::chrono::seconds(2));
  }
}

void ClusterWorld::start(Server& server) {
  server.store.holds = [this, &server](ports::Lease lease) { return leases_.holds(server.id, lease); };
  server.ports.on_publish = [this, &server](cluster::NodeId to, const std::string& frame) {
    if (server.is_muted) {
      server.withheld.emplace_back(to, frame);
    } else {
      carry(to, frame);
    }
  };
  server.ports.on_renew = [this, &server](const cluster::Renewal& renewal,
                                          const cluster::LeaseTable::Renewed& done) {
    server.jobs.emplace_back([=, this, &server] { done(leases_.renew(server.id, renewal, time_.instant)); });
  };
  const auto post = [&server](std::function<void()> job) { server.jobs.push_back(std::move(job)); };
  cluster::ClusterNode& node = server.node.emplace(server.id, time_, server.ports, server.ports, post);
  server.runtime.emplace(
      runtime::Runtime::Config{.hash_cost = cheap_hashes},
      runtime::Runtime::Ports{time_, random_, post, server.store, node, server.workers, server.background,
                              server.background, server.background, server.notifier});
}

void ClusterWorld::carry(cluster::NodeId to, const std::string& frame) {
  traffic += frame;
  Server& receiver = servers.at(to.value() - 1);
  std::ranges::move(cluster::read_messages(cluster::Frame::read(frame).messages),
                    std::back_inserter(receiver.heard));
  receiver.jobs.emplace_back([&receiver, frame] { receiver.ports.receive(frame); });
}

void ClusterWorld::release(int node) {
  servers[node].is_muted = false;
  for (const auto& [to, frame] : std::exchange(servers[node].withheld, {})) carry(to, frame);
  settle();
}

void ClusterWorld::settle() {
  const auto step = [](Server& server) {
    if (server.is_frozen) return false;
    if (!server.jobs.empty()) {
      const auto job = std::move(server.jobs.front());
      server.jobs.pop_front();
      job();
    } else if (server.store.reads_waiting(ports::Lane::play) > 0) {
      server.store.finish_read(ports::Lane::play);
    } else if (server.store.reads_waiting(ports::Lane::browse) > 0) {
      server.store.finish_read(ports::Lane::browse);
    } else if (server.store.writes_waiting() > 0 && !server.is_disk_hung) {
      server.store.finish_write(server.fate);
    } else if (!server.background.jobs.empty()) {
      server.background.finish();
    } else {
      return false;
    }
    return true;
  };
  while (std::ranges::any_of(servers, step)) {
  }
}

void ClusterWorld::wait(ports::Duration span) {
  for (const ports::Instant end = time_.instant + span; time_.instant < end;) {
    time_.instant = std::min(end, time_.instant + runtime::Runtime::tick_interval);
    for (Server& server : servers) {
      if (!server.is_frozen) server.runtime.value().tick();
    }
    settle();
  }
}

int ClusterWorld::owner_of(ports::Topic topic) const {
  return static_cast<int>(leases_.owner(topic).value_or(cluster::NodeId()).value()) - 1;
}

Guest& ClusterWorld::connect(int node, const protocol::Hello& hello) {
  Guest& guest = guests_.emplace_back();
  homes_[&guest] = node;
  guest.session = servers[node].runtime.value().open(guest, {});
  EXPECT_EQ(ask(guest, hello), "ok");
  guest.news();
  return guest;
}

void ClusterWorld::disconnect(Guest& guest) {
  servers[homes_.at(&guest)].runtime.value().close(*guest.session);
  settle();
}

std::string ClusterWorld::ask(Guest& guest, const protocol::Request& request) {
  const std::size_t before = guest.received.size();
  servers[homes_.at(&guest)].runtime.value().receive(
      guest.session, write(protocol::ClientMessage{request, protocol::RequestId{"1"}}));
  settle();
  return guest.reply_since(before);
}

void ClusterWorld::start_game(ports::Millis clock) {
  using namespace protocol;
  black = &connect(owner);
  white = &connect(edge);
  ASSERT_EQ(ask(*black, Create{.wanted = {.first = Color::black, .clock = TimeControl{clock}},
                               .color = ColorChoice::black}),
            "ok");
  game = {black->state().game};
  ASSERT_EQ(owner_of(ports::Topic::of(game.game)), owner);
  ASSERT_EQ(ask(*white, Join{game}), "ok");
  for (const auto& [mover, name] : {std::pair{black, "f5"}, {white, "d6"}, {black, "c3"}})
    ASSERT_EQ(ask(*mover, Move{game, square(name)}), "ok");
  black->news();
  white->news();
}

}  // namespace othello::testing
