#pragma once

#include <algorithm>
#include <string>

#include "server/ports/site_table.hpp"
#include "server/store/codec/bytes.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlSite final : public ports::SiteTable {
 public:
  explicit SqlSite(Sql& sql) : sql_(sql) {}

  accounts::SiteKey key() const override {
    accounts::SiteKey key{};
    const Sql::Rows rows = sql_.run("SELECT value FROM site WHERE name = 'key'");
    if (rows.empty() || rows.front().bytes(0).size() != key.size())
      throw Damaged("the site's key is missing");
    std::ranges::copy(rows.front().bytes(0), key.begin());
    return key;
  }

  game::SiteTime time() const override {
    return sql_.run("SELECT coalesce(max(served), 0) FROM site_time").at(0).site_time(0);
  }

  void advance_time(game::SiteTime now) override {
    sql_.run(
        "INSERT INTO site_time (id, served) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET served = $1 WHERE "
        "site_time.served < $1",
        now);
  }

  std::int64_t bytes() const override {
    return sql_
        .run(sql_.dialect() == Dialect::sqlite
                 ? "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                 : "SELECT pg_database_size(current_database())")
        .at(0)
        .number(0);
  }

  bool is_closed() const override { return !sql_.run("SELECT 1 FROM site WHERE name = 'closed'").empty(); }

  void set_closed(bool closed) override {
    sql_.run("DELETE FROM invitations");
    sql_.run("DELETE FROM site WHERE name = 'closed'");
    if (closed) sql_.run("INSERT INTO site (name, value) VALUES ('closed', '')");
  }

  void add_invitation(const std::string& digest, int uses, game::WallTime expires) override {
    sql_.run("INSERT INTO invitations (digest, uses, expires_at) VALUES ($1, $2, $3)", digest, uses, expires);
  }

  bool use_invitation(const std::string& digest, game::WallTime now) override {
    return sql_.count_rows(
               "UPDATE invitations SET uses = uses - 1 WHERE digest = $1 AND uses > 0 AND expires_at > $2 "
               "RETURNING 1",
               digest, now) > 0;
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
