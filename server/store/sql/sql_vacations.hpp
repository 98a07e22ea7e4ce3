#pragma once

#include "server/ports/vacation_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlVacations final : public ports::VacationTable {
 public:
  explicit SqlVacations(Sql& sql) : sql_(sql) {}

  game::Vacations of(protocol::PlayerId member) const override {
    game::Vacations vacations;
    for (const Row& row :
         sql_.run("SELECT begins, ends, year FROM vacations WHERE player = $1 ORDER BY begins", member))
      vacations.push_back({row.site_time(0), row.site_time(1), row.count(2)});
    return vacations;
  }

  void save(protocol::PlayerId member, const game::Vacations& vacations) override {
    sql_.run("DELETE FROM vacations WHERE player = $1", member);
    for (const auto& [begins, ends, year] : vacations)
      sql_.run("INSERT INTO vacations (player, begins, ends, year) VALUES ($1, $2, $3, $4)", member, begins,
               ends, year);
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
