#include <cstdint>

#include "server/services/games/game_host.hpp"

namespace othello::runtime {

Color color_of(protocol::ColorChoice choice, Random& random) {
  const bool is_black = choice == protocol::ColorChoice::random ? random.next() % 2 == 0
                                                                : choice == protocol::ColorChoice::black;
  return is_black ? Color::black : Color::white;
}

void GameHost::create(const protocol::Create& request, const Caller& caller, Moment now) {
  if (!request.computer || !request.position) {
    create_vetted(request, caller, now);
    return;
  }
  with_.fair_play.vet(caller.player(), Game(*request.position), 0, now,
                      [=, this](const Objection& refusal, Moment then) {
                        if (refusal || with_.shards.held().none()) {
                          caller.refuse(refusal.value_or(out_of_reach()));
                        } else {
                          create_vetted(request, caller, then);
                        }
                      });
}

void GameHost::create_vetted(const protocol::Create& request, const Caller& caller, Moment now) {
  Task task{request, caller};
  const game::Context context = context_of(task, nullptr);
  Slot& slot = slot_for(context.new_code);
  const Color color = color_of(request.color.value_or(protocol::ColorChoice::random), with_.random);
  commit(slot, {.record = game::create(request, color, with_.site.first, context)}, std::move(task), now);
  settle(slot, now);
}

/// The store refuses a code that a game outside memory has.
GameCode GameHost::unused_code(bool is_local) {
  for (;;) {
    const std::uint64_t bits = with_.random.next();
    if (const GameCode code(is_local ? with_.shards.place(bits) : bits); !slots_.contains(code)) return code;
  }
}

const Game* GameHost::any_opening() {
  return &with_.openings[with_.random.next() % with_.openings.size()];
}

game::GameRecord GameHost::draft(const protocol::Terms& terms, const ByColor<PlayerId>& players, Moment now) {
  return game::pair(terms, players,
                    {.arrival = now, .new_code = unused_code(/*is_local=*/false), .opening = any_opening()});
}

game::Context GameHost::context_of(const Task& task, const LiveGame* hosted) {
  const protocol::Player& player = task.caller.player().profile;
  game::Context context{
      .player = player.id, .arrival = task.caller.arrival, .is_member = player.member.has_value()};
  if (hosted != nullptr) {
    context.has_opponent_left = hosted->has_leaver();
    for (const Color color : both_colors) {
      const protocol::Player& other = hosted->profiles()[color];
      context.is_own_opponent |= other.id != player.id && other.person() == player.person();
    }
  }
  if (is_one_of<protocol::Create, protocol::Offer, protocol::Accept>(task.command))
    context.new_code = unused_code(/*is_local=*/true);
  if (is_one_of<protocol::Create, protocol::Join, protocol::Offer, protocol::Accept>(task.command))
    context.opening = any_opening();
  return context;
}

}  // namespace othello::runtime
