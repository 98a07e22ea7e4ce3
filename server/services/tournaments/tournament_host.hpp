#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <variant>
#include <vector>

#include "server/model/tournament/decide.hpp"
#include "server/services/tournaments/live_tournament.hpp"

namespace othello::services {

/// Runs tournaments as `GameHost` runs games: load, queue, decide, commit, install, publish, evict. A large
/// one makes each of those slow, so its tasks take turns on the event loop.
///
/// What it does by itself follows from stored state. It reads results from the stored games, so hearing that
/// one has ended only makes it look sooner.
class TournamentHost final : public Service, public TournamentControl {
 public:
  struct Create {
    tournament::Tournament tournament;
    /// Of its club.
    std::optional<int> season;
  };
  struct Look {
    Done<TournamentSnapshot> done;
  };
  /// See `Service::rejoin`.
  struct Rejoin {
    std::shared_ptr<Session> session;
  };
  using Command =
      std::variant<protocol::WatchTournament, protocol::LeaveTournament, protocol::AskRound, protocol::Enter,
                   protocol::Withdraw, protocol::DirectTournament, protocol::SetResult,
                   protocol::RestartBoard, protocol::ChangeTournament, protocol::EditEntrant,
                   protocol::EditDraft, protocol::SetStaff, protocol::AskStaff, protocol::AskKey,
                   protocol::ReportResult, protocol::SetMoves, protocol::AskStandings, protocol::AskScorecard,
                   tournament::Appoint, tournament::Reopen, tournament::Admit, tournament::Depart, Create,
                   Look, Rejoin>;

  TournamentHost(Core& core, GameControl& games, Workers& pairing)
      : Service(core), games_(games), pairing_(core.monitor, pairing) {}

  /// Refuses a command for a tournament on another node.
  void submit(TournamentCode code, Command command, const Caller& caller, Moment now);
  /// On any node.
  void look(TournamentCode code, std::shared_ptr<const Client> client, Done<TournamentSnapshot> done,
            Moment now);
  void remove(TournamentCode code, PlayerId leaver, const std::optional<protocol::Player>& heir,
              Moment now) override {
    submit(code, tournament::Depart{leaver, heir}, {.arrival = now}, now);
  }
  void on_game_ended(TournamentCode code, GameCode game);

 private:
  struct Task {
    Command command;
    Caller caller;
    /// Counts its slot's tasks.
    std::uint64_t number = 0;

    void refuse(const Refusal& refusal, Moment now) const;
  };
  struct Slot {
    TournamentCode code;
    /// It has no state until loaded or created.
    LiveTournament live;
    FairQueue<Task> queue;
    /// Its first task creates it.
    bool is_new = false;
    /// A read, turn, pairing or commit is in flight, whose callback relies on the slot staying.
    bool is_busy = false;
    /// The tournament went to another node meanwhile, so the outcome of that means nothing.
    bool is_void = false;
    /// The store may be ahead of `live`.
    bool is_in_doubt = false;
    /// The games to read, and those whose players have been told of them.
    std::set<GameCode> to_read;
    std::set<GameCode> announced;
    Instant next_full_read;
    /// Until then, requests go before reading games.
    Instant reads_yield_until;
    /// How many tasks have come, and how many had when its club was last read.
    std::uint64_t tasks = 0;
    std::uint64_t tasks_before_club_read = 0;
    Instant next_club_read;
    Instant next_pairing;
    /// Of an arena's players, as the node with the presence shard last said.
    std::set<PlayerId> online;
    Instant next_roll_call;
    /// After a failure, it does nothing by itself before this.
    Instant rests_until;
    /// Whose turn its next task takes.
    std::shared_ptr<const Client> last_client;
  };
  /// What a commit stores.
  struct Next {
    std::shared_ptr<const tournament::Tournament> state;
    std::shared_ptr<const tournament::arena::Changes> field;
  };
  /// Changes a copy of the state.
  using Edit = std::function<Objection(tournament::Tournament&, const tournament::Context&)>;

  void tick(Moment now) override;
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  void on_profiles(const tournament::Profiles& players) override;
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) override;
  void resync() override { next_search_ = {}; }
  void on_shards_lost(ShardSet shards, Moment now) override;
  bool is_busy_in(ShardSet shards) const override;

  // tournament_host.cpp: a slot's life.
  Slot& slot_for(TournamentCode code);
  /// Starts the next thing that there is to do.
  void pump(Slot& slot, Moment now);
  /// Starts what is due without anybody asking, if anything is.
  void act_alone(Slot& slot, Moment now);
  /// Ends a wait. Returns false, and sees to the slot, if the wait's outcome is void.
  bool end_wait(Slot& slot, Moment now);
  void load(Slot& slot);
  void take_turn(Slot& slot);
  void find_running();

  // tournament_tasks.cpp: requests, results and rounds.
  void run(Slot& slot, const Task& task, Moment now);
  void create(Slot& slot, const Create& command, const Caller& caller, Moment now);
  bool needed_an_administrator(const Slot& slot, const Edit& edit, const protocol::Player& admin,
                               WallTime now);
  static void save_change(Tables& tables, const tournament::Tournament& before,
                          const tournament::Tournament& after, const tournament::arena::Changes& rows,
                          const std::vector<protocol::Ruling>& rulings);
  void change(Slot& slot, const Edit& edit, const Caller& caller, Moment now);
  /// `objection` is set by a step that refuses, if there is one.
  void commit(Slot& slot, Commit commit, Next next, const Caller& caller, Moment now,
              std::shared_ptr<const Objection> objection);
  void on_stored(Slot& slot, const Next& next, const std::vector<game::GameRecord>& games, Moment now);
  /// With `closes`, it reads all, and then ends the arena.
  void read_games(Slot& slot, bool closes = false);
  void take_games(Slot& slot, const std::vector<game::NamedRecord>& games, bool closes, Moment now);
  /// Pairs the next round, or finishes.
  void advance(Slot& slot, Moment now);

  // arena_tasks.cpp
  void take_attendance(Slot& slot);
  void refresh_online(Slot& slot, Moment now);
  void pair_arena(Slot& slot, Moment now);
  static void answer(const Slot& slot, const protocol::AskStandings& request, const Caller& caller);
  void answer(const Slot& slot, const protocol::AskScorecard& request, const Caller& caller);

  // club_events.cpp
  /// Then runs `task`, which so sees all who had joined or left when it was sent.
  void read_club(Slot& slot, std::optional<Task> task = {});
  /// Whoever has left the club can neither follow nor play an event that is only for the club.
  void drop_outsiders(Slot& slot, Moment now);
  static Step hold_in_club(std::shared_ptr<const tournament::Tournament> event, std::optional<int> season,
                           bool by_admin, const std::shared_ptr<Objection>& objection);
  static void save_places(Tables& tables, const tournament::Tournament& event);

  GameControl& games_;
  WorkerTasks pairing_;
  std::map<TournamentCode, Slot> slots_;
  Instant next_search_;
};

}  // namespace othello::services
