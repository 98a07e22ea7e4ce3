#pragma once

#include <optional>

#include "server/ports/review_table.hpp"
#include "server/store/codec/record_format.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlReviews final : public ports::ReviewTable {
 public:
  explicit SqlReviews(Sql& sql) : sql_(sql) {}

  std::optional<ports::StoredReview> find(const Game& game) const override {
    const Sql::Rows rows =
        sql_.run("SELECT judgements, opened_at, engine FROM reviews WHERE game_key = $1", review_key(game));
    if (rows.empty()) return std::nullopt;
    return ports::StoredReview{read_review(rows.front().bytes(0), game.ply()), rows.front().time(1),
                               rows.front().count(2)};
  }

  void save(const Game& game, const ports::StoredReview& review) override {
    sql_.run(
        "INSERT INTO reviews (game_key, judgements, opened_at, engine) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (game_key) DO UPDATE SET opened_at = excluded.opened_at, "
        "judgements = CASE WHEN excluded.engine > reviews.engine THEN excluded.judgements ELSE "
        "reviews.judgements END, "
        "engine = CASE WHEN excluded.engine > reviews.engine THEN excluded.engine ELSE reviews.engine END",
        review_key(game), Blob{write_review(review.judgements)}, review.opened_at, review.engine);
  }

  int delete_unopened(game::WallTime before, int limit) override {
    return sql_.count_rows(
        "DELETE FROM reviews WHERE game_key IN (SELECT game_key FROM reviews WHERE opened_at < $1 LIMIT $2) "
        "RETURNING 1",
        before, limit);
  }

 private:
  Sql& sql_;
};

}  // namespace othello::store
