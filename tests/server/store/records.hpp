#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/store/sql/threaded_store.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {

using game::GameCode;
using game::GameRecord;
using game::PlayerId;

inline constexpr PlayerId ann(1);
inline constexpr PlayerId bob(2);

inline game::WallTime at_second(int second) {
  return game::WallTime(std::chrono::seconds(1'800'000'000 + second));
}

/// Ann's untimed game as Black, which Bob has joined unless it is waiting.
inline GameRecord record_of(int code, protocol::Status status, int second = 0) {
  GameRecord record{.code = GameCode(code),
                    .status = status,
                    .terms = {Color::black},
                    .players = {ann, bob},
                    .game = black_first("")};
  if (status == protocol::Status::waiting) record.players.white.reset();
  if (status == protocol::Status::finished)
    record.result = Result::declared(Color::white, Reason::resignation);
  record.created_at = at_second(0);
  record.updated_at = at_second(second);
  return record;
}

inline GameRecord ticking_record(int code) {
  GameRecord record = record_of(code, protocol::Status::playing);
  record.game = black_first("f5d6");
  record.terms.clock = protocol::TimeControl{std::chrono::minutes(5), std::chrono::seconds(3)};
  record.clock.left = {std::chrono::minutes(5), std::chrono::minutes(5)};
  record.clock.after_ply = {300'000, 300'000};
  return record;
}

inline GameRecord revised(GameRecord record, int revision) {
  record.revision = revision;
  return record;
}

/// With this, callbacks run on the store's own threads.
inline void run_at_once(const std::function<void()>& job) {
  job();
}

/// Calls `start` with a callback, and waits for what that is given.
template <class T>
T await(auto start) {
  const auto promise = std::make_shared<std::promise<T>>();
  auto future = promise->get_future();
  start([promise](T value) { promise->set_value(std::move(value)); });
  return future.get();
}

inline ports::Committed commit(ports::Store& database, const ports::Commit& change) {
  return await<ports::Committed>([&](const auto& done) { database.commit(change, done); });
}

inline ports::Commit commit_of(std::function<void(ports::Tables&)> step, std::vector<GameRecord> games = {}) {
  ports::Commit change{.games = std::move(games)};
  change.add(std::move(step));
  return change;
}

/// What `query` gives. Throws if the read fails.
auto ask_of(ports::Store& database, auto query) {
  std::optional<decltype(query(std::declval<const ports::Tables&>()))> found;
  await<bool>([&](const auto& done) {
    database.read(ports::Lane::browse, [&](const ports::Tables& tables) { found = query(tables); }, done);
  });
  return found.value();
}

inline std::vector<game::NamedRecord> load(ports::Store& database, int code) {
  return ask_of(database, [=](const ports::Tables& tables) { return tables.find_games({GameCode(code)}); });
}

inline std::vector<GameCode> ticking_in(ports::Store& database,
                                        ports::ShardSet shards = ports::ShardSet().set()) {
  auto codes =
      ask_of(database, [=](const ports::Tables& tables) { return tables.games->ticking_in(shards); });
  std::ranges::sort(codes);
  return codes;
}

inline std::unique_ptr<ports::Store> threaded(std::unique_ptr<store::Database> database) {
  return store::threaded_store(std::move(database), run_at_once);
}

}  // namespace othello::testing
