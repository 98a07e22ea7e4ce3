#pragma once

#include <optional>

#include "server/ports/fault_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlFaults final : public ports::FaultTable {
 public:
  explicit SqlFaults(Sql& sql) : sql_(sql) {}

  std::optional<game::BotFault> find(ports::PlayerId bot, ports::GameCode game) const override {
    const Sql::Rows rows =
        sql_.run("SELECT kind, detail FROM bot_faults WHERE bot = $1 AND game = $2", bot, game);
    if (rows.empty()) return std::nullopt;
    return game::BotFault{from_word<protocol::Fault>(rows.front().bytes(0)).value_or(protocol::Fault::crash),
                          rows.front().bytes(1)};
  }

  void add(ports::PlayerId bot, ports::GameCode game, const game::BotFault& fault,
           ports::WallTime ended) override {
    sql_.run(
        "INSERT INTO bot_faults (bot, game, ended_at, kind, detail) VALUES ($1, $2, $3, $4, $5) ON CONFLICT "
        "(bot, game) DO NOTHING",
        bot, game, ended, word(fault.kind), fault.detail);
    sql_.run(
        "DELETE FROM bot_faults WHERE bot = $1 AND game NOT IN "
        "(SELECT game FROM bot_faults WHERE bot = $1 ORDER BY ended_at DESC LIMIT $2)",
        bot, most_kept);
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
