#pragma once

#include <optional>
#include <vector>

#include "server/ports/study_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlStudies final : public ports::StudyTable {
 public:
  explicit SqlStudies(Sql& sql) : sql_(sql) {}

  std::optional<ports::Study> find(protocol::StudyCode code) const override {
    const Sql::Rows rows = sql_.run(
        "SELECT code, owner, name, shared, revision, updated_at, sgf FROM studies WHERE code = $1", code);
    if (rows.empty()) return std::nullopt;
    ports::Study study = study_in(rows.front());
    study.sgf = rows.front().bytes(6);
    return study;
  }

  std::vector<ports::Study> owned_by(ports::PlayerId owner) const override {
    std::vector<ports::Study> studies;
    for (const Row& row : sql_.run("SELECT code, owner, name, shared, revision, updated_at FROM studies "
                                   "WHERE owner = $1 ORDER BY updated_at DESC, code",
                                   owner))
      studies.push_back(study_in(row));
    return studies;
  }

  void save(const ports::Study& study) override {
    sql_.run(
        "INSERT INTO studies (code, owner, name, shared, revision, updated_at, sgf) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7) "
        "ON CONFLICT (code) DO UPDATE SET name = $3, shared = $4, revision = $5, updated_at = $6, sgf = $7",
        study.code, study.owner, study.name, study.is_shared, study.revision, study.updated_at, study.sgf);
  }

  void remove(protocol::StudyCode code) override { sql_.run("DELETE FROM studies WHERE code = $1", code); }

 private:
  static ports::Study study_in(const Row& row) {
    return {protocol::StudyCode(row.number(0)),
            ports::PlayerId(row.number(1)),
            row.bytes(2),
            row.flag(3),
            row.count(4),
            row.time(5)};
  }

  Sql& sql_;
};

}  // namespace othello::store
