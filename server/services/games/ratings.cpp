#include "server/services/games/ratings.hpp"

namespace othello::services {

void rate(Tables& tables, const game::GameRecord& record) {
  if (!record.result || !record.changes_ratings() || tables.ratings->changes_of(record)) return;
  ByColor<accounts::Account> players;
  for (const Color color : both_colors) {
    players[color] = tables.accounts->account_of({record.players[color].value_or(PlayerId())});
    if (!players[color].member) return;
  }
  const ByColor<accounts::Member> before{players.black.as_member(), players.white.as_member()};
  if (before.black.owner.value_or(players.black.id) == before.white.owner.value_or(players.white.id)) return;

  const ByColor<accounts::Member> after = after_game(before, record.result->winner, record.updated_at);
  for (const Color color : both_colors) {
    players[color].member = after[color];
    tables.ratings->add(players[color].id, after[color], record.code,
                        {before[color].rating.rounded(), after[color].rating.rounded()});
    tables.accounts->save(players[color]);
  }
}

}  // namespace othello::services
