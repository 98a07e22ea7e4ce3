#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/ports/game_table.hpp"
#include "server/store/sql/journal_cache.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

/// The `phase` column: a game's status, with those on a live clock apart so that start-up finds them by
/// index. A timed game counts as such before its clock runs, which spares its row a write. Queries name these
/// numbers, since a partial index is used only for a literal.
enum class Phase : std::uint8_t { waiting = 0, playing = 1, ticking = 2, finished = 3, aborted = 4 };
Phase phase_of(const game::GameRecord& record);

/// Adds or replaces the rows of different games, also in `slow_games`. Returns false if one of them had that
/// revision or a later one.
[[nodiscard]] bool write_game_rows(Sql& sql, std::span<const game::GameRecord* const> records);

class SqlGames final : public ports::GameTable {
 public:
  SqlGames(Sql& sql, const JournalCache& journal_cache) : sql_(sql), journal_cache_(journal_cache) {}

  std::optional<game::GameRecord> find(game::GameCode code) const override;
  std::vector<game::GameRecord> page(const ports::GameQuery& query) const override;
  std::vector<game::GameRecord> ended_since(game::PlayerId player, game::WallTime since,
                                            int limit) const override;
  std::vector<game::GameCode> unfinished_of(game::PlayerId player) const override;
  std::vector<game::GameCode> idle(const ports::IdleQuery& query) const override;
  std::vector<game::GameCode> ticking_in(ports::ShardSet shards) const override;
  bool has_slow() const override;
  std::vector<game::GameCode> due_in(ports::ShardSet shards, game::SiteTime now, int limit) const override;
  std::vector<game::GameCode> open_slow(int limit) const override;
  int count_open_slow() const override;
  std::vector<game::GameCode> open_slow_on(const protocol::Terms& terms, bool of_bots,
                                           int limit) const override;
  bool has_unfiled() const override;
  std::vector<game::GameRecord> take_unfiled(int limit) override;
  int delete_unplayed(game::WallTime before, int limit) override;

 private:
  std::vector<game::GameRecord> public_page(const ports::GameQuery& query) const;
  /// For rows of a code and a time, the latter as of each game's last move.
  std::vector<ports::Bookmark> bookmarks_in(const Sql::Rows& rows) const;
  std::vector<ports::Bookmark> unfinished_bookmarks(game::PlayerId player) const;

  Sql& sql_;
  const JournalCache& journal_cache_;
};

}  // namespace othello::store
