#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "protocol/server_message.hpp"
#include "tests/sim/events.hpp"
#include "tests/support/naive_rules.hpp"

namespace othello::sim {

/// A time during which the server could not serve, as the simulator knows it.
struct Downtime {
  Instant from;
  Instant until;
  /// How long afterwards clocks may rightly still stand.
  Duration aftermath{};
};

/// Bots ask for an odd number of milliseconds in rated games, and only there. That mark passes through seeks,
/// tournaments, rematches and crashes, so the checkers need not ask the server which games were to be rated.
constexpr bool marks_rated(Millis initial) {
  return initial.count() % 2 == 1;
}

/// Judges one connection: each request gets one reply, and no game's version goes back.
class Ledger {
 public:
  protocol::RequestId on_request(Instant now);
  void on_sent(const protocol::ServerMessage& message);
  void check_answered(Instant asked_before) const;

 private:
  int requests_ = 0;
  std::map<std::string, Instant> unanswered_;
  std::map<protocol::GameCode, std::int64_t> versions_;
};

/// Judges every state as it leaves the server. Each promise has a check of its own, which throws `Violation`.
class Checkers {
 public:
  Checkers(const testing::TestDatabase& stored, bool is_cluster) : stored_(stored), is_cluster_(is_cluster) {}

  void on_sent(const protocol::ServerMessage& message, Instant now);
  void on_move_arrived(protocol::GameCode game, std::int64_t version, Instant now);
  void on_downtime(const Downtime& downtime) { downtimes_.push_back(downtime); }
  /// Of a service that all nodes need.
  void on_outage(const Downtime& outage) { outages_.push_back(outage); }
  void on_crash(Instant now);
  void check_nothing_is_lost() const;
  void check_ratings();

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

  /// How far the referee has got in a game.
  struct Replay {
    std::optional<Position> start;
    testing::NaiveGame referee;
    std::string moves;
    std::set<char> movers;
  };

  void check_ratings(const std::vector<game::GameRecord>& games, const ports::Tables& tables);
  bool check_legal(const protocol::Settings& settings, const protocol::State& state);
  void check_stored(const protocol::State& state) const;
  static void check_versions(const protocol::State& before, const protocol::State& state);
  static void check_ends_once(const protocol::State& before, const protocol::State& state);
  void check_clocks(const History& history, const protocol::State& state);

  void check_one_history(const protocol::State& state);
  void check_flag(const protocol::State& state);
  Duration uptime(Instant from, Instant until) const;
  bool was_disturbed(Instant from, Instant until) const;

  const testing::TestDatabase& stored_;
  /// Its states leave from several nodes, each in its own time, so only some checks of order and time apply.
  bool is_cluster_;
  std::map<std::pair<protocol::GameCode, std::int64_t>, std::pair<std::string, protocol::Status>> contents_;
  std::vector<Downtime> outages_;
  std::map<protocol::GameCode, History> games_;
  std::map<protocol::GameCode, Replay> replays_;
  std::vector<Downtime> downtimes_;
};

}  // namespace othello::sim
