#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace othello::testing {

/// Real games, which are no part of the project: see docs/testing.md.
class SharedData : public ::testing::Test {
 protected:
  using Row = std::map<std::string, std::string>;

  void SetUp() override {
    if (!std::filesystem::exists(folder())) GTEST_SKIP() << "the optional test data is not in " << folder();
  }

  static std::filesystem::path folder() { return std::filesystem::absolute("../shared/data"); }

  /// A tab-separated file with a header.
  static std::vector<Row> table(const std::string& name) {
    std::ifstream file(folder() / name);
    std::vector<std::string> header;
    std::vector<Row> rows;
    for (std::string line; std::getline(file, line);) {
      std::istringstream cells(line);
      const bool is_header = header.empty();
      Row row;
      for (std::string cell; std::getline(cells, cell, '\t');) {
        is_header ? header.push_back(cell) : void(row.emplace(header.at(row.size()), cell));
      }
      if (!is_header) rows.push_back(row);
    }
    return rows;
  }
};

}  // namespace othello::testing
