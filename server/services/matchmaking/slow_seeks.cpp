#include "server/services/matchmaking/slow_seeks.hpp"

namespace othello::services {
namespace {

using OpenGame = std::optional<GameCode>;

/// The oldest that another player has opened on those terms, or else the seeker's own.
OpenGame open_game_for(const Tables& tables, const protocol::Terms& terms, const protocol::Player& seeker) {
  constexpr int most_tried = 50;
  const accounts::Account own = tables.accounts->account_of(seeker);
  OpenGame theirs;
  for (const game::GameRecord& record :
       tables.games->find_all(tables.games->open_slow_on(terms, seeker.is_bot(), most_tried))) {
    const accounts::Account maker = tables.accounts->account_of(
        {record.players.black.value_or(record.players.white.value_or(PlayerId()))});
    if (maker.id == seeker.id) {
      theirs = record.code;
    } else if (!maker.has_left() && !maker.hides(seeker.id) && !own.hides(maker.id) &&
               (!terms.is_rated || maker.profile().person() != seeker.person())) {
      return record.code;
    }
  }
  return theirs;
}

}  // namespace

void SlowSeeks::add(const protocol::Seek& request, const Caller& caller) {
  constexpr int most_waiting = 200;
  if (is_at(most_waiting, waiting_.size()) ||
      is_at(core_.limits.share_of_an_address(most_waiting), waiting_.count_from(caller.client->address)))
    return caller.refuse(why::too_many_requests().after(retry_delay));
  waiting_.push(caller.client.get(), {request, caller});
  take_next();
}

void SlowSeeks::take_next() {
  if (waiting_.empty() || !under_way_.expired()) return;
  Waiting next = waiting_.pop();
  next.caller.receipt = std::make_shared<Receipt>([](std::optional<protocol::ErrorCode> /*refusal*/) {});
  under_way_ = next.caller.receipt;
  core_.store.read<OpenGame>(
      Lane::browse, next.caller.asking(),
      [terms = next.request.terms(core_.site.first), seeker = next.caller.player().profile](
          const Tables& tables) { return open_game_for(tables, terms, seeker); },
      next.caller.then<OpenGame>([this, next](const OpenGame& found, Moment now) {
        if (found) return games_.pass_on(protocol::Join{{*found}}, next.caller, now);
        games_.pass_on(protocol::Create{.wanted = next.request, .is_public = true}, next.caller, now);
      }));
}

}  // namespace othello::services
