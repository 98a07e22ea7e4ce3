#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "server/ports/tables.hpp"

namespace othello::ports {

/// A change to tables, which runs inside a commit's transaction on the store's thread, and so must own all
/// that it uses. If it returns false or throws, the whole commit is taken back.
using Step = std::function<bool(Tables&)>;

/// Stored together or not at all.
struct Commit {
  /// A record at revision 1 is a new game. One that changes ratings locks its players' before any step runs.
  std::vector<game::GameRecord> games;
  std::vector<Step> steps;
  /// Set it if a step writes on the strength of what it has read, as with accounts. Such commits take turns
  /// across all nodes.
  bool is_exclusive = false;
  /// In a cluster: that of the room which makes the change.
  std::optional<Lease> lease;

  /// Adds a step that has no reason to say no.
  void add(std::function<void(Tables&)> change) {
    steps.emplace_back([change = std::move(change)](Tables& tables) {
      change(tables);
      return true;
    });
  }

  /// Has them put into the outbox.
  void notify(std::vector<notification::Notice> notices) {
    if (notices.empty()) return;
    is_exclusive = true;
    add([notices = std::move(notices)](Tables& tables) {
      for (const notification::Notice& notice : notices) tables.push->post(notice);
    });
  }
};

enum class Committed : std::uint8_t {
  /// It will survive a crash or a power cut.
  stored,
  /// A new game's code is in use, and nothing was stored.
  code_taken,
  /// The lease is no longer this node's, and nothing was stored.
  fenced,
  /// A step said no or threw, and nothing was stored. The store is well, so trying again would not help.
  rejected,
  /// It may or may not have been stored: read before going on.
  in_doubt,
};

/// Reads on one lane never wait for those on the other.
enum class Lane : std::uint8_t {
  /// Short reads that play depends on: signing in, loading a game.
  play,
  /// Lists, pages, exports, and anything else whose cost a client can drive up.
  browse,
};

/// Runs on one of the store's threads, and so must own all that it uses.
using Query = std::function<void(const Tables&)>;

/// The database. Calls come from the event loop and return at once; a callback runs on the event loop later,
/// never inside the call. A read sees every commit that was reported as stored.
class Store {
 public:
  virtual ~Store() = default;
  /// Callbacks run in the order of the calls.
  virtual void commit(Commit commit, std::function<void(Committed)> done) = 0;
  /// Tries a write that changes no game or player.
  virtual void probe(std::function<void(bool works)> done) = 0;
  virtual void read(Lane lane, Query query, std::function<void(bool worked)> done) = 0;
  /// For start-up only: blocks, and throws if it fails.
  virtual void read_now(const Query& query) = 0;
};

}  // namespace othello::ports
