#pragma once

#include "server/model/accounts/secrets.hpp"
#include "server/ports/login_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlLogins final : public ports::LoginTable {
 public:
  using PlayerId = protocol::PlayerId;

  explicit SqlLogins(Sql& sql) : sql_(sql) {}

  protocol::Login find(PlayerId member, const std::string& digest) const override {
    const Sql::Rows rows = sql_.run(
        "SELECT device, first_seen, last_seen FROM logins WHERE player = $1 AND digest = $2", member, digest);
    if (rows.empty()) return {accounts::login_id(digest)};
    const Row& row = rows.front();
    return {accounts::login_id(digest), row.bytes(0), row.maybe<game::Millis>(1), row.maybe<game::Millis>(2)};
  }

  void note_use(PlayerId member, const std::string& digest, const std::string& device,
                game::WallTime now) override {
    sql_.run(
        "INSERT INTO logins (player, digest, device, first_seen, last_seen) VALUES ($1, $2, $3, $4, $4) "
        "ON CONFLICT (player, digest) DO UPDATE "
        "SET last_seen = $4, device = coalesce(nullif(logins.device, ''), $3)",
        member, digest, device, now);
  }

  /// Forgets what the account no longer has.
  void trim(const accounts::Account& account) {
    for (const Row& row : sql_.run("SELECT digest FROM logins WHERE player = $1", account.id)) {
      if (!account.accepts(row.bytes(0)))
        sql_.run("DELETE FROM logins WHERE player = $1 AND digest = $2", account.id, row.bytes(0));
    }
    if (account.is_deleted) replace_recovery_codes(account.id, {});
  }

  int count_recovery_codes(PlayerId member) const override {
    return sql_.count_rows("SELECT 1 FROM recovery_codes WHERE player = $1", member);
  }

  bool has_recovery_code(PlayerId member, const std::string& code) const override {
    return sql_.count_rows("SELECT 1 FROM recovery_codes WHERE player = $1 AND digest = $2", member,
                           accounts::code_digest(code)) > 0;
  }

  void replace_recovery_codes(PlayerId member, const std::vector<std::string>& codes) override {
    sql_.run("DELETE FROM recovery_codes WHERE player = $1", member);
    for (const std::string& code : codes)
      sql_.run("INSERT INTO recovery_codes (player, digest) VALUES ($1, $2)", member,
               accounts::code_digest(code));
  }

  void remove_recovery_code(PlayerId member, const std::string& code) override {
    sql_.run("DELETE FROM recovery_codes WHERE player = $1 AND digest = $2", member,
             accounts::code_digest(code));
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
