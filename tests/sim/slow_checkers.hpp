#pragma once

#include <map>
#include <set>
#include <string>

#include "server/ports/notifier.hpp"
#include "tests/sim/events.hpp"

namespace othello::sim {

/// Judges slow games, vacations and the outbox by what is stored and pushed. It throws `Violation`.
class SlowCheckers {
 public:
  SlowCheckers(const testing::TestDatabase& stored, std::map<std::string, int>& tally)
      : stored_(stored), tally_(tally) {}

  /// Call it once the record is stored.
  void on_stored(const game::GameRecord& record);
  void on_push(const ports::Push& push);
  void on_accepted(const ports::Push& push);
  /// `served` is the most that the site can have served so far.
  void check_site_time(Duration served) const;
  bool is_outbox_empty() const;
  void check_nothing_is_owed() const;

 private:
  void check_deadline(const game::GameRecord& before, const ports::Tables& tables);

  const testing::TestDatabase& stored_;
  std::map<std::string, int>& tally_;
  std::map<protocol::GameCode, game::GameRecord> slow_games_;
  /// The endpoints that have yet to hear of a game's end, with its path.
  std::set<std::pair<std::string, std::string>> owed_;
};

}  // namespace othello::sim
