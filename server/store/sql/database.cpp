#include "server/store/sql/database.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "server/store/sql/sql_tables.hpp"

namespace othello::store {
namespace {

using ports::Commit;
using ports::Committed;

/// One transaction's work.
class Batch {
 public:
  Batch(Database& database, const std::function<void(const std::exception&)>& on_step_failure)
      : sql_(database.writing()), tables_(sql_, database.journal_cache), on_step_failure_(on_step_failure) {}

  Committed add(const Commit& commit) {
    if (std::ranges::any_of(commit.games,
                            [this](const game::GameRecord& record) { return is_taken(record); }))
      return Committed::code_taken;
    if (!commit.steps.empty() && !run(commit.steps)) return Committed::rejected;
    for (const game::GameRecord& record : commit.games) {
      records_.push_back(&record);
      if (record.revision == 1) created_.insert(record.code);
    }
    return Committed::stored;
  }

  /// The newest of each game, in the order of their codes, since neighbours in an index share its pages.
  Database::Records take_records() {
    std::ranges::sort(records_, {}, [](const game::GameRecord* record) {
      return std::pair(record->code, -record->revision);
    });
    const auto older = std::ranges::unique(records_, {}, &game::GameRecord::code);
    records_.erase(older.begin(), older.end());
    return std::move(records_);
  }

 private:
  bool is_taken(const game::GameRecord& record) {
    return record.revision == 1 && (created_.contains(record.code) ||
                                    !sql_.run("SELECT 1 FROM games WHERE code = $1", record.code).empty());
  }

  bool run(const std::vector<ports::Step>& steps) {
    sql_.run("SAVEPOINT steps");
    bool is_kept = false;
    try {
      is_kept = std::ranges::all_of(steps, [this](const ports::Step& step) { return step(tables_.all); });
    } catch (const StorageFailure&) {
      throw;
    } catch (const std::exception& failure) {
      on_step_failure_(failure);
    }
    if (!is_kept) sql_.run("ROLLBACK TO steps");
    sql_.run("RELEASE steps");
    return is_kept;
  }

  Sql& sql_;
  SqlTables tables_;
  const std::function<void(const std::exception&)>& on_step_failure_;
  Database::Records records_;
  std::unordered_set<game::GameCode> created_;
};

}  // namespace

std::vector<Committed> write_batch(Database& database, std::span<const Commit* const> commits,
                                   const std::function<void(const std::exception&)>& on_step_failure) {
  bool is_exclusive = false;
  ports::ShardSet shards;
  std::set<protocol::PlayerId> rated;
  for (const Commit* commit : commits) {
    if (commit == nullptr) continue;
    is_exclusive |= commit->is_exclusive;
    if (commit->lease) shards.set(commit->lease->shard);
    for (const game::GameRecord& record : commit->games) {
      const auto& [black, white] = record.players;
      if (record.changes_ratings() && black && white) rated.insert({*black, *white});
    }
  }

  std::vector<Committed> outcomes;
  const auto lock = database.lock();
  database.transact(is_exclusive, [&] {
    auto fences = shards.any() ? database.pin(shards) : std::map<int, std::int64_t>();
    if (!rated.empty()) database.lock_ratings(rated);
    Batch batch(database, on_step_failure);
    for (const Commit* commit : commits) {
      if (commit == nullptr) {
        database.write_probe();
        outcomes.push_back(Committed::stored);
      } else if (const auto& lease = commit->lease; lease && fences[lease->shard] != lease->fence) {
        outcomes.push_back(Committed::fenced);
      } else {
        outcomes.push_back(batch.add(*commit));
      }
    }
    return batch.take_records();
  });
  return outcomes;
}

void run_query(Database& database, ports::Lane lane, const ports::Query& query) {
  const auto lock = database.lock();
  query(SqlTables(database.reading(lane), database.journal_cache).all);
}

}  // namespace othello::store
