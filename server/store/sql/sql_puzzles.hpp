#pragma once

#include <optional>
#include <vector>

#include "server/ports/puzzle_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlPuzzles final : public ports::PuzzleTable {
 public:
  explicit SqlPuzzles(Sql& sql) : sql_(sql) {}

  std::optional<ports::Puzzle> find(int number) const override;
  std::optional<ports::Puzzle> of_day(int day) const override;
  std::vector<int> near(const Wanted& wanted, double reach, int limit) const override;
  void add(const ports::Puzzle& puzzle) override;
  void update(const ports::Puzzle& puzzle) override;
  std::optional<ports::Attempt> attempt(game::PlayerId player,
                                        const protocol::PuzzleId& puzzle) const override;
  std::vector<ports::Attempt> unsolved(game::PlayerId player, int limit) const override;
  void save(game::PlayerId player, const ports::Attempt& attempt) override;

 private:
  Sql& sql_;
};

}  // namespace othello::store
