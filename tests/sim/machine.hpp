#pragma once

#include <map>
#include <memory>
#include <optional>

#include "server/runtime/runtime.hpp"
#include "tests/sim/checkers.hpp"
#include "tests/sim/events.hpp"

namespace othello::sim {

/// A connection with a delay each way. Like TCP, it keeps order, and loses messages only by breaking.
struct Line final : runtime::Peer {
  std::function<void(const protocol::ServerMessage&)> on_message;
  /// As the client sees it; the server may learn later.
  bool is_broken = false;

  std::function<void(const runtime::Payload&)> on_send;
  std::shared_ptr<runtime::Session> session;
  Millis latency{};
  Instant last_up;
  Instant last_down;

  void send(runtime::Payload payload, runtime::Urgency /*urgency*/) override { on_send(payload); }
  void expel() override { is_broken = true; }
  Millis lag() const override { return 2 * latency; }
};

/// The real runtime on a machine whose process, disk and network fail.
class Machine {
 public:
  static constexpr std::chrono::seconds away{10};

  Machine(Events& events, std::uint64_t seed);

  /// Null while the server is down.
  std::shared_ptr<Line> connect();
  void send(const std::shared_ptr<Line>& line, const protocol::Request& request);
  void cut(const std::shared_ptr<Line>& line);

  void crash();
  void stall();
  void fill_disk();
  void hang_disk();
  /// The fault to plant: the disk now and then claims to have stored what it has not.
  void make_disk_lie() { disk_lies_ = true; }

  testing::FakeStore& store() { return store_; }
  Checkers& checkers() { return checkers_; }
  /// Of every byte sent, to tell whether two runs were the same.
  std::size_t fingerprint() const { return fingerprint_; }

 private:
  void start();
  void tick();
  /// Runs `work` in the server at `when` or after a stall, unless that process has died by then.
  void in_process(Instant when, std::function<void()> work);
  void queue_write();
  void finish_write();
  void deliver(const std::shared_ptr<Line>& line, const runtime::Payload& payload);

  Events& events_;
  testing::SeededRandom random_;
  testing::FakeStore store_;
  testing::FakeWorkers workers_;
  testing::FakeBackground background_;
  Checkers checkers_{store_};
  std::optional<runtime::Runtime> runtime_;
  int life_ = 0;
  std::map<std::uint64_t, std::shared_ptr<Line>> lines_;
  std::deque<std::function<void()>> backlog_;
  bool is_stalled_ = false;
  Instant full_until_;
  Instant hung_until_;
  Instant last_write_;
  bool disk_lies_ = false;
  std::size_t fingerprint_ = 0;
};

}  // namespace othello::sim
