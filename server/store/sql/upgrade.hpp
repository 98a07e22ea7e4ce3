#pragma once

#include "server/store/sql/game_table.hpp"
#include "server/store/sql/sql.hpp"

/// The part of migrating that SQL cannot do. Both run in the caller's transaction.
namespace othello::store {

/// Call once the tables have been migrated from the version `from`. `unfolded` has the games that are newer
/// than their rows.
void upgrade_rows(Sql& sql, int from, const GameTable& unfolded);

/// Makes the skeletons of members' names again, if another version of ICU made them.
void renew_skeletons(Sql& sql);

}  // namespace othello::store
