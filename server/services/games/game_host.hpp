#pragma once

#include <list>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/core/outage_monitor.hpp"
#include "server/core/search_scheduler.hpp"
#include "server/model/game/decide.hpp"
#include "server/model/lobby/lobby.hpp"
#include "server/services/games/fair_play.hpp"
#include "server/services/games/game_notifier.hpp"
#include "server/services/games/live_game.hpp"
#include "server/services/games/task.hpp"

namespace othello::runtime {

Color color_of(protocol::ColorChoice choice, Random& random);

/// Runs rooms: load, queue, decide, commit, install, publish, wake, evict.
///
/// A room has one load or commit in flight at most, and its tasks wait behind that in order. It is in memory
/// only while it has tasks, followers, a deadline, or the computer on turn.
class GameHost {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    GameReader& games;
    OutageMonitor& watchdog;
    Random& random;
    Sessions& sessions;
    lobby::Lobby& lobby;
    Statistics& statistics;
    SearchScheduler& searches;
    /// Not empty.
    const std::vector<Game>& openings;
    const GameNotifier& notifier;
    const FairPlay& fair_play;
    const Shards& shards;
    Cluster* neighbours;
  };

  explicit GameHost(const Services& services) : with_(services) {}

  /// Takes in a game that had a deadline when the server last stopped.
  void resume(const game::NamedRecord& stored, Moment now);
  void create(const protocol::Create& request, const Caller& caller, Moment now);
  /// The first record of a game that the server starts. Whoever stores it then calls `open`.
  game::GameRecord draft(const protocol::Terms& terms, const ByColor<PlayerId>& players, Moment now);
  /// Takes in such a game, and tells its players.
  void open(const game::NamedRecord& stored, Moment now);
  /// The server's own tasks for a room on another node are passed on.
  void submit(GameCode code, Task task, Moment now);
  /// Takes a closed session out of every room that it followed.
  void dismiss(Session& session, Moment now, std::optional<Instant> lost_since);
  /// Stops the clocks of a remote whose node has been silent since then, or without that lets them run
  /// again.
  void set_lapsed(Session& remote, std::optional<Instant> since, Moment now);
  /// Shows new names or memberships wherever the players are seated.
  void show(const tournament::Profiles& players, Moment now);
  /// The player is deleted or banned, so their finished games get no rematch.
  void note_leaver(PlayerId leaver);
  /// Forgets the rooms in shards that are no longer held.
  void give_up(ShardSet shards, Moment now);
  bool is_busy_in(ShardSet shards) const;
  void interrupt(Interruption interruption, Moment now);
  void wake_due(Moment now);

  /// Of a room that the lobby lists.
  protocol::Summary summary(GameCode code) const;
  /// Null unless the game is in memory.
  const game::GameRecord* find(GameCode code) const;
  std::size_t size() const { return slots_.size(); }

 private:
  struct Slot {
    GameCode code;
    /// Empty until loaded or created.
    std::optional<LiveGame> hosted;
    std::list<Task> queue;
    /// A load or commit is in flight, whose callback relies on the slot staying.
    bool is_busy = false;
    /// The room was given up meanwhile, so the outcome of that means nothing.
    bool is_void = false;
    /// A commit failed, so the store may be ahead of `hosted`.
    bool is_in_doubt = false;
    /// The store has changed ratings that `hosted` does not show yet.
    bool awaits_ratings = false;
    std::optional<Instant> wake_at;
    /// The computer's search for a move in the present position.
    SearchScheduler::Ticket thought;
  };

  // room_host.cpp: a slot's life.
  Slot& slot_for(GameCode code);
  LiveGame& host(Slot& slot, const game::NamedRecord& stored, Moment now);
  /// Runs queued tasks until one has to wait, then settles. The slot may be gone afterwards.
  void pump(Slot& slot, Moment now);
  std::optional<game::Change> flag_fall_before(const LiveGame& hosted, const Task& task) const;
  void load(Slot& slot);
  void on_loaded(Slot& slot, const std::optional<GameReader::Games>& found, Moment now);
  void settle(Slot& slot, Moment now);
  /// Returns false if a move could not be stored just now.
  bool ask_computer(Slot& slot, const game::Room& room, Moment now);
  void schedule(Slot& slot, Instant at);

  // room_creation.cpp: the codes and openings of new games.
  /// A game that a request starts stays on this node, near its players. Others are spread over all nodes.
  GameCode unused_code(bool is_local);
  const Game* any_opening();
  /// `hosted` is null for a new game.
  game::Context context_of(const Task& task, const LiveGame* hosted);
  void create_vetted(const protocol::Create& request, const Caller& caller, Moment now);

  // room_tasks.cpp: from a task to its reply.
  void run(Slot& slot, LiveGame& hosted, Task task, Moment now);
  /// Goes on to `commit`, unless the computer would help with a game against a person.
  void vet(Slot& slot, const game::Change& change, Task task, Moment now);
  void commit(Slot& slot, const game::Change& change, Task task, Moment now);
  void on_committed(Slot& slot, Committed outcome, const game::Change& change, const Task& task, Moment now);
  void on_stored(Slot& slot, const game::Change& change, const Task& task, Moment now);
  void install(LiveGame& hosted, const game::Change& change, Moment now);

  Services with_;
  std::unordered_map<GameCode, Slot> slots_;
  std::set<std::pair<Instant, GameCode>> wakes_;
  bool is_interrupted_ = false;
};

}  // namespace othello::runtime
