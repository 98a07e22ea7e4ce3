#pragma once

#include "server/store/sql/sql.hpp"

/// The parts of migrations that SQL cannot do. All run in the caller's transaction.
namespace othello::store {

/// Of migration 1.
void make_site_key(Sql& sql);
/// Of migration 6.
void renew_name_keys(Sql& sql);
/// Of migration 7.
void upgrade_games_and_tournaments(Sql& sql);

/// For every start: makes the skeletons of members' names again, if another version of ICU made them.
void renew_skeletons(Sql& sql);

}  // namespace othello::store
