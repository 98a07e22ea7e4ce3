#pragma once

#include "server/store/sql/sql.hpp"

namespace othello::store {

inline constexpr int schema_version = 15;

/// Takes the tables from one version of the schema to a later one, in the caller's transaction. Version 0 has
/// none.
void migrate(Sql& sql, int from, int to = schema_version);

}  // namespace othello::store
