#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/cluster/node.hpp"
#include "tests/server/world.hpp"
#include "tests/support/fake_cluster.hpp"

namespace othello::testing {

/// Three real nodes with fake time, store, bus and leases, all of which answer at once unless told otherwise.
class ClusterWorld : public ::testing::Test {
 protected:
  struct Server {
    Server(cluster::NodeId name, const std::shared_ptr<TestDatabase>& database) : id(name), store(database) {}

    cluster::NodeId id;
    FakeStore store;
    FakeSearchWorkers workers;
    FakeWorkers background;
    FakeNotifier notifier;
    FakeClusterPorts ports;
    std::deque<std::function<void()>> jobs;
    std::optional<cluster::ClusterNode> node;
    std::optional<runtime::Runtime> runtime;
    /// Nothing runs in it.
    bool is_frozen = false;
    bool is_disk_hung = false;
    /// Of the frames that have come to it.
    std::vector<cluster::NodeMessage> heard;
    FakeStore::Fate fate = FakeStore::Fate::stored;
    /// What it publishes goes to `withheld` instead.
    bool is_muted = false;
    std::vector<std::pair<cluster::NodeId, std::string>> withheld;
  };

  ClusterWorld();

  Guest& connect(int node, const protocol::Hello& hello = {});
  /// As `World::ask`.
  std::string ask(Guest& guest, const protocol::Request& request);
  void disconnect(Guest& guest);
  void wait(ports::Duration span);
  void settle();
  /// As SIGKILL: it stops, and the database sees its connections close.
  void kill(int node) {
    servers[node].is_frozen = true;
    leases_.dead.insert(servers[node].id);
  }
  /// Publishes what the node has withheld.
  void release(int node);
  int owner_of(ports::Topic topic) const;

  /// A Black-first game on Black's node, with both clocks in use and White, on another, on turn.
  void start_game(ports::Millis clock);
  const game::GameRecord& stored() const { return *database_->find(game.game); }

  static constexpr int owner = 1;
  static constexpr int edge = 2;
  /// All that has crossed the bus.
  std::string traffic;
  protocol::AboutGame game;
  Guest* black = nullptr;
  Guest* white = nullptr;

 private:
  void start(Server& server);
  void carry(cluster::NodeId to, const std::string& frame);

  FakeTime time_;
  SeededRandom random_{1};
  std::shared_ptr<TestDatabase> database_ = std::make_shared<TestDatabase>();
  FakeLeaseRows leases_;
  std::deque<Guest> guests_;
  std::map<const Guest*, int> homes_;

 protected:
  /// Last, since it refers to the rest.
  std::deque<Server> servers;
};

}  // namespace othello::testing
