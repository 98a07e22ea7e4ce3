#include "server/services/games/computer.hpp"

#include "engine/search/levels.hpp"

namespace othello::services {
namespace {

constexpr Millis longest_thought{2000};

Millis time_for_move(const game::Room& room, Instant now) {
  const auto& clock = room.record().terms.clock;
  if (!clock) return longest_thought;
  const Position& position = room.record().game.position();
  const Millis left = std::max(room.record().clock.left[position.turn] - room.turn_time(now), Millis{});
  // The queue may spend the budget twice, and storing the move takes time too.
  const Millis share = clock->is_per_move()
                           ? left / 2
                           : search::time_for_move(left, clock->gain(), search::Node::of(position).empties());
  return std::min(share / 2, longest_thought);
}

}  // namespace

protocol::Player computer_player(int level) {
  return {game::computer_at(level), "Computer, level " + std::to_string(level)};
}

SearchScheduler::Ticket think(SearchScheduler& searches, const game::Room& room, std::uint64_t seed,
                              Instant now, std::function<void(Square, Moment)> play) {
  const game::GameRecord& record = room.record();
  const auto square = std::make_shared<Square>();
  auto work = [square, seed, position = record.game.position(), level = record.computer().value_or(1)](
                  search::Searcher& searcher, const SearchScheduler::Budget& budget) {
    *square = search::move_at_level(level, searcher, position, seed,
                                    {.time = budget.time, .should_stop = budget.should_stop});
    return true;
  };
  return searches.submit({.player = record.players[opponent(record.game.turn())].value_or(PlayerId()),
                          .budget = time_for_move(room, now),
                          .work = std::move(work),
                          .done = [square, play = std::move(play)](Moment then) { play(*square, then); }},
                         now);
}

}  // namespace othello::services
