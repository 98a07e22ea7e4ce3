#include "server/cluster/postgres_leases.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/store/sql/failure_log.hpp"
#include "server/store/sql/work_queue.hpp"

namespace othello::cluster {

namespace {

/// Each statement is a transaction of its own, so a node that freezes between two holds no lock.
class PostgresLeases final : public LeaseTable {
 public:
  PostgresLeases(const std::string& url, NodeId self, Post post)
      : sql_(url), self_(self), post_(std::move(post)), thread_([this] { work(); }) {}
  PostgresLeases(const PostgresLeases&) = delete;
  PostgresLeases& operator=(const PostgresLeases&) = delete;
  ~PostgresLeases() override {
    queue_.close();
    thread_.join();
  }

  void renew(const Renewal& renewal, Renewed done) override { queue_.push({renewal, std::move(done)}); }

  std::optional<Instant> extended() const override { return extended_.load(); }

 private:
  struct Job {
    Renewal renewal;
    Renewed done;
  };

  void work() {
    // A loop that has not asked for this long hangs, and its games had better go to others.
    constexpr Millis longest_patience = 3 * term;
    Instant extends_until;
    while (queue_.wait_for(renewal_interval + (renewal_interval / 2))) {
      std::vector<Job> jobs = queue_.take_all();
      if (jobs.empty() && Instant::clock::now() < extends_until && !extend()) extends_until = {};
      for (Job& job : jobs) {
        const auto holding = attempt(job.renewal);
        // The loop learns only from the answer that a shard is no longer its own.
        ShardSet unconfirmed = job.renewal.keep;
        for (const ports::Lease& lease : holding ? holding->leases : std::vector<ports::Lease>())
          unconfirmed.reset(lease.shard);
        extends_until = holding && unconfirmed.none() ? Instant::clock::now() + longest_patience : Instant();
        post_([done = std::move(job.done), holding] { done(holding); });
      }
    }
  }

  /// It fails for a node that has been removed.
  bool extend() {
    const Instant began = Instant::clock::now();
    bool is_listed = false;
    const auto update = [&] {
      is_listed = sql_.count_rows(
                      "UPDATE nodes SET expires_at = now() + $2 * interval '1 ms' WHERE id = $1 RETURNING 1",
                      self_, term.count()) > 0;
    };
    if (!failures_.attempt(update)) sql_.disconnect();
    if (is_listed) extended_ = began;
    return is_listed;
  }

  static std::string keeper_name(NodeId node) { return store::writer_name(node) + " lease"; }

  bool has_died(NodeId node, const Renewal& renewal) {
    return std::ranges::count(renewal.silent, node) > 0 &&
           sql_.run("SELECT 1 FROM pg_stat_activity WHERE application_name IN ($1, $2)",
                    store::writer_name(node), keeper_name(node))
               .empty();
  }

  std::optional<Holding> attempt(const Renewal& renewal) {
    std::optional<Holding> holding;
    const auto renew = [&] {
      if (!sql_.is_connected()) {
        sql_.connect();
        sql_.script(fmt::format(
            "SET lock_timeout = '500ms'; SET statement_timeout = '3s'; SET application_name = '{}'",
            keeper_name(self_)));
      }
      holding = run(renewal);
    };
    if (!failures_.attempt(renew)) sql_.disconnect();
    return holding;
  }

  Holding run(const Renewal& renewal) {
    if (renewal.resigns) {
      sql_.run("DELETE FROM nodes WHERE id = $1", self_);
    } else {
      sql_.run(
          "INSERT INTO nodes VALUES ($1, now() + $2 * interval '1 ms') ON CONFLICT (id) DO UPDATE SET "
          "expires_at = excluded.expires_at",
          self_, term.count());
      // A shard whose row a commit has locked is skipped, and freed at the next renewal.
      sql_.run(
          "UPDATE shards SET node = NULL WHERE number IN (SELECT number FROM shards WHERE node = $1 AND "
          "($2::bigint >> number) & 1 = 0 FOR UPDATE SKIP LOCKED)",
          self_, renewal.keep.to_ullong());
    }
    Holding holding;
    for (const store::Row& row : sql_.run("SELECT id, expires_at < now() FROM nodes ORDER BY id")) {
      const NodeId node(row.number(0));
      const bool may_go = renewal.may_evict && node != self_;
      const bool is_dead = may_go && has_died(node, renewal);
      if (!may_go || !(is_dead || row.flag(1)) || !evict(node, is_dead)) holding.nodes.push_back(node);
    }
    if (renewal.resigns) return holding;
    const std::size_t share = share_of(self_, holding.nodes);
    if (share > renewal.keep.count())
      sql_.run(
          "UPDATE shards SET node = $1, fence = fence + 1 WHERE number IN (SELECT number FROM shards WHERE "
          "node IS NULL ORDER BY number LIMIT $2 FOR UPDATE SKIP LOCKED)",
          self_, share - renewal.keep.count());
    for (const store::Row& row : sql_.run("SELECT number, fence FROM shards WHERE node = $1", self_))
      holding.leases.push_back({row.count(0), row.number(1)});
    return holding;
  }

  /// Removing a node frees its shards, and so waits for any transaction of its that pins them.
  bool evict(NodeId node, bool is_dead) try {
    sql_.run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1 AND usename = "
        "current_user",
        store::writer_name(node));
    const bool is_gone =
        !sql_.run("DELETE FROM nodes WHERE id = $1 AND ($2 OR expires_at < now()) RETURNING id", node,
                  is_dead)
             .empty();
    if (is_gone)
      spdlog::warn("node {} {}; its games are taken over", node.text(),
                   is_dead ? "has died" : "has let its lease run out");
    return is_gone;
  } catch (const store::ConnectionLost&) {
    throw;
  } catch (const std::runtime_error& failure) {
    spdlog::warn("node {} cannot be struck off yet: {}", node.text(), failure.what());
    return false;
  }

  store::PostgresSql sql_;
  NodeId self_;
  Post post_;
  store::FailureLog failures_{"renew the lease"};
  store::WorkQueue<Job> queue_;
  std::atomic<Instant> extended_;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<LeaseTable> open_postgres_leases(const std::string& url, NodeId self, Post post) {
  return std::make_unique<PostgresLeases>(url, self, std::move(post));
}

}  // namespace othello::cluster
