#pragma once

#include <concepts>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/model/game/decide.hpp"
#include "server/model/lobby/lobby.hpp"
#include "server/services/games/fair_play.hpp"
#include "server/services/games/game_notifier.hpp"
#include "server/services/games/game_quota.hpp"
#include "server/services/games/live_game.hpp"
#include "server/services/games/task.hpp"

namespace othello::services {

Color color_of(protocol::ColorChoice choice, Random& random);

/// Runs games: load, queue, decide, commit, install, publish, wake, evict.
///
/// A game has one load or commit in flight at most, and its tasks wait behind that in order. It is in memory
/// only while it has tasks, followers, a live clock in use, or the computer on turn.
class GameHost final : public Service, public GameControl {
 public:
  /// `openings` are for games with a balanced opening; empty for the engine's own.
  GameHost(Core& core, std::vector<Game> openings, GameEndListener& tournaments);

  void handle(const protocol::Create& request, const Caller& caller, Moment now);
  template <std::derived_from<protocol::AboutGame> Request>
  void handle(const Request& request, const Caller& caller, Moment now) {
    submit(request.game, {request, caller}, now);
  }

  game::GameRecord draft(const protocol::Terms& terms, const ByColor<PlayerId>& players,
                         std::uint64_t opening, Moment now) override;
  void announce(const game::GameRecord& record) override {
    notifier.tell(GameNotice::Event::announced, record);
  }
  void wake(GameCode game, Moment now) override;
  void adjudicate(GameCode game, const Adjudication& ruling, Moment now) override;
  void desert(GameCode game, PlayerId leaver, Moment now) override {
    submit(game, {Desert{leaver}, {.arrival = now}}, now);
  }
  void hand_over(GameCode game, PlayerId guest, const protocol::Player& heir, Moment now) override {
    submit(game, {HandOver{guest, heir}, {.arrival = now}}, now);
  }
  void note_leaver(PlayerId leaver) override;
  void look(GameCode game, std::shared_ptr<const Client> client, Done<GameSnapshot> done,
            Moment now) override;

  /// Refuses a task for a game on another node.
  void submit(GameCode code, Task task, Moment now);
  /// Stops the clocks of a remote session whose node has been silent since then, or without that lets them
  /// run again.
  void set_lapsed(Session& remote, std::optional<Instant> since, Moment now);

  /// Of a game that the lobby lists.
  protocol::Summary summary(GameCode code) const;
  /// Null unless the game is in memory.
  const game::GameRecord* find(GameCode code) const;
  std::size_t size() const { return slots_.size(); }

  const GameNotifier notifier;
  const FairPlay fair_play{core_, *this};
  GameQuota quota{core_};
  lobby::Lobby lobby;
  /// Counts the public slow games that have begun or ceased to wait for an opponent here.
  std::uint64_t open_slow_changes = 0;

 private:
  struct Slot {
    GameCode code;
    /// Empty until loaded or created.
    std::optional<LiveGame> live;
    std::list<Task> queue;
    /// A load or commit is in flight, whose callback relies on the slot staying.
    bool is_busy = false;
    /// The game went to another node meanwhile, so the outcome of that means nothing.
    bool is_void = false;
    /// A commit failed, so the store may be ahead of `live`.
    bool is_in_doubt = false;
    /// The store has ratings, players or vacations that `live` does not show yet.
    bool awaits_refresh = false;
    /// After the store has rejected a flag or the computer's move, it is not tried again before this.
    Instant rests_until;
    std::optional<Instant> wake_at;
    /// The computer's search for a move in the present position.
    SearchScheduler::Ticket thought;
  };

  // game_hooks.cpp: what happens to many games at once.
  void start() override;
  void tick(Moment now) override;
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  void on_profiles(const tournament::Profiles& players) override;
  void on_interruption(Interruption interruption, Moment now) override;
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) override;
  void on_shards_lost(ShardSet shards, Moment now) override;
  bool is_busy_in(ShardSet shards) const override;

  // game_host.cpp: a slot's life.
  Slot& slot_for(GameCode code);
  LiveGame& host(Slot& slot, const game::NamedRecord& stored, Moment now);
  /// Runs queued tasks until one has to wait, then settles. The slot may be gone afterwards.
  void pump(Slot& slot, Moment now);
  std::optional<game::Change> flag_fall_before(const LiveGame& live, const Task& task) const;
  bool may_act_alone(const Slot& slot, Moment now) const {
    return core_.commits.is_open() && now.instant >= slot.rests_until;
  }
  void load(Slot& slot);
  /// Has the players and ratings read again before the next task.
  static void refresh(Slot& slot, Moment arrival);
  void on_loaded(Slot& slot, const Outcome<game::NamedRecord>& found, Moment now);
  /// Schedules the game's next wake-up, or takes it out of memory.
  void settle(Slot& slot, Moment now);
  /// Returns false if a move could not be stored just now.
  bool ask_computer(Slot& slot, const game::Room& room, Moment now);
  void schedule(Slot& slot, Instant at);

  // game_creation.cpp: the codes and openings of new games.
  /// A game that a request starts stays on this node, near its players. Others are spread over all nodes.
  GameCode unused_code(bool is_local);
  const Game* any_opening();
  /// `live` is null for a new game.
  game::Context context_of(const Task& task, const LiveGame* live);
  void create(const protocol::Create& request, const Caller& caller, Moment now);

  // game_tasks.cpp: from a task to its reply.
  void run(Slot& slot, LiveGame& live, Task task, Moment now);
  /// Goes on to `commit`, unless the computer would help with a game against a person.
  void vet(Slot& slot, const game::Change& change, Task task, Moment now);
  void commit(Slot& slot, const game::Change& change, Task task, Moment now);
  void on_committed(Slot& slot, Committed outcome, const game::Change& change, const Task& task, Moment now);
  void on_stored(Slot& slot, const game::Change& change, const Task& task, Moment now);
  void open_game(Slot& slot, const game::GameRecord& record, Moment now);
  void seat_heir(LiveGame& live, const protocol::Player& heir, Moment now);
  void install(LiveGame& live, const game::Change& change, Moment now);

  std::vector<Game> openings_;
  std::unordered_map<GameCode, Slot> slots_;
  std::set<std::pair<Instant, GameCode>> wakes_;
  /// New names that the games have yet to show.
  tournament::Profiles unshown_;
  bool is_interrupted_ = false;
};

}  // namespace othello::services
