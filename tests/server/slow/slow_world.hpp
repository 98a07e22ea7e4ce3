#pragma once

#include <chrono>
#include <string>

#include "tests/server/world.hpp"

namespace othello::testing {

class SlowWorld : public World {
 protected:
  static protocol::WantedTerms slow(ports::Millis time, bool is_rated = false) {
    return {.first = Color::black, .clock = protocol::TimeControl{time, {}, true}, .rated = is_rated};
  }

  void SetUp() override {
    config.site.push_key = "a key";
    black = &enrol("Boris");
    white = &enrol("Wanda");
  }

  void start_with(const protocol::WantedTerms& terms) {
    ASSERT_EQ(ask(*black, protocol::Create{.wanted = terms, .color = protocol::ColorChoice::black}), "ok");
    game = {black->state().game};
    ASSERT_EQ(ask(*white, protocol::Join{game}), "ok");
  }

  /// Like `wait`, in steps that a slow game does not take for outages.
  void pass(ports::Duration span) {
    for (const ports::Instant end = time.instant + span; time.instant < end;) {
      time.instant = std::min(end, time.instant + std::chrono::seconds(50));
      server().tick();
      settle();
    }
  }

  void both_leave() {
    disconnect(*black);
    disconnect(*white);
  }

  const game::GameRecord& stored() const { return *store.games().find(game.game); }

  /// The game's clock, as a visitor who then goes again sees it.
  protocol::ClockReading reading() {
    Guest& visitor = connect();
    ask(visitor, protocol::Watch{game});
    disconnect(visitor);
    return visitor.clock();
  }

  static std::string reason_of(const Guest& guest) { return guest.last<protocol::Error>().reason; }
};

}  // namespace othello::testing
