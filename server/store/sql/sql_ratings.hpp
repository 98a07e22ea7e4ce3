#pragma once

#include <algorithm>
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
    std::vector<protocol::RatingPoint> points;
    for (const Row& row : sql_.run("SELECT rated_at, new_rating FROM rating_history WHERE player = $1 AND "
                                   "pool = $2 ORDER BY number DESC LIMIT $3",
                                   player, static_cast<int>(pool), limit))
      points.push_back({row.time(0).time_since_epoch(), row.count(1)});
    std::ranges::reverse(points);
    return points;
  }

  void add(game::PlayerId player, accounts::Pool pool, const accounts::Strength& strength,
           game::GameCode game, protocol::RatingChange change) override {
    sql_.run(
        "INSERT INTO rating_history (player, pool, number, game, rated_at, old_rating, new_rating) "
        "VALUES ($1, $2, $3, $4, $5, $6, $7)",
        player, static_cast<int>(pool), strength.tally.games(), game, strength.rated_at, change.before,
        change.after);
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
