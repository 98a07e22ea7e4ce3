#pragma once

#include <optional>
#include <vector>

#include "server/ports/arena_table.hpp"
#include "server/store/codec/arena_format.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlArenas final : public ports::ArenaTable {
 public:
  explicit SqlArenas(Sql& sql) : sql_(sql) {}

  tournament::arena::Field field_of(ports::TournamentCode code) const override {
    tournament::arena::Changes all;
    // One statement, so that all rows are of the same commit.
    for (const Row& row : sql_.run("SELECT record, seat FROM arena_players WHERE tournament = $1 UNION ALL "
                                   "SELECT record, NULL FROM arena_bouts " +
                                       sql_.index_hint("live_bouts") + " WHERE tournament = $1 AND ended = 0",
                                   code)) {
      if (row.has(1)) {
        all.competitors[row.count(1)] = read_competitor(row.bytes(0));
      } else {
        const Bout bout = read_bout(row.bytes(0));
        all.bouts[bout.number] = bout;
      }
    }
    tournament::arena::Field field;
    field.apply(all);
    return field;
  }

  std::optional<Competitor> competitor(ports::TournamentCode code, ports::PlayerId player) const override {
    const Sql::Rows rows =
        sql_.run("SELECT record FROM arena_players WHERE player = $1 AND tournament = $2", player, code);
    return rows.empty() ? std::nullopt : std::optional(read_competitor(rows.front().bytes(0)));
  }

  ports::PlayerId player_at(ports::TournamentCode code, Seat seat) const override {
    return codes_in<ports::PlayerId>(
               sql_.run("SELECT player FROM arena_players WHERE tournament = $1 AND seat = $2", code, seat))
        .at(0);
  }

  std::vector<Bout> bouts_of(ports::TournamentCode code, Seat seat, int limit) const override {
    return bouts_in(
        sql_.run("SELECT record, number FROM arena_bouts WHERE tournament = $1 AND black = $2 UNION ALL "
                 "SELECT record, number FROM arena_bouts WHERE tournament = $1 AND white = $2 "
                 "ORDER BY number DESC LIMIT $3",
                 code, seat, limit));
  }

  std::vector<Bout> bouts_after(ports::TournamentCode code, std::int64_t number, int limit) const override {
    return bouts_in(sql_.run(
        "SELECT record FROM arena_bouts WHERE tournament = $1 AND number > $2 ORDER BY number LIMIT $3", code,
        number, limit));
  }

  void save(ports::TournamentCode code, const tournament::arena::Changes& changes) override {
    for (const auto& [seat, competitor] : changes.competitors)
      sql_.run(
          "INSERT INTO arena_players (tournament, seat, player, listed, record) VALUES ($1, $2, $3, $4, $5) "
          "ON CONFLICT (tournament, seat) DO UPDATE SET player = $3, listed = $4, record = $5",
          code, seat, competitor.id, competitor.is_listed(), Blob{write_competitor(competitor)});
    for (const auto& [number, bout] : changes.bouts)
      sql_.run(
          "INSERT INTO arena_bouts (tournament, number, black, white, ended, record) VALUES ($1, $2, $3, $4, "
          "$5, $6) "
          "ON CONFLICT (tournament, number) DO UPDATE SET ended = $5, record = $6",
          code, number, bout.players.black, bout.players.white, bout.is_over, Blob{write_bout(bout)});
  }

 private:
  static std::vector<Bout> bouts_in(const Sql::Rows& rows) {
    std::vector<Bout> bouts;
    for (const Row& row : rows) bouts.push_back(read_bout(row.bytes(0)));
    return bouts;
  }

  Sql& sql_;
};

}  // namespace othello::store
