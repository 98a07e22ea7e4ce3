#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/model/accounts/account.hpp"
#include "server/model/game/record.hpp"
#include "server/model/tournament/tournament_table.hpp"
#include "server/ports/shards.hpp"

/// What the runtime needs stored. Every call comes from the event loop and returns at once; its callback runs
/// on the event loop later, never inside the call. A read sees every commit that was reported as stored.
namespace othello::runtime {

using game::GameCode;
using game::PlayerId;

struct StoredReview {
  Game game;
  /// One for each move.
  std::vector<search::Judgement> judgements;
};

struct TournamentChange {
  /// As it is stored; null for a new one.
  std::shared_ptr<const tournament::Tournament> before;
  std::shared_ptr<const tournament::Tournament> after;
};

struct ChatChange {
  GameCode game;
  game::StoredLine added;
  /// The number of the line that it pushes out.
  std::optional<std::int64_t> dropped;
  /// Set after the game's end, from which the time to keep its other lines is counted.
  std::optional<game::WallTime> kept_from;
};

/// Stored together or not at all.
struct Commit {
  /// A record at revision 1 is a new game. One that finishes a rated game changes its players' ratings.
  std::vector<game::GameRecord> games;
  /// Each is added unless that player is already stored.
  std::vector<protocol::Player> newcomers;
  /// If set, it runs inside the transaction, on the store's thread.
  std::function<void(accounts::AccountTable&)> amend;
  /// Each is added unless that game has one.
  std::vector<StoredReview> reviews;
  std::optional<TournamentChange> tournament;
  std::optional<ChatChange> chat;
  /// Deletes the chat of games that ended before then.
  std::optional<game::WallTime> forgets_chat_before;
  /// In a cluster: that of the room which makes the change.
  std::optional<Lease> lease;
};

enum class Committed : std::uint8_t {
  /// It will survive a crash or a power cut.
  stored,
  /// A new game's or tournament's code is in use, and nothing was stored.
  code_taken,
  /// The lease is no longer this node's, and nothing was stored.
  fenced,
  /// It may or may not have been stored: read before going on.
  in_doubt,
};

class Writer {
 public:
  virtual ~Writer() = default;
  /// Callbacks run in the order of the calls.
  virtual void commit(Commit commit, std::function<void(Committed)> done) = 0;
  /// Tries a write that changes no game or player.
  virtual void probe(std::function<void(bool works)> done) = 0;
};

/// Gets nothing if the read failed.
template <class T>
using Reply = std::function<void(std::optional<T>)>;

/// A game's place in a list, which runs from the greatest down.
struct Bookmark {
  game::WallTime updated_at;
  GameCode code;

  static Bookmark of(const game::GameRecord& record) { return {record.updated_at, record.code}; }
  auto operator<=>(const Bookmark&) const = default;
};

struct GameQuery {
  PlayerId player;
  /// Finished games, or else waiting and playing ones.
  bool finished = false;
  std::optional<Bookmark> before;
  int limit = 0;
  /// Only those that a profile shows.
  bool listed = false;
};

/// Games that are waiting or playing, without a deadline, and last changed before the time given for their
/// status.
struct IdleQuery {
  game::WallTime waiting_before;
  game::WallTime playing_before;
  int limit = 0;
};

class GameReader {
 public:
  using Games = std::vector<game::NamedRecord>;

  virtual ~GameReader() = default;
  /// In that order, without those whose codes are unknown.
  virtual void load(const std::vector<GameCode>& codes, Reply<Games> done) = 0;
  /// The same for one game, with its chat.
  virtual void load_room(GameCode code, Reply<Games> done) = 0;
  /// The games that a player and their bots are playing against other people.
  virtual void contested(PlayerId person, Reply<std::vector<game::GameRecord>> done) = 0;
  virtual void list(const GameQuery& query, Reply<Games> done) = 0;
  virtual void idle(const IdleQuery& query, Reply<std::vector<GameCode>> done) = 0;
  /// Those with a deadline, with their chat. For start-up only: blocks, and throws if it fails.
  virtual Games ticking() = 0;
  virtual void ticking_in(ShardSet shards, Reply<std::vector<GameCode>> done) = 0;
};

struct StoredPlayer {
  accounts::Account account;
  std::vector<GameCode> unfinished;
};

struct StoredSite {
  bool is_closed = false;
  /// Of any account.
  std::int64_t last_change = 0;
};

struct Tables {
  const accounts::AccountTable& roll;
  const tournament::TournamentTable& shelf;
};

class PlayerReader {
 public:
  virtual ~PlayerReader() = default;
  /// A guest is stored with their first seat or change, and is as `claimed` until then.
  virtual void load_player(const protocol::Player& claimed, Reply<StoredPlayer> done) = 0;
  /// Runs `work` on the store's thread.
  virtual void consult(std::function<void(const Tables&)> work, Reply<std::monostate> done) = 0;
  /// For start-up only: blocks, and throws if it fails.
  virtual StoredSite load_site() = 0;
};

class ReviewReader {
 public:
  virtual ~ReviewReader() = default;
  /// Of any game with the same start and moves; empty if there is none.
  virtual void load_review(const Game& game, Reply<std::vector<search::Judgement>> done) = 0;
};

/// One database behind them all.
struct Stores {
  Writer& writer;
  GameReader& games;
  PlayerReader& players;
  ReviewReader& reviews;
};

}  // namespace othello::runtime
