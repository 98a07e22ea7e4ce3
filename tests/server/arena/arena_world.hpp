#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "tests/server/world.hpp"

namespace othello::testing {

/// Online events, whose games are decided by hand.
class OnlineEvent : public World {
 protected:
  using News = protocol::TournamentNews;

  OnlineEvent() { config.limits.lift_rates(); }

  /// "ok", or the reason of the refusal.
  std::string reason(Guest& guest, const protocol::Request& request) {
    const std::string code = ask(guest, request);
    return code == "ok" ? code : guest.last<protocol::Error>().reason;
  }
  template <class Message>
  Message answer(Guest& guest, const protocol::Request& request) {
    EXPECT_EQ(reason(guest, request), "ok");
    return guest.last<Message>();
  }

  static protocol::CreateTournament arena_of(std::chrono::minutes duration) {
    protocol::CreateTournament request = swiss_of(0);
    request.system = protocol::System::arena;
    request.duration = duration;
    return request;
  }
  static protocol::CreateTournament swiss_of(int rounds) {
    protocol::CreateTournament request{.name = "Evening", .bots = true, .rest = protocol::Millis{}};
    request.clock = protocol::TimeControl{std::chrono::hours(1)};
    if (rounds > 0) request.rounds = rounds;
    return request;
  }
  void create(const protocol::CreateTournament& request) {
    if (director == nullptr) director = &enrol("Dee");
    event = {answer<News>(*director, request).tournament};
  }
  Guest& enter(const std::string& name) {
    Guest& player = connect({.name = name});
    EXPECT_EQ(reason(player, protocol::Enter{event}), "ok");
    return player;
  }
  void direct(protocol::DirectorAction action) {
    EXPECT_EQ(reason(*director, protocol::DirectTournament{event, action}), "ok");
    pair();
  }
  void pair() { wait(std::chrono::milliseconds(600)); }
  protocol::Millis in(protocol::Millis span) const { return time.now().wall.time_since_epoch() + span; }
  /// Hours pass faster so.
  void wait_until(protocol::Millis date) {
    jump(date - in({}) - std::chrono::minutes(2));
    wait(std::chrono::minutes(2) + std::chrono::seconds(1));
  }

  News news() { return answer<News>(*director, protocol::WatchTournament{event}); }
  protocol::Placing place_of(Guest& player) {
    return answer<protocol::Scorecard>(*director, protocol::AskScorecard{event, player.id()}).placing;
  }
  static protocol::GameCode game_of(const Guest& player) { return player.last<protocol::GameStarted>().game; }
  static int games_of(const Guest& player) {
    return static_cast<int>(player.all<protocol::GameStarted>().size());
  }
  game::GameRecord record_of(const Guest& player) { return *store.games().find(game_of(player)); }

  /// Both open their game, and make so many moves between them.
  void play_moves(Guest& one, Guest& other, int plies) {
    game = {game_of(one)};
    ASSERT_EQ(game.game, game_of(other));
    for (Guest* player : {&one, &other}) ASSERT_EQ(ask(*player, protocol::Join{game}), "ok");
    for (; plies > 0 && !record_of(one).has_ended(); --plies) {
      const game::GameRecord record = record_of(one);
      Guest& mover = record.players[record.game.turn()] == one.id() ? one : other;
      ASSERT_EQ(ask(mover, protocol::Move{game, *record.game.legal_moves().begin()}), "ok");
    }
  }
  void beat(Guest& winner, Guest& loser) {
    play_moves(winner, loser, 2);
    ASSERT_EQ(ask(loser, protocol::Resign{game}), "ok");
    pair();
  }
  void draw(Guest& one, Guest& other, int plies) {
    play_moves(one, other, plies);
    ASSERT_EQ(ask(one, protocol::Offer{about(protocol::OfferKind::draw)}), "ok");
    ASSERT_EQ(ask(other, protocol::Accept{about(protocol::OfferKind::draw)}), "ok");
    pair();
  }

  Guest* director = nullptr;
  protocol::AboutTournament event;
};

}  // namespace othello::testing
