#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/records/file.hpp"
#include "tests/engine/records/reading.hpp"
#include "tests/support/shared_data.hpp"

namespace othello::records {
namespace {

class RealFiles : public testing::SharedData {
 protected:
  /// The record's values under the names of the expected tables' columns.
  static Row columns_of(const Record& record) {
    const Game& game = record.game;
    const auto mark = [](Color color) { return color == Color::black ? "X" : "O"; };
    std::vector<int> passes;
    for (int ply = 0; ply < game.ply(); ++ply) {
      if (game.follows_pass(ply)) passes.push_back(ply + 1);
    }
    Row row{{"black", record.names.black},
            {"white", record.names.white},
            {"tournament", record.event},
            {"event", record.event.empty() ? "?" : record.event},
            {"recorded_result", record.recorded_result.empty() ? "-" : record.recorded_result},
            {"recorded_black_score", record.recorded_result.substr(0, record.recorded_result.find('-'))},
            {"start_board", game.start().board.text()},
            {"start_side", mark(game.start().turn)},
            {"side", mark(game.start().turn)},
            {"status", game.is_over() ? "finished" : "unfinished"},
            {"black_discs", std::to_string(game.board().count().black)},
            {"white_discs", std::to_string(game.board().count().white)},
            {"passes_before_moves", passes.empty() ? "-" : fmt::format("{}", fmt::join(passes, ","))},
            {"next", game.is_over() ? "-" : mark(game.turn())},
            {"final_board", game.board().text()},
            {"board", game.board().text()},
            {"transcript", game.transcript()}};
    if (game.is_over()) {
      row["wof_black"] = std::to_string(record.result.value().score.black);
      row["wof_white"] = std::to_string(record.result.value().score.white);
    }
    if (!record.move_values.empty()) {
      row["recorded_best_score"] = std::to_string(record.move_values.front().discs);
      row["legal_moves"] = testing::names(game.legal_moves());
      std::ranges::replace(row["legal_moves"], ' ', ',');
    }
    return row;
  }

  static void expect_row(const Entry& entry, const Row& row) {
    if (const auto* problem = std::get_if<Problem>(&entry)) {
      EXPECT_EQ(row.at("status"), "not-8x8") << problem->text();
      EXPECT_THAT(problem->text(), HasSubstr("only 8x8"));
      return;
    }
    for (const auto& [column, value] : columns_of(std::get<Record>(entry))) {
      if (!row.contains(column)) continue;
      // A question mark means unknown, and is read as nothing.
      const bool is_unknown = column == "recorded_result" && row.at(column) == "?";
      EXPECT_EQ(value, is_unknown ? "-" : row.at(column)) << column;
    }
  }

  /// Reads each file that the rows name, or else `only_file`, to its end.
  static void expect_rows(const std::string& subfolder, const std::vector<Row>& rows, std::size_t least,
                          const std::string& only_file = {}) {
    EXPECT_GE(rows.size(), least);
    std::map<std::string, File> files;
    for (const Row& row : rows) {
      const std::string name = only_file.empty() ? row.at("file") : only_file;
      File& file = files.try_emplace(name, folder() / subfolder / name).first->second;
      expect_row(file.next().value(), row);
      ASSERT_FALSE(HasFailure()) << name << ", game " << file.game();
    }
    for (auto& [name, file] : files) EXPECT_FALSE(file.next()) << name;
  }

  static void expect_folder(const std::string& name, std::size_t least) {
    expect_rows(name, table(name + "/expected.tsv"), least);
  }
};

TEST_F(RealFiles, Wthor) {
  expect_folder("wthor", 13'000);
}
TEST_F(RealFiles, Pgn) {
  expect_folder("pgn", 3000);
}
TEST_F(RealFiles, Ggf) {
  expect_folder("ggf", 19);
}
TEST_F(RealFiles, Sgf) {
  expect_folder("sgf", 3);
}
TEST_F(RealFiles, Obf) {
  expect_folder("obf", 59);
}
TEST_F(RealFiles, Csv) {
  expect_folder("transcripts", 5000);
}
TEST_F(RealFiles, Xot) {
  expect_rows("openings", table("openings/xot-expected.tsv"), 10'000, "xot-large.txt");
}
TEST_F(RealFiles, TabSeparated) {
  expect_rows(".", table("notable.tsv"), 50, "notable.tsv");
}

}  // namespace
}  // namespace othello::records
