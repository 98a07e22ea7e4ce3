#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "server/model/tournament/arena/decide.hpp"
#include "tests/server/arena/arena_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using ::testing::ElementsAre;

class Arena : public OnlineEvent {
 protected:
  void begin(int players, const CreateTournament& request = arena_of(60min)) {
    create(request);
    for (int number = 0; number < players; ++number) field.push_back(&enter("P" + std::to_string(number)));
    direct(DirectorAction::start);
  }
  Guest& opponent_of(const Guest& player) {
    return **std::ranges::find_if(field, [&](const Guest* other) {
      return other != &player && record_of(player).seat_of(other->id());
    });
  }

  std::vector<Guest*> field;
};

TEST_F(Arena, DoublesPointsOnAStreakUntilItEnds) {
  begin(2);
  Guest& ann = *field[0];
  Guest& bob = *field[1];
  beat(ann, bob);
  beat(ann, bob);
  EXPECT_TRUE(place_of(ann).arena->streak);
  beat(ann, bob);
  draw(ann, bob, 20);
  beat(ann, bob);
  EXPECT_THAT(place_of(ann).arena->sheet, ElementsAre(2, 2, 4, 2, 2));
  EXPECT_THAT(place_of(bob).arena->sheet, ElementsAre(0, 0, 0, 1, 0));
  EXPECT_EQ(news().standings.at(0).points, 12);
  EXPECT_EQ(place_of(ann).arena->results, "WWWDW");
}

TEST_F(Arena, GivesNothingForEarlyOrRepeatedAgreedDraws) {
  begin(2);
  draw(*field[0], *field[1], 19);
  beat(*field[0], *field[1]);
  draw(*field[0], *field[1], 20);
  draw(*field[0], *field[1], 50);
  EXPECT_THAT(place_of(*field[0]).arena->sheet, ElementsAre(0, 2, 1, 1));
  EXPECT_THAT(place_of(*field[1]).arena->sheet, ElementsAre(0, 0, 0, 1));
}

TEST_F(Arena, WaitsForAnotherOpponentThanTheLast) {
  begin(4);
  Guest& first = *field[0];
  Guest& second = opponent_of(first);
  Guest& third =
      **std::ranges::find_if(field, [&](const Guest* each) { return game_of(*each) != game_of(first); });
  Guest& fourth = opponent_of(third);
  beat(first, second);
  wait(5s);
  EXPECT_EQ(games_of(first), 1);
  EXPECT_EQ(place_of(first).arena->state, ArenaState::waiting);
  beat(third, fourth);
  EXPECT_EQ(game_of(first), game_of(third)) << "the winners are next to each other";
  EXPECT_EQ(game_of(second), game_of(fourth));
}

TEST_F(Arena, LetsEachOfThreePlayInTurnWithBothColours) {
  begin(3);
  for (int round = 0; round < 12; ++round) {
    Guest& player = **std::ranges::find_if(
        field, [&](Guest* each) { return place_of(*each).arena->state == ArenaState::playing; });
    beat(player, opponent_of(player));
  }
  for (Guest* player : field) {
    EXPECT_EQ(place_of(*player).arena->tally.games(), 8);
    const auto as_black = std::ranges::count(player->all<GameStarted>(), Color::black, &GameStarted::color);
    EXPECT_LE(std::abs((2 * as_black) - games_of(*player)), 2);
  }
}

TEST_F(Arena, PairsOnlyThoseWhoAreThereAndNotPaused) {
  begin(1);
  Guest& gone = connect({.name = "Gone"});
  Guest& resting = connect({.name = "Resting"});
  ask(gone, Enter{event});
  disconnect(gone);
  ask(resting, Enter{event});
  ask(resting, Withdraw{event});
  wait(3s);
  EXPECT_EQ(games_of(*field[0]), 0);
  EXPECT_EQ(place_of(gone).arena->state, ArenaState::away);
  EXPECT_EQ(news().entrant_count, 2);

  Guest& back = reconnect(gone);
  pair();
  EXPECT_EQ(game_of(back), game_of(*field[0]));
  EXPECT_EQ(reason(back, Withdraw{event}), "ok");
  beat(back, *field[0]);
  wait(3s);
  EXPECT_EQ(games_of(back), 1);
  EXPECT_EQ(place_of(back).points, 2);
}

TEST_F(Arena, PausesWhoeverMissesAFirstMove) {
  begin(2);
  Guest& present = *field[0];
  ask(present, Join{{game_of(present)}});
  const game::GameRecord record = record_of(present);
  ask(present, Move{{record.code}, *record.game.legal_moves().begin()});
  wait(32s);
  EXPECT_EQ(place_of(present).points, 2);
  EXPECT_EQ(place_of(*field[1]).arena->state, ArenaState::paused);
  EXPECT_EQ(games_of(present), 1);
  EXPECT_EQ(reason(*field[1], Enter{event}), "ok");
  pair();
  EXPECT_EQ(games_of(present), 2);
}

TEST_F(Arena, EndsOnTimeAndLetsGamesBePlayedOutForNothing) {
  begin(2, arena_of(1min));
  beat(*field[0], *field[1]);
  play_moves(*field[0], *field[1], 2);
  wait(60s);
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(record_of(*field[0]).status, Status::playing);
  beat(*field[1], *field[0]);
  EXPECT_EQ(place_of(*field[1]).points, 0);
  EXPECT_EQ(news().arena->playing, 0);
  EXPECT_EQ(games_of(*field[0]), 2);
  EXPECT_EQ(reason(connect(), Enter{event}), "tournament_over");
}

TEST(ArenaResults, CountByWhenTheGameEndedAndNotByWhenThatWasHeard) {
  namespace arena = tournament::arena;
  const GameCode code(1);
  const game::WallTime start(1h);
  arena::Changes rows;
  rows.competitors = {{0, {PlayerId(11)}}, {1, {PlayerId(12)}}};
  rows.bouts[1] = {.number = 1, .players = {0, 1}, .legs = {{code}}};
  arena::Field field;
  field.apply(rows);
  const auto points = [&](Millis finished, Millis ended) {
    tournament::Tournament event{.settings = {.system = System::arena, .duration = 60s}, .started_at = start};
    arena::Edit edit(field);
    const tournament::Profiles profiles;
    const tournament::HostClub club;
    const tournament::Context context{.profiles = profiles,
                                      .note = [](const Ruling& /*ruling*/) {},
                                      .now = start + finished,
                                      .field = edit,
                                      .club = club};
    finish(event, context);
    game::GameRecord record;
    record.code = code;
    record.result = Result{Color::black, Reason::resignation, {64, 0}};
    record.updated_at = start + ended;
    arena::take_end(event, record, context);
    return edit[0].points;
  };
  EXPECT_EQ(points(62s, 59s), 2);
  EXPECT_EQ(points(62s, 61s), 0);
  EXPECT_EQ(points(30s, 29s), 2);
  EXPECT_EQ(points(30s, 31s), 0);
}

TEST_F(Arena, CountsAResultThatACrashKeptFromIt) {
  begin(2, arena_of(1min));
  beat(*field[0], *field[1]);
  play_moves(*field[0], *field[1], 2);
  ask(*field[1], Resign{game});
  jump(2min);
  start();
  director = &reconnect(*director);
  pair();
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(news().standings.at(0).points, 4);
}

TEST_F(Arena, GoesOnAfterARestartWithItsStreaks) {
  begin(2);
  beat(*field[0], *field[1]);
  beat(*field[0], *field[1]);
  start();
  for (Guest** each : {&director, field.data(), &field[1]}) *each = &reconnect(**each);
  pair();
  beat(*field[0], *field[1]);
  EXPECT_EQ(place_of(*field[0]).points, 8);
}

TEST_F(Arena, SendsOnlyItsLeadersAndOnesOwnPlace) {
  begin(60);
  Guest& last = *field.back();
  const News shown = answer<News>(last, WatchTournament{event});
  EXPECT_EQ(shown.entrant_count, 60);
  EXPECT_EQ(shown.standings.size(), 20);
  EXPECT_EQ(shown.pairings.boards.size(), 8);
  EXPECT_EQ(last.last<ArenaPlace>().game, game_of(last));
  std::set<PlayerId> listed;
  for (const int offset : {0, 25, 50, 75}) {
    for (const Placing& placing : answer<StandingsNews>(last, AskStandings{event, offset}).standings)
      listed.insert(placing.player.id);
  }
  EXPECT_EQ(listed.size(), 60);
}

TEST_F(Arena, KeepsADisqualifiedPlayerOutUntilReadmitted) {
  begin(2);
  beat(*field[0], *field[1]);
  EXPECT_EQ(reason(*field[1], Withdraw{event, field[0]->id()}), "directors_only");
  EXPECT_EQ(reason(*director, Withdraw{event, field[0]->id()}), "ok");
  EXPECT_EQ(news().standings.size(), 1);
  EXPECT_EQ(reason(*field[0], Withdraw{event}), "ok");
  EXPECT_EQ(reason(*field[0], Enter{event}), "disqualified");
  EXPECT_EQ(reason(*director, AddEntrants{event, {{"P0"}}, true}), "ok");
  EXPECT_EQ(news().standings.at(0).points, 2);
}

TEST_F(Arena, RefusesWhatBelongsToRounds) {
  begin(2);
  enrol("Ann");
  EXPECT_EQ(reason(*director, SetResult{event, 1, 1, {64, 0}}), "not_in_arena");
  EXPECT_EQ(reason(*director, DirectTournament{event, DirectorAction::undo_round, {}, 0}), "not_in_arena");
  EXPECT_EQ(reason(*director, CheckRatingFile{event}), "not_in_arena");
  EXPECT_EQ(reason(*director, AddEntrants{event, {{"@Ann"}}}), "entrant_must_enter");
  EXPECT_EQ(reason(connect({.name = "p0"}), Enter{event}), "name_has_entered");
  EXPECT_EQ(reason(*director, arena_of(0min)), "duration_out_of_range");
  CreateTournament request = arena_of(5min);
  request.options.finals = 2;
  EXPECT_EQ(reason(*director, request), "not_for_arenas");
}

TEST_F(Arena, KeepsAMemberFromTheirOwnBotWhileOthersPlay) {
  begin(2);
  Guest& bot = connect({.token = answer<BotToken>(*director, CreateBot{"Deebot"}).token});
  ask(bot, Enter{event});
  ask(*director, Enter{event});
  wait(3s);
  EXPECT_EQ(games_of(bot), 0);
  beat(*field[0], *field[1]);
  EXPECT_NE(game_of(bot), game_of(*director));
}

TEST_F(Arena, GivesAnAdoptedGuestsPlaceToTheMemberAndLetsALeaverGo) {
  begin(2);
  beat(*field[0], *field[1]);
  Guest& member = enrol("Ann");
  send(member, AdoptGuest{field[0]->last<Welcome>().token});
  wait(3s);
  EXPECT_EQ(place_of(member).points, 2);
  EXPECT_EQ(reason(member, DeleteAccount{password}), "ok");
  wait(3s);
  EXPECT_TRUE(place_of(member).has_withdrawn);
  store.games().read([](const ports::Tables& tables) { EXPECT_TRUE(tables.accounts->leavers(9).empty()); });
}

class PairedGames : public OnlineEvent {
 protected:
  void begin(CreateTournament request) {
    request.games_per_pairing = 2;
    create(request);
    ann = &enter("Ann");
    bob = &enter("Bob");
    direct(DirectorAction::start);
  }
  void rule(int board, int anns_discs) {
    const bool is_black = news().pairings.boards.at(board - 1).black == ann->id();
    const int discs = is_black ? anns_discs : 64 - anns_discs;
    EXPECT_EQ(reason(*director, SetResult{event, 1, board, {discs, 64 - discs}}), "ok");
    pair();
  }

  Guest* ann = nullptr;
  Guest* bob = nullptr;
};

TEST_F(PairedGames, PlayOneOpeningWithBothColoursOneAfterTheOther) {
  for (const CreateTournament& request : {swiss_of(1), arena_of(60min)}) {
    begin(request);
    const game::GameRecord first = record_of(*ann);
    EXPECT_EQ(games_of(*ann), 1);
    beat(*ann, *bob);
    const game::GameRecord second = record_of(*ann);
    EXPECT_EQ(first.opening_plies, 8);
    EXPECT_EQ(second.game, first.game);
    EXPECT_EQ(second.players.black, first.players.white);
    EXPECT_EQ(news().standings.at(0).points, 0);
    beat(*bob, *ann);
    for (const Placing& placing : news().standings) EXPECT_EQ(placing.points, request.duration ? 1 : 0.5);
  }
}

TEST_F(PairedGames, AreDecidedByTheDiscsOfBoth) {
  begin(swiss_of(1));
  rule(1, 37);
  EXPECT_EQ(news().pairings.boards.at(1).return_of, 1);
  rule(2, 30);
  const News after = news();
  EXPECT_EQ(after.status, Status::finished);
  EXPECT_EQ(after.standings.at(0).player.name, "Ann");
  EXPECT_EQ(after.standings.at(0).points, 1);
  EXPECT_EQ(after.standings.at(0).discs, 67);
  EXPECT_EQ(after.standings.at(1).points, 0);
  rule(1, 33);
  EXPECT_EQ(news().standings.at(0).player.name, "Bob");
}

TEST_F(PairedGames, CannotBeWonByLeavingAfterTheFirst) {
  begin(swiss_of(1));
  EXPECT_EQ(reason(*ann, Withdraw{event}), "ok");
  rule(1, 50);
  EXPECT_EQ(news().standings.at(0).player.name, "Bob");
  EXPECT_EQ(news().standings.at(0).discs, 78);
}

TEST_F(PairedGames, DoNotCountIfTheFinishCutsThemShort) {
  begin(swiss_of(1));
  rule(1, 50);
  direct(DirectorAction::finish);
  EXPECT_EQ(news().standings.at(0).points, 0);
}

TEST_F(PairedGames, HaveNoFinalsOrRealBoards) {
  begin(swiss_of(2));
  EXPECT_EQ(reason(*director, AddEntrants{event, {{"Cy"}}}), "paired_games_unfit");
  EXPECT_EQ(reason(*director, ChangeTournament{event, {}, {}, {}, {.finals = 2}}), "paired_games_unfit");
}

}  // namespace
}  // namespace othello::testing
