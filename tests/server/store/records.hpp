#pragma once

#include <future>
#include <memory>

#include "server/store/sql/store.hpp"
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

inline runtime::Committed commit(store::Store& database, const runtime::Commit& change) {
  return await<runtime::Committed>([&](const auto& done) { database.stores().writer.commit(change, done); });
}

inline std::optional<runtime::GameReader::Games> load(store::Store& database, int code) {
  return await<std::optional<runtime::GameReader::Games>>(
      [&](const auto& done) { database.stores().games.load({GameCode(code)}, done); });
}

}  // namespace othello::testing
