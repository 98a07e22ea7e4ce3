#include "server/cluster/postgres_leases.hpp"

#include <future>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/store/postgres/postgres_store.hpp"
#include "tests/server/store/records.hpp"
#include "tests/support/schema.hpp"
#include "tests/support/scratch.hpp"

namespace othello::testing {
namespace {

class PostgresLeases : public ::testing::TestWithParam<bool> {
 protected:
  struct Node {
    Node(const std::string& url, int number)
        : store(threaded(store::open_postgres(url, cluster::NodeId(number)))),
          leases(cluster::open_postgres_leases(url, cluster::NodeId(number), run_at_once)) {}

    cluster::Holding renew(const cluster::Renewal& renewal) const {
      return await<std::optional<cluster::Holding>>([&](const auto& done) { leases->renew(renewal, done); })
          .value();
    }
    ports::Committed write(int revision, ports::Lease lease) const {
      return commit(*store, {.games = {revised(ticking_record(64), revision)}, .lease = lease});
    }

    std::unique_ptr<ports::Store> store;
    std::unique_ptr<cluster::LeaseTable> leases;
  };

  Scratch folder;
  std::string url = schema_for(folder.path());
  Node first{url, 1};
  Node second{url, 2};
};

/// Without a database there is nothing to run.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(PostgresLeases);
INSTANTIATE_TEST_SUITE_P(Real, PostgresLeases,
                         ::testing::ValuesIn(std::vector<bool>(test_database() != nullptr ? 1 : 0)));

TEST_P(PostgresLeases, ANodeTakesOnlyFreeShardsUpToItsShare) {
  EXPECT_EQ(first.renew({}).leases.size(), 64);
  EXPECT_EQ(second.renew({.may_evict = true}).leases.size(), 0);
  EXPECT_EQ(first.renew({.keep = ports::ShardSet().set() >> 32}).leases.size(), 32);
  EXPECT_EQ(second.renew({}).leases.size(), 32);
  EXPECT_EQ(first.renew({.resigns = true}).nodes, std::vector{cluster::NodeId(2)});
  EXPECT_EQ(second.renew({.keep = ports::ShardSet().set() << 32}).leases.size(), 64);
}

TEST_P(PostgresLeases, ACommitUnderALeaseThatWasTakenOverStoresNothing) {
  using ports::Committed;
  first.renew({});
  ASSERT_EQ(first.write(1, {0, 1}), Committed::stored);
  store::PostgresSql sql(url);
  sql.connect();
  sql.script("UPDATE nodes SET expires_at = now()");
  EXPECT_EQ(second.renew({}).leases.size(), 0);
  EXPECT_EQ(second.renew({.may_evict = true}).leases.size(), 64);
  EXPECT_EQ(second.write(2, {0, 2}), Committed::stored);
  EXPECT_EQ(second.write(3, {0, 1}), Committed::fenced);

  // Its connection has been ended, and may be slow to go.
  Committed outcome = Committed::in_doubt;
  for (int attempt = 0; attempt < 1000 && outcome == Committed::in_doubt; ++attempt)
    outcome = first.write(4, {0, 1});
  EXPECT_EQ(outcome, Committed::fenced);
  EXPECT_EQ(load(*second.store, 64).at(0).record.revision, 2);
}

TEST_P(PostgresLeases, OnlyASilentNodeWithoutAConnectionGoesBeforeItsLeaseEnds) {
  const cluster::NodeId dead(0x7E57DEAD);
  first.renew({});
  store::PostgresSql sql(url);
  sql.connect();
  sql.run("INSERT INTO nodes VALUES ($1, now() + interval '1 hour')", dead);
  EXPECT_EQ(second.renew({.may_evict = true}).nodes.size(), 3);
  EXPECT_EQ(second.renew({.may_evict = true, .silent = {cluster::NodeId(1), dead}}).nodes,
            (std::vector{cluster::NodeId(1), cluster::NodeId(2)}));
}

TEST_P(PostgresLeases, ARatedGameWaitsForItsOwnMembersAlone) {
  const auto rated = [](int code, int black, int white) {
    game::GameRecord record = ticking_record(code);
    record.players = {PlayerId(black), PlayerId(white)};
    record.terms.is_rated = true;
    record.result = Result{Color::black, Reason::resignation};
    return ports::Commit{.games = {record}};
  };
  ASSERT_EQ(commit(*first.store, rated(1, 101, 102)), ports::Committed::stored);
  store::PostgresSql sql(url);
  sql.connect();
  sql.script("BEGIN; SELECT FROM rating_locks FOR UPDATE");
  store::lock_for_transaction(sql, store::Lock::exclusive_commits);
  EXPECT_EQ(commit(*second.store, rated(2, 103, 104)), ports::Committed::stored);

  std::promise<ports::Committed> outcome;
  second.store->commit(rated(3, 102, 103), [&](ports::Committed committed) { outcome.set_value(committed); });
  auto done = outcome.get_future();
  const auto is_blocked = [&] {
    return !sql.run(
                   "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY "
                   "(pg_blocking_pids(pid))")
                .empty();
  };
  while (!is_blocked()) ASSERT_EQ(done.wait_for(std::chrono::milliseconds(1)), std::future_status::timeout);
  sql.script("COMMIT");
  EXPECT_EQ(done.get(), ports::Committed::stored);
}

TEST_P(PostgresLeases, AServerThatIsNoNodeIsKeptOut) {
  EXPECT_THROW(store::open_postgres(url), std::runtime_error);
}

}  // namespace
}  // namespace othello::testing
