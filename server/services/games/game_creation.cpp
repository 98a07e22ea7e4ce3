#include <cstdint>
#include <utility>

#include "server/services/games/game_host.hpp"

namespace othello::services {

Color color_of(protocol::ColorChoice choice, Random& random) {
  const bool is_black = choice == protocol::ColorChoice::random ? random.next() % 2 == 0
                                                                : choice == protocol::ColorChoice::black;
  return is_black ? Color::black : Color::white;
}

void GameHost::handle(const protocol::Create& request, const Caller& caller, Moment now) {
  if (!request.computer || !request.position) {
    create(request, caller, now);
    return;
  }
  fair_play.vet(caller, Game(*request.position), 0, now, [=, this](const Objection& refusal, Moment then) {
    if (refusal || core_.shards.held().none()) {
      caller.refuse(refusal.value_or(out_of_reach()));
    } else {
      create(request, caller, then);
    }
  });
}

void GameHost::create(const protocol::Create& request, const Caller& caller, Moment now) {
  Task task{request, caller};
  const game::Context context = context_of(task, nullptr);
  Slot& slot = slot_for(context.new_code);
  const Color color = color_of(request.color.value_or(protocol::ColorChoice::random), core_.random);
  commit(slot, {.record = game::create(request, color, core_.site.first, context)}, std::move(task), now);
  settle(slot, now);
}

/// The store refuses a code that a game outside memory has.
GameCode GameHost::unused_code(bool is_local) {
  for (;;) {
    const std::uint64_t bits = core_.random.next();
    if (const GameCode code(is_local ? core_.shards.place(bits) : bits); !slots_.contains(code)) return code;
  }
}

const Game* GameHost::any_opening() {
  return &openings_[core_.random.next() % openings_.size()];
}

game::GameRecord GameHost::draft(const protocol::Terms& terms, const ByColor<PlayerId>& players,
                                 std::uint64_t opening, Moment now) {
  return game::pair(terms, players,
                    {.arrival = now,
                     .new_code = unused_code(/*is_local=*/false),
                     .opening = opening == 0 ? any_opening() : &openings_[opening % openings_.size()]});
}

game::Context GameHost::context_of(const Task& task, const LiveGame* live) {
  const protocol::Player& player = task.caller.player().profile;
  game::Context context{
      .player = player.id, .arrival = task.caller.arrival, .is_member = player.member.has_value()};
  if (live != nullptr) {
    context.has_opponent_left = live->has_leaver();
    for (const Color color : both_colors) {
      const protocol::Player& other = live->profiles()[color];
      context.is_own_opponent |= other.id != player.id && other.person() == player.person();
    }
  }
  if (is_one_of<protocol::Create, protocol::Offer, protocol::Accept>(task.command))
    context.new_code = unused_code(/*is_local=*/true);
  if (is_one_of<protocol::Create, protocol::Join, protocol::Offer, protocol::Accept>(task.command))
    context.opening = any_opening();
  return context;
}

}  // namespace othello::services
