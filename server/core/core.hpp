#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/core/cluster.hpp"
#include "server/core/search_scheduler.hpp"
#include "server/core/shards.hpp"
#include "server/core/store_tasks.hpp"

namespace othello::core {

class Service;

/// What the services share. It lives as long as they do.
struct Core {
  Core(const Limits& settings, protocol::Site features, const Time& time, Random& dice, Post post,
       Store& database, SearchWorkers& searchers, Cluster& nodes);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;
  ~Core() = default;

  /// Takes a session out of everything. With `lost_since`, the server has lost the connection, through no
  /// fault of the player's.
  void dismiss(Session& session, Moment now, std::optional<Instant> lost_since = {});

  /// Which of them are connected, to any node. It falls back on this node's own connections while the
  /// presence shard is out of reach. `done` may run inside this call.
  void find_online(const std::vector<PlayerId>& players, Moment now,
                   const std::function<void(const std::set<PlayerId>&, Moment)>& done);

  /// Calls one of `Service`'s hooks on each of them.
  template <class... Parameters, class... Arguments>
  void tell_all(void (Service::*hook)(Parameters...), Arguments&&... arguments) const {
    for (Service* service : services) (service->*hook)(arguments...);
  }

  const Limits limits;
  protocol::Site site;
  Random& random;
  Cluster& cluster;
  std::vector<Service*> services;
  Statistics statistics;
  Shards shards{cluster.shards_at_start()};
  RequestRates rates{limits};
  Sessions sessions{rates, statistics};
  OutageMonitor monitor;
  CommitQueue commits;
  StoreTasks store;
  SearchScheduler searches;
  LoopTasks loop;
};

/// A part of a feature. It takes the requests for which it has a `handle(request, caller, now)`, and
/// overrides the hooks that concern it. Constructing it is enough to have those called.
class Service {
 public:
  explicit Service(Core& core) : core_(core) { core.services.push_back(this); }
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  virtual ~Service() = default;

  /// Once, before any request. It may block to read the store, and throws if that fails.
  virtual void start() {}
  /// Every 50 ms.
  virtual void tick(Moment /*now*/) {}
  virtual void on_close(Session& /*session*/, Moment /*now*/, std::optional<Instant> /*lost_since*/) {}
  /// Players have new names or memberships.
  virtual void on_profiles(const tournament::Profiles& /*players*/) {}
  /// A game between the two that is not a slow one is starting, on any node.
  virtual void on_paired(const ByColor<PlayerId>& /*players*/) {}
  virtual void on_interruption(Interruption /*interruption*/, Moment /*now*/) {}

  /// The session is to follow the topic, and to get how that stands now, without having asked: it has just
  /// been welcomed to presence, or the topic has moved here. `nobody` has the receipt.
  virtual void rejoin(const std::shared_ptr<Session>& /*session*/, Topic /*topic*/,
                      const Caller& /*nobody*/) {}
  /// Shards have come, or messages between nodes may have been lost: read from the store what may have been
  /// missed.
  virtual void resync() {}
  /// Forget what is in these, since another node takes them over.
  virtual void on_shards_lost(ShardSet /*shards*/, Moment /*now*/) {}
  /// Whether a read or a commit is under way there, for which a hand-over should wait.
  virtual bool is_busy_in(ShardSet /*shards*/) const { return false; }

 protected:
  Core& core_;
};

}  // namespace othello::core
