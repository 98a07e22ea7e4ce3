#pragma once

#include <array>
#include <atomic>
#include <list>
#include <memory>
#include <set>

#include "server/core/outage_monitor.hpp"
#include "server/core/round_robin.hpp"

namespace othello::search {
class Crew;
}

namespace othello::core {

/// Shares the search threads out. A higher rank goes first, and stops a lower one that is in its way; within
/// a rank, players take turns. The more moves wait, the less time each gets, so that all of them come within
/// their budgets. Threads that nobody needs help the reviews and the deepening, until somebody does.
class SearchScheduler {
 public:
  /// Only a deepening may be endless, so it also gives way to another of its rank.
  enum class Rank : std::uint8_t { move, evaluation, review, deepening };

  struct Budget {
    /// Only a move has one.
    std::optional<Millis> time;
    std::function<bool()> should_stop;
  };

  struct Search {
    Rank rank = Rank::move;
    /// On whose behalf.
    PlayerId player;
    /// For a move: how long it may wait, and how long it may then take.
    Millis budget{};
    /// Runs on a worker, so it must own all that it touches. If it returns false, because it was stopped for
    /// something else, it runs again later.
    std::function<bool(search::Searcher&, const Budget&)> work;
    std::function<void(Moment now)> done;
  };

  /// Dropping it calls the search off.
  using Ticket = std::shared_ptr<const Search>;

  SearchScheduler(SearchWorkers& workers, OutageMonitor& monitor) : workers_(workers), monitor_(monitor) {}

  /// `done` never runs inside this call.
  [[nodiscard]] Ticket submit(Search search, Instant now);
  /// Stops what has to make room.
  void tick(Instant now);
  std::size_t waiting() const;

 private:
  struct Entry {
    std::weak_ptr<const Search> search;
    Rank rank = Rank::move;
    PlayerId player;
    Millis budget{};
  };

  /// Those who wait at one rank.
  struct Line {
    RoundRobin<PlayerId, Fifo<Entry>> entries;
    std::multiset<Millis> budgets;
    /// Since the line last moved, or began.
    Instant stands_since;

    void push(const Entry& entry, Instant now);
    Entry pop(Instant now);
  };

  /// All that a worker shares with the event loop.
  struct Signals {
    std::atomic<bool> must_stop = false;
    std::atomic<bool> has_result = false;
    std::atomic<bool> has_ended = false;
  };

  struct Running {
    Entry entry;
    Instant since;
    /// It went before a higher rank, because its line had stood for too long.
    bool is_overdue = false;
    std::shared_ptr<Signals> signals = std::make_shared<Signals>();
    /// Null unless it takes helpers.
    std::shared_ptr<search::Crew> crew;
  };

  struct Helper {
    Rank rank = Rank::review;
    std::shared_ptr<search::Crew> crew;
    std::shared_ptr<Signals> signals = std::make_shared<Signals>();
  };

  Line& line(Rank rank) { return lines_.at(static_cast<std::size_t>(rank)); }
  Millis time_for(const Entry& move);
  bool is_a_move_in_a_hurry();
  void dispatch(Instant now);
  /// The line below the moves that has stood longest, if that is too long.
  Line* overdue_line(Instant now);
  void make_room(Instant now);
  void start_next(Line& from, bool is_overdue, Instant now);
  /// Returns whether there was a search to help.
  bool start_helper();
  bool has_free_thread() const { return std::ssize(running_) + std::ssize(helpers_) < workers_.size(); }

  SearchWorkers& workers_;
  OutageMonitor& monitor_;
  std::array<Line, 4> lines_;
  std::list<Running> running_;
  std::list<Helper> helpers_;
  /// The search that started last was overdue, so the next may not be.
  bool has_let_one_ahead_ = false;
};

}  // namespace othello::core
