#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "server/model/tournament/arena/view.hpp"
#include "tests/server/arena/arena_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using ::testing::ElementsAre;

class BotLeague : public OnlineEvent {
 protected:
  void SetUp() override {
    director = &enrol("Dee");
    event = {league_code};
  }
  Guest& bot_of(Guest& owner, const std::string& name, bool joins = true) {
    Guest& bot = connect({.token = answer<BotToken>(owner, CreateBot{name}).token});
    EXPECT_EQ(reason(bot, Enter{event}), "ok");
    if (joins) ask(bot, WatchTournament{event});
    return bot;
  }
  void win_pairing(Guest& winner, Guest& loser) {
    wait(3s);
    beat(winner, loser);
    beat(winner, loser);
  }
  std::vector<BotLoss> losses_of(const Guest& bot) {
    return answer<BotLosses>(*director, AskLosses{bot.id()}).losses;
  }
};

TEST_F(BotLeague, IsThereForBotsThatFollowIt) {
  EXPECT_EQ(news().entrant_count, 0);
  EXPECT_EQ(reason(*director, Enter{event}), "league_for_bots");
  Guest& one = bot_of(*director, "One");
  Guest& other = bot_of(*director, "Other", /*joins=*/false);
  wait(3s);
  EXPECT_EQ(games_of(one), 0);
  ask(other, WatchTournament{event});
  win_pairing(one, other);
  start();
  director = &reconnect(*director);
  const Placing leader = answer<StandingsNews>(*director, AskStandings{event}).standings.at(0);
  EXPECT_EQ(leader.player.name, "One");
  EXPECT_GT(leader.arena->performance, 1500);
  EXPECT_EQ(leader.arena->versus->at(0).tally, (Tally{1, 0, 0}));
  EXPECT_EQ(reason(*director, DirectTournament{event, DirectorAction::pause}), "directors_only");
  EXPECT_EQ(reason(appoint("Root"), DirectTournament{event, DirectorAction::finish}), "league_is_standing");
}

TEST_F(BotLeague, StopsCountingOneOwnersPairingsOnceAnotherHasPlayed) {
  Guest& fed = bot_of(*director, "Fed");
  Guest& feeder = bot_of(*director, "Feeder");
  win_pairing(fed, feeder);
  ask(fed, Withdraw{event});
  Guest& stranger = bot_of(enrol("Ann"), "Stranger");
  win_pairing(feeder, stranger);
  EXPECT_EQ(place_of(fed).rank, 0);
  EXPECT_FALSE(place_of(fed).arena->error);
  EXPECT_EQ(place_of(feeder).rank, 1);
  const ArenaScore score = *place_of(feeder).arena;
  EXPECT_EQ(score.tally.games(), 2);
  EXPECT_EQ(score.rated->games(), 1);
  for (const Versus& versus : *score.versus) EXPECT_EQ(versus.unrated.has_value(), versus.player == fed.id());
}

TEST_F(BotLeague, ForgetsADeletedBot) {
  Guest& one = bot_of(*director, "One");
  Guest& other = bot_of(*director, "Other");
  win_pairing(one, other);
  wait(3s);
  ask(*director, DeleteBot{other.id()});
  wait(3s);
  EXPECT_EQ(news().entrant_count, 1);
  EXPECT_EQ(news().arena->playing, 0);
  EXPECT_FALSE(place_of(one).arena->versus);
}

TEST_F(BotLeague, TellsAnOwnerWhyEachGameWasLost) {
  Guest& mine = bot_of(*director, "Mine");
  Guest& ann = enrol("Ann");
  Guest& other = bot_of(ann, "Other");
  const auto until_my_turn = [&] {
    wait(4s);
    play_moves(mine, other, 2);
    while (!record_of(mine).waits_for(mine.id())) play_moves(mine, other, 1);
  };
  until_my_turn();
  ask(mine, Resign{game, Fault::crash, "exit status 139"});
  until_my_turn();
  EXPECT_EQ(move(mine, "d4"), "illegal_move");
  wait(62s);
  until_my_turn();
  wait(62s);
  until_my_turn();
  disconnect(mine);
  wait(62s);

  std::vector<std::string> causes;
  for (const BotLoss& loss : losses_of(mine))
    causes.push_back(std::string(word(loss.cause)) + ": " + loss.detail.value_or(""));
  EXPECT_THAT(causes,
              ElementsAre("crash: ", "time: ", "illegal_move: d4 is taken", "crash: exit status 139"));
  EXPECT_EQ(reason(ann, AskLosses{mine.id()}), "no_such_bot");
  EXPECT_EQ(reason(other, AskLosses{mine.id()}), "no_such_bot");
}

TEST(LeagueRatings, HoldTheTrueStrengthWithinTheirErrorBars) {
  namespace arena = tournament::arena;
  constexpr int bots = 9;
  const tournament::Tournament league = tournament::new_league(Color::white, {});
  const auto strength_of = [](int seat) { return 1100 + (100 * seat); };
  SeededRandom dice(7);
  int covered = 0;
  for (int trial = 0; trial < 40; ++trial) {
    arena::Changes rows;
    for (int one = 0; one < bots; ++one) {
      rows.competitors[one].id = rows.competitors[one].person = PlayerId(100 + one);
      for (int other = 0; other < one; ++other) {
        arena::Meeting& own = rows.competitors[one].meetings.emplace_back(arena::Meeting{other});
        arena::Meeting& theirs = rows.competitors[other].meetings.emplace_back(arena::Meeting{one});
        const double chance = 1 / (1 + std::pow(10, (strength_of(other) - strength_of(one)) / 400.0));
        for (int bout = 0; bout < 10; ++bout) {
          const bool wins = static_cast<double>(dice.next() % 10'000) < 10'000 * chance;
          own.results += wins ? 'W' : 'L';
          theirs.results += wins ? 'L' : 'W';
        }
      }
    }
    arena::Field field;
    field.apply(rows);
    for (const arena::Standing& line : arena::Ranking(league, field).standings) {
      EXPECT_LT(line.error, 200);
      covered += std::abs(line.performance - strength_of(line.seat)) <= line.error.value_or(0) ? 1 : 0;
    }
  }
  EXPECT_GE(covered, 40 * bots * 92 / 100);
}

}  // namespace
}  // namespace othello::testing
