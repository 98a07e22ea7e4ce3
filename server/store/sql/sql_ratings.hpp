#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "server/ports/rating_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlRatings final : public ports::RatingTable {
 public:
  explicit SqlRatings(Sql& sql) : sql_(sql) {}

  protocol::RatingChanges changes_of(const game::GameRecord& record) const override {
    protocol::RatingChanges changes;
    for (const Row& row :
         sql_.run("SELECT player, old_rating, new_rating FROM rating_history WHERE game = $1", record.code)) {
      if (!changes) changes.emplace();
      const Color color = record.seat_of(game::PlayerId(row.number(0))).value_or(Color::black);
      (*changes)[color] = {row.count(1), row.count(2)};
    }
    return changes;
  }

  std::vector<protocol::RatingPoint> history_of(game::PlayerId player, accounts::Pool pool,
                                                int limit) const override {
    return points_in(
        sql_.run("SELECT rated_at, new_rating FROM rating_history WHERE player = $1 AND "
                 "pool = $2 ORDER BY number DESC LIMIT $3",
                 player, static_cast<int>(pool), limit));
  }

  void add(game::PlayerId player, accounts::Pool pool, const accounts::Strength& strength,
           game::GameCode game, protocol::RatingChange change) override {
    sql_.run(
        "INSERT INTO rating_history (player, pool, number, game, rated_at, old_rating, new_rating) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7)",
        player, static_cast<int>(pool), strength.tally.games(), game, strength.rated_at, change.before,
        change.after);
  }

  std::map<game::PlayerId, accounts::RatingPeriod> periods_of(
      protocol::TournamentCode tournament) const override {
    std::map<game::PlayerId, accounts::RatingPeriod> periods;
    for (const Row& row :
         sql_.run("SELECT player, rated_at, old_rating, old_deviation, old_volatility, rating, deviation, "
                  "volatility, wins, draws, losses FROM board_ratings WHERE tournament = $1",
                  tournament))
      periods[game::PlayerId(row.number(0))] = {row.time(1),
                                                {row.real(2), row.real(3), row.real(4)},
                                                {row.real(5), row.real(6), row.real(7)},
                                                {row.count(8), row.count(9), row.count(10)}};
    return periods;
  }

  void save_period(protocol::TournamentCode tournament, game::PlayerId player,
                   const accounts::RatingPeriod& period) override {
    const auto& [rated_at, before, after, tally] = period;
    sql_.run("DELETE FROM board_ratings WHERE tournament = $1 AND player = $2", tournament, player);
    if (tally.games() == 0) return;
    sql_.run(
        "INSERT INTO board_ratings (tournament, player, rated_at, old_rating, old_deviation, old_volatility, "
        "rating, deviation, volatility, wins, draws, losses) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        tournament, player, rated_at, before.value, before.deviation, before.volatility, after.value,
        after.deviation, after.volatility, tally.wins, tally.draws, tally.losses);
  }

  std::vector<protocol::RatingPoint> periods_history(game::PlayerId player, int limit) const override {
    return points_in(
        sql_.run("SELECT rated_at, CAST(ROUND(rating) AS BIGINT) FROM board_ratings WHERE player = $1 "
                 "ORDER BY rated_at DESC LIMIT $2",
                 player, limit));
  }

 private:
  /// The rows come newest first.
  static std::vector<protocol::RatingPoint> points_in(const Sql::Rows& rows) {
    std::vector<protocol::RatingPoint> points;
    for (const Row& row : rows) points.push_back({row.time(0).time_since_epoch(), row.count(1)});
    std::ranges::reverse(points);
    return points;
  }

  Sql& sql_;
};

}  // namespace othello::store
