#pragma once

#include <cstdint>
#include <vector>

#include "server/ports/chat_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlChat final : public ports::ChatTable {
 public:
  explicit SqlChat(Sql& sql) : sql_(sql) {}

  std::vector<game::StoredLine> lines_of(game::GameCode game) const override {
    std::vector<game::StoredLine> lines;
    for (const Row& row :
         sql_.run("SELECT number, channel, player, line FROM chat WHERE game = $1 ORDER BY number", game)) {
      const auto channel = from_word<protocol::Channel>(row.bytes(1)).value_or(protocol::Channel::players);
      lines.push_back({row.number(0), {channel, {game::PlayerId(row.number(2))}, row.bytes(3)}});
    }
    return lines;
  }

  void add(game::GameCode game, const game::StoredLine& stored) override {
    sql_.run("INSERT INTO chat (game, number, channel, player, line) VALUES ($1, $2, $3, $4, $5)", game,
             stored.number, word(stored.line.channel), stored.line.from.id, stored.line.text);
  }

  void remove(game::GameCode game, std::int64_t number) override {
    sql_.run("DELETE FROM chat WHERE game = $1 AND number = $2", game, number);
  }

  void start_ageing(game::GameCode game, game::WallTime now) override {
    sql_.run("UPDATE chat SET kept_from = $2 WHERE game = $1 AND kept_from IS NULL", game, now);
  }

  int delete_aged(game::WallTime before, int limit) override {
    return sql_.count_rows(
        "DELETE FROM chat WHERE (game, number) IN (SELECT game, number FROM chat WHERE kept_from < $1 LIMIT "
        "$2) RETURNING 1",
        before, limit);
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
