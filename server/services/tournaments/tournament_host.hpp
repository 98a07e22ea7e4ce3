#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <variant>

#include "server/core/store_tasks.hpp"
#include "server/model/tournament/decide.hpp"
#include "server/services/tournaments/live_tournament.hpp"

namespace othello::runtime {

/// Runs tournaments as `GameHost` runs games: load, queue, decide, commit, install, publish, evict.
///
/// What it does by itself follows from stored state. It reads results from the stored games, so word that one
/// has ended only makes it look sooner.
class TournamentHost {
 public:
  struct Services {
    const Limits& limits;
    GameReader& games;
    OutageMonitor& watchdog;
    Background& background;
    StoreTasks& store;
    GameHost& rooms;
    Statistics& statistics;
    const GameNotifier& notifier;
    const Shards& shards;
    Cluster* neighbours;
  };
  struct Create {
    tournament::Tournament tournament;
  };
  struct Look {
    Answer<TournamentSnapshot> answer;
  };
  using Command =
      std::variant<protocol::WatchTournament, protocol::LeaveTournament, protocol::AskRound, protocol::Enter,
                   protocol::Withdraw, protocol::DirectTournament, protocol::SetResult,
                   protocol::RestartBoard, tournament::Admit, tournament::Depart, Create, Look, Rejoin>;

  explicit TournamentHost(const Services& services) : with_(services) {}

  void submit(protocol::TournamentCode code, Command command, const Caller& caller, Moment now);
  void on_game_ended(protocol::TournamentCode code, GameCode game);
  /// Shows new names wherever the players take part.
  void show(const tournament::Profiles& players);
  /// Has the next tick look for running tournaments that are not in memory.
  void search_again() { next_search_ = {}; }
  /// Forgets those in shards that are no longer held.
  void give_up(ShardSet shards);
  bool is_busy_in(ShardSet shards) const;
  void dismiss(Session& session);
  void tick(Moment now);

 private:
  struct Task {
    Command command;
    Caller caller;

    void refuse(const protocol::Refusal& refusal) const;
  };
  struct Slot {
    protocol::TournamentCode code;
    /// It has no state until loaded or created.
    LiveTournament hosted;
    std::deque<Task> queue;
    /// A read, pairing or commit is in flight, whose callback relies on the slot staying.
    bool is_busy = false;
    /// The tournament was given up meanwhile, so the outcome of that means nothing.
    bool is_void = false;
    /// A commit failed, so the store may be ahead of `hosted`.
    bool is_in_doubt = false;
    /// The games to read, and those whose players have been told of them.
    std::set<GameCode> to_read;
    std::set<GameCode> announced;
    Instant next_full_read;
    /// After a failure.
    Instant not_before;
  };
  /// Changes a copy of the state.
  using Step = std::function<Objection(tournament::Tournament&, const tournament::Context&)>;

  Slot& slot_for(protocol::TournamentCode code);
  /// Does what there is to do until something has to wait.
  void pump(Slot& slot, Moment now);
  /// Ends a wait.
  void resume(Slot& slot, bool has_worked, Moment now);
  /// Ends a wait if the slot is void, and returns whether it was.
  bool resume_if_void(Slot& slot, Moment now);
  void load(Slot& slot);
  void run(Slot& slot, const Task& task, Moment now);
  void change(Slot& slot, const Step& step, const Caller& caller, Moment now);
  void commit(Slot& slot, Commit commit, const Caller& caller, Moment now);
  void read_games(Slot& slot);
  void take_games(Slot& slot, const GameReader::Games& games, Moment now);
  void advance(Slot& slot, Moment now);
  void find_running();

  Services with_;
  std::map<protocol::TournamentCode, Slot> slots_;
  Instant next_search_;
};

}  // namespace othello::runtime
