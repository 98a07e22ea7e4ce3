#pragma once

#include "server/ports/moderation_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlModeration final : public ports::ModerationTable {
 public:
  explicit SqlModeration(Sql& sql) : sql_(sql) {}

  std::optional<protocol::Report> report(std::int64_t number) const override;
  std::vector<protocol::Report> reports(const Wanted& wanted) const override;
  std::vector<protocol::Report> open_reports_by(protocol::PlayerId reporter) const override;
  int count_open_reports(protocol::PlayerId not_about) const override;
  void add(const protocol::Report& report) override;
  void update(const protocol::Report& report) override;
  std::vector<protocol::AdminLogEntry> log(const protocol::AskAdminLog& wanted, int limit) const override;
  void note(const ports::AdminLogRow& deed) override;
  int delete_reports(game::WallTime before, int limit) override;
  int delete_deeds(game::WallTime before, int limit) override;

 private:
  std::vector<protocol::Report> reports_in(const Sql::Rows& rows) const;

  Sql& sql_;
};

}  // namespace othello::store
