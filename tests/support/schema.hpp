#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "server/store/postgres/postgres_sql.hpp"

namespace othello::testing {

/// Null unless tests/e2e/postgres.test.mjs has started one.
inline const char* test_database() {
  return std::getenv("OTHELLO_TEST_DATABASE");
}

/// The address of a schema there, which that scratch folder stands for.
inline std::string schema_for(const std::filesystem::path& folder) {
  const std::string url = test_database() != nullptr ? test_database() : "";
  const std::string schema = "test_" + std::to_string(std::hash<std::string>{}(folder.string()));
  store::PostgresSql sql(url);
  sql.connect();
  sql.script("CREATE SCHEMA IF NOT EXISTS " + schema);
  return url + "?options=-csearch_path%3D" + schema;
}

}  // namespace othello::testing
