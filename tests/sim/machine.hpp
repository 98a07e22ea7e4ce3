#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/cluster/node.hpp"
#include "server/runtime/runtime.hpp"
#include "tests/sim/checkers.hpp"
#include "tests/sim/events.hpp"
#include "tests/sim/slow_checkers.hpp"
#include "tests/support/fake_cluster.hpp"

namespace othello::sim {

class Machine;

/// A connection with a delay each way. Like TCP, it keeps order, and loses messages only by breaking.
struct Line final : ports::Peer {
  std::function<void(const protocol::ServerMessage&)> on_message;
  /// As the client sees it; the server may learn later.
  bool is_broken = false;

  std::function<void(const ports::Payload&)> on_send;
  std::shared_ptr<core::Session> session;
  Machine* machine = nullptr;
  Ledger ledger;
  Millis latency{};
  Instant last_up;
  Instant last_down;

  void send(ports::Payload payload, ports::Urgency /*urgency*/) override { on_send(payload); }
  void expel() override { is_broken = true; }
  Millis lag() const override { return 2 * latency; }
};

/// What the machines of a site have in common.
struct Common {
  explicit Common(bool has_nodes) : is_cluster(has_nodes), checkers(*database, has_nodes) {
    database->on_stored = [this](const game::GameRecord& record) { slow.on_stored(record); };
  }

  bool is_cluster;
  std::shared_ptr<testing::TestDatabase> database = std::make_shared<testing::TestDatabase>();
  Checkers checkers;
  SlowCheckers slow{*database, checkers.tally};
  testing::FakeLeaseRows leases;
  std::map<cluster::NodeId, Machine*> subscribers;
  Instant lossy_until;
  Instant calm_from;
  /// No machine starts before then.
  Instant down_until;
  bool is_faulty = false;
  /// Of every byte sent, to tell whether two runs were the same.
  std::size_t fingerprint = 0;
  std::unordered_map<std::string, std::shared_ptr<const protocol::ServerMessage>> parsed;
};

/// The real runtime on a machine whose process, disk and network fail.
class Machine {
 public:
  static constexpr std::chrono::seconds away{10};

  Machine(Events& events, Common& common, std::uint64_t seed);

  /// Null while the server is down.
  std::shared_ptr<Line> connect();
  void send(const std::shared_ptr<Line>& line, const protocol::Request& request);
  void cut(const std::shared_ptr<Line>& line);

  void crash();
  void stall();
  /// As on SIGTERM.
  void stop();
  void hang_disk();
  void fail_storage(Instant until) { full_until_ = std::max(full_until_, until); }
  void fail_bus(Instant until) { no_bus_until_ = std::max(no_bus_until_, until); }
  /// What it publishes until then arrives then.
  void delay_bus(Instant until) { last_frame_ = std::max(last_frame_, until); }

 private:
  void start();
  void join_cluster();
  void publish(cluster::NodeId to, const std::string& frame);
  void tick();
  void wind_down(Instant deadline);
  void end();
  /// Runs `work` in the server at `when` or after a stall, unless that process has died by then.
  void in_process(Instant when, std::function<void()> work);
  void answer_push();
  void queue_write();
  void finish_write();
  void deliver(const std::shared_ptr<Line>& line, const ports::Payload& payload);

  Events& events_;
  Common& common_;
  testing::SeededRandom random_;
  testing::FakeStore store_{common_.database};
  testing::FakeSearchWorkers workers_;
  testing::FakeWorkers background_;
  testing::FakeNotifier notifier_;
  Checkers& checkers_ = common_.checkers;
  cluster::NodeId id_;
  testing::FakeClusterPorts ports_;
  ports::Post post_ = [this](std::function<void()> job) { in_process(events_.now(), std::move(job)); };
  runtime::SingleNode alone_;
  std::optional<cluster::ClusterNode> node_;
  std::optional<runtime::Runtime> runtime_;
  int life_ = 0;
  std::map<std::uint64_t, std::shared_ptr<Line>> lines_;
  std::deque<std::function<void()>> backlog_;
  bool is_stalled_ = false;
  Instant full_until_;
  Instant hung_until_;
  Instant last_write_;
  Instant no_bus_until_;
  Instant last_frame_;
  bool is_stopping_ = false;
};

}  // namespace othello::sim
