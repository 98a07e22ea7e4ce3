#pragma once

#include "server/ports/challenge_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlChallenges final : public ports::ChallengeTable {
 public:
  explicit SqlChallenges(Sql& sql) : sql_(sql) {}

  std::optional<Challenge> find(protocol::ChallengeId id) const override {
    const std::vector<Challenge> found = where("id = $1", id);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }

  std::vector<Challenge> involving(protocol::PlayerId player) const override {
    return where("challenger = $1 OR (opponent = $1 AND status = 'open') ORDER BY expires, id", player);
  }

  std::vector<Challenge> expired(game::SiteTime now, int limit) const override {
    return where("expires <= $1 ORDER BY expires LIMIT $2", now, limit);
  }

  void save(const Challenge& challenge) override {
    const protocol::Terms& terms = challenge.terms;
    sql_.run(
        "INSERT INTO challenges (id, challenger, opponent, color, first_mover, move_time, balanced, rated, "
        "expires, status) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
        "ON CONFLICT (id) DO UPDATE SET expires = $9, status = $10",
        challenge.id, challenge.from, challenge.to, word(challenge.color), word(terms.first),
        terms.clock.value_or(protocol::TimeControl{}).initial.count(), terms.is_balanced, terms.is_rated,
        challenge.expires, word(challenge.status));
  }

  void remove(protocol::ChallengeId id) override { sql_.run("DELETE FROM challenges WHERE id = $1", id); }

 private:
  std::vector<Challenge> where(const std::string& condition, const auto&... values) const {
    using namespace protocol;
    std::vector<Challenge> found;
    for (const Row& row :
         sql_.run("SELECT id, challenger, opponent, color, first_mover, move_time, balanced, rated, "
                  "expires, status FROM challenges WHERE " +
                      condition,
                  values...)) {
      const Terms terms{from_word<Color>(row.bytes(4)).value_or(Color::white),
                        TimeControl{Millis(row.number(5)), Millis{}, true}, row.flag(6), row.flag(7)};
      found.push_back({ChallengeId(row.number(0)), PlayerId(row.number(1)), PlayerId(row.number(2)),
                       from_word<ColorChoice>(row.bytes(3)).value_or(ColorChoice::random), terms,
                       row.site_time(8),
                       from_word<ChallengeStatus>(row.bytes(9)).value_or(ChallengeStatus::expired)});
    }
    return found;
  }

  Sql& sql_;
};

}  // namespace othello::store
