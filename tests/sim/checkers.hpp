#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/server_message.hpp"
#include "tests/sim/events.hpp"

namespace othello::sim {

/// A time during which the server could not serve, as the simulator knows it.
struct Downtime {
  Instant from;
  Instant until;
  /// How long afterwards clocks may rightly still stand.
  Duration aftermath{};
};

/// Judges every state as it leaves the server. Each promise has a check of its own, which throws `Violation`.
class Checkers {
 public:
  explicit Checkers(const testing::FakeStore& store) : store_(store) {}

  void on_sent(const protocol::ServerMessage& message, Instant now);
  void on_move_arrived(protocol::GameCode game, std::int64_t version, Instant now);
  void on_downtime(const Downtime& downtime) { downtimes_.push_back(downtime); }
  void on_crash(Instant now);
  void check_nothing_is_lost() const;
  void check_ratings(const accounts::Roll& roll);

  /// How often each thing worth testing happened.
  std::map<std::string, int> tally;

 private:
  struct History {
    protocol::Settings settings;
    /// The first state of the newest version, and when it was sent.
    std::optional<protocol::State> state;
    Instant sent;
    std::optional<Instant> first_move;
    std::optional<Instant> last_move;
    bool was_ticking = false;
  };

  static bool check_legal(const protocol::Settings& settings, const protocol::State& state);
  void check_stored(const protocol::State& state) const;
  static void check_versions(const protocol::State& before, const protocol::State& state);
  static void check_ends_once(const protocol::State& before, const protocol::State& state);
  void check_clocks(const History& history, const protocol::State& state);

  Duration uptime(Instant from, Instant until) const;
  bool was_disturbed(Instant from, Instant until) const;

  const testing::FakeStore& store_;
  std::map<protocol::GameCode, History> games_;
  std::vector<Downtime> downtimes_;
};

}  // namespace othello::sim
