#include "server/services/games/ratings.hpp"

namespace othello::services {

void rate(Tables& tables, const game::GameRecord& record) {
  if (!record.result || !record.changes_ratings() || tables.ratings->changes_of(record)) return;
  ByColor<accounts::Account> players;
  for (const Color color : both_colors) {
    players[color] = tables.accounts->account_of({record.players[color].value_or(PlayerId())});
    if (!players[color].member) return;
  }
  if (players.black.as_member().owner.value_or(players.black.id) ==
      players.white.as_member().owner.value_or(players.white.id))
    return;
  const accounts::Pool pool = accounts::pool_of(record.terms);
  const ByColor<accounts::Strength> before{players.black.as_member().in(pool),
                                           players.white.as_member().in(pool)};
  const ByColor<accounts::Strength> after = after_game(before, record.result->winner, record.updated_at);
  for (const Color color : both_colors) {
    players[color].as_member().in(pool) = after[color];
    tables.ratings->add(players[color].id, pool, after[color], record.code,
                        {before[color].rating.rounded(), after[color].rating.rounded()});
    tables.accounts->save_rating(players[color], pool);
  }
}

}  // namespace othello::services
