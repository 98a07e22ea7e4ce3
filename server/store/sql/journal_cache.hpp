#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "server/model/game/record.hpp"

namespace othello::store {

/// The records in SQLite's journal that are newer than their games' rows. Only the moves differ: every column
/// that a query selects by is up to date in the row.
///
/// Look here first and at the row second, so that a fold in between hides nothing. Only the writer changes
/// it.
struct JournalCache {
  std::optional<game::GameRecord> find(game::GameCode code) const {
    const std::scoped_lock lock(mutex);
    const auto found = records.find(code);
    return found == records.end() ? std::nullopt : std::optional(found->second);
  }

  mutable std::mutex mutex;
  std::unordered_map<game::GameCode, game::GameRecord> records;
};

}  // namespace othello::store
