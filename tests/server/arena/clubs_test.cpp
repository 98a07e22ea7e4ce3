#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "protocol/time_zone.hpp"
#include "tests/server/arena/arena_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using ::testing::ElementsAre;

Millis utc(std::chrono::year_month_day day, Millis time) {
  return std::chrono::sys_days(day).time_since_epoch() + time;
}

class Clubs : public OnlineEvent {
 protected:
  void found(ClubAccess access) {
    director = &enrol("Dee");
    club = {answer<ClubNews>(*director, CreateClub{"Discs", access, "europe/paris"}).club};
  }
  ClubPage page() { return answer<ClubNews>(*director, AskClub{club}).page.value(); }
  Guest& recruit(const std::string& name) {
    Guest& member = enrol(name);
    EXPECT_EQ(reason(member, JoinClub{club, page().key}), "ok");
    return member;
  }
  CreateTournament held(CreateTournament request, bool is_club_only = true) const {
    request.club = club.club;
    request.club_only = is_club_only;
    return request;
  }
  ClubRole role_of(Guest& player) { return answer<ClubNews>(player, AskClub{club}).role; }

  /// A finished event on real boards.
  TournamentCode play_event(const std::vector<RosterLine>& players, const std::set<std::string>& winners) {
    CreateTournament request = held(swiss_of(1));
    request.over_the_board = true;
    request.season = 1;
    create(request);
    EXPECT_EQ(reason(*director, AddEntrants{event, players}), "ok");
    direct(DirectorAction::start);
    const News round = news();
    for (const BoardNews& board : round.pairings.boards) {
      const auto first =
          std::ranges::find(round.standings, board.black, [](const Placing& each) { return each.player.id; });
      const int discs = winners.contains(first->player.name) ? 40 : 24;
      EXPECT_EQ(reason(*director, SetResult{event, 1, board.board, {discs, 64 - discs}}), "ok");
    }
    pair();
    return event.tournament;
  }
  std::string season_table() {
    std::ostringstream text;
    for (const SeasonPlacing& placing : answer<SeasonNews>(*director, AskSeason{club, 1}).standings)
      text << placing.rank << '.' << placing.player.name << ':' << placing.points << ' ';
    return text.str();
  }

  AboutClub club;
};

TEST_F(Clubs, LetInOnlyThoseWhoAskedAndKeepTheBarredOut) {
  found(ClubAccess::request);
  Guest& ann = enrol("Ann");
  EXPECT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::member}), "not_in_club");
  for (int tap = 0; tap < 2; ++tap) EXPECT_FALSE(answer<ClubNews>(ann, JoinClub{club}).page);
  EXPECT_EQ(page().applicants->size(), 1);
  EXPECT_EQ(reason(ann, SetClubRole{club, ann.id(), ClubRole::member}), "organisers_only");
  EXPECT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::member}), "ok");
  const ClubPage seen = answer<ClubNews>(ann, AskClub{club}).page.value();
  EXPECT_TRUE(seen.members.at(0).is_online);
  EXPECT_FALSE(seen.key);

  EXPECT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::barred}), "ok");
  EXPECT_EQ(reason(ann, LeaveClub{club}), "ok");
  EXPECT_EQ(reason(ann, JoinClub{club, page().key}), "barred_from_club");
  EXPECT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::member}), "not_in_club");
}

TEST_F(Clubs, ByLinkAreNotFoundWithoutTheirPresentKey) {
  found(ClubAccess::link);
  const LinkKey old = page().key.value();
  Guest& ann = enrol("Ann");
  EXPECT_FALSE(answer<ClubNews>(ann, AskClub{club, old}).page);
  EXPECT_EQ(reason(*director, CreateClub{"discs", ClubAccess::link}), "club_name_taken");
  EXPECT_EQ(reason(ann, CreateClub{"Discs"}), "ok");
  EXPECT_EQ(reason(*director, ChangeClub{club, {}, ClubAccess::open}), "club_name_taken");
  EXPECT_EQ(reason(*director, ChangeClub{club, {}, {}, {}, {}, true}), "ok");
  EXPECT_EQ(reason(ann, JoinClub{club, old}), "no_such_club");
}

TEST_F(Clubs, AlwaysHaveOneOwner) {
  found(ClubAccess::open);
  Guest& ann = recruit("Ann");
  Guest& bob = recruit("Bob");
  EXPECT_EQ(reason(*director, LeaveClub{club}), "owner_must_stay");
  EXPECT_EQ(reason(*director, SetClubRole{club, bob.id(), ClubRole::organiser}), "ok");
  EXPECT_EQ(reason(bob, SetClubRole{club, director->id(), ClubRole::barred}), "owner_must_stay");
  EXPECT_EQ(reason(bob, SetClubRole{club, bob.id(), ClubRole::owner}), "club_owner_only");
  EXPECT_EQ(reason(bob, DeleteClub{club}), "club_owner_only");
  create(held(swiss_of(1)));
  for (const auto& [leaver, heir] : {std::pair{director, &bob}, {&bob, &ann}}) {
    EXPECT_EQ(reason(*leaver, DeleteAccount{password}), "ok");
    wait(3s);
    EXPECT_EQ(role_of(*heir), ClubRole::owner);
  }
  EXPECT_EQ(reason(ann, DeleteClub{club}), "club_has_events");
  EXPECT_EQ(reason(ann, DirectTournament{event, DirectorAction::finish}), "ok");
  EXPECT_EQ(reason(ann, DeleteClub{club}), "ok");
  EXPECT_EQ(reason(ann, AskClub{club}), "no_such_club");
}

TEST_F(Clubs, LetOrganisersEnterMembersAndNobodyElse) {
  found(ClubAccess::open);
  Guest& ann = recruit("Ann");
  Guest& bob = enrol("Bob");
  EXPECT_EQ(reason(ann, held(swiss_of(1))), "organisers_only");
  create(held(swiss_of(1), /*is_club_only=*/false));
  EXPECT_EQ(reason(*director, AddEntrants{event, {{"@Ann"}, {"@Bob"}}}), "ok");
  EXPECT_EQ(news().standings.at(0).player.name, "Ann");
  EXPECT_EQ(news().invited.at(0).name, "Bob");
  create(swiss_of(1));
  EXPECT_EQ(answer<News>(*director, AddEntrants{event, {{"@Ann"}}}).entrant_count, 0)
      << "it is not the club's";

  // One member's quarrel with an organiser must not keep the whole club from being entered.
  EXPECT_EQ(reason(ann, HideChat{director->id()}), "ok");
  for (const CreateTournament& request : {swiss_of(1), arena_of(5min)}) {
    create(held(request));
    EXPECT_EQ(reason(bob, WatchTournament{event}), "ok");
    EXPECT_EQ(reason(bob, Enter{event}), "club_members_only");
    EXPECT_NE(reason(*director, AddEntrants{event, {{"@Bob"}}}), "ok");
    EXPECT_EQ(answer<News>(*director, AddEntrants{event, {{"@Ann"}}}).entrant_count, 1);
  }
}

TEST_F(Clubs, EnterNobodyWhoHasWithdrawnOrWhoseRatingAnOrganiserWouldDecide) {
  found(ClubAccess::request);
  Guest& ann = recruit("Ann");
  create(held(swiss_of(1)));
  ASSERT_EQ(reason(*director, AddEntrants{event, {{"@Ann"}}}), "ok");
  EXPECT_EQ(news().entrant_count, 1);
  ASSERT_EQ(reason(ann, Withdraw{event}), "ok");
  ASSERT_EQ(reason(*director, AddEntrants{event, {{"@Ann"}}}), "ok");
  EXPECT_EQ(news().entrant_count, 0);

  CreateTournament rated = held(swiss_of(1));
  rated.over_the_board = rated.rated = true;
  create(rated);
  ASSERT_EQ(reason(*director, AddEntrants{event, {{"@Ann"}}}), "ok");
  EXPECT_EQ(news().entrant_count, 0);
  EXPECT_EQ(reason(ann, Enter{event}), "ok");
}

TEST_F(Clubs, TakeTheirEventsFromAnOrganiserWhoIsLetGo) {
  found(ClubAccess::open);
  Guest& ann = recruit("Ann");
  ASSERT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::organiser}), "ok");
  const AboutTournament hers{answer<News>(ann, held(swiss_of(1))).tournament};
  ASSERT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::barred}), "ok");
  EXPECT_EQ(reason(ann, DirectTournament{hers, DirectorAction::finish}), "directors_only");
  EXPECT_EQ(reason(*director, DirectTournament{hers, DirectorAction::finish}), "ok");
}

TEST_F(Clubs, KnowAPlayerInASeasonWhetherOrNotTheirNamesakeCame) {
  found(ClubAccess::request);
  ASSERT_EQ(reason(*director, SetSeason{club, {}, "Spring"}), "ok");
  const RosterLine ana{"Ana", 1600, {.wof_id = 1}};
  play_event({ana, {"Ana", 1500, {.wof_id = 2}}}, {"Ana (1)"});
  play_event({ana, {"Bo"}}, {"Ana"});
  const auto table = answer<SeasonNews>(*director, AskSeason{club, 1}).standings;
  ASSERT_EQ(table.size(), 3U);
  EXPECT_EQ(table.front().results.size(), 2U);
}

TEST_F(Clubs, KeepAGuestInTheirArenaFromTakingAnothersName) {
  found(ClubAccess::open);
  create(held(arena_of(5min), /*is_club_only=*/false));
  Guest& ann = connect({.name = "Ann"});
  Guest& bob = connect({.name = "Bob"});
  for (Guest* guest : {&ann, &bob}) EXPECT_EQ(reason(*guest, Enter{event}), "ok");
  EXPECT_EQ(reason(bob, Rename{"ann"}), "name_like_opponent");
  EXPECT_EQ(reason(bob, Rename{"Robert"}), "ok");
}

TEST_F(Clubs, TakeWhoeverLeavesOutOfTheirOwnEvents) {
  found(ClubAccess::request);
  Guest& ann = enrol("Ann");
  for (const CreateTournament& request : {swiss_of(1), arena_of(5min)}) {
    create(held(request));
    news();
    EXPECT_EQ(reason(ann, Enter{event}), "no_such_tournament");
    EXPECT_EQ(reason(ann, JoinClub{club, page().key}), "ok");
    EXPECT_EQ(reason(ann, Enter{event}), "ok");
    EXPECT_EQ(reason(ann, WatchTournament{event}), "ok");
    EXPECT_EQ(reason(*director, SetClubRole{club, ann.id(), ClubRole::none}), "ok");
    ann.news();
    wait(3s);
    EXPECT_THAT(ann.news(), ::testing::EndsWith("error"));
    EXPECT_EQ(answer<News>(*director, ChangeTournament{event, "Secret"}).entrant_count, 0);
    wait(3s);
    EXPECT_EQ(ann.news(), "");
  }
}

TEST_F(Clubs, RepeatAnEventAtItsLocalTimeAcrossSummerTime) {
  using namespace std::chrono;
  found(ClubAccess::request);
  ask(*director, SetSeason{club, {}, "Spring"});
  CreateTournament request = held(arena_of(1min));
  request.starts_at = utc(2026y / March / 19, 18h);
  request.weekly = true;
  request.season = 1;
  create(request);
  for (const Millis start :
       {utc(2026y / March / 19, 18h), utc(2026y / March / 26, 18h), utc(2026y / April / 2, 17h)}) {
    const std::vector<TournamentSummary> coming = page().coming;
    ASSERT_EQ(coming.size(), 1);
    EXPECT_EQ(coming[0].settings.starts_at, start);
    event = {coming[0].tournament};
    this->start();
    wait_until(start);
    director = &reconnect(*director);
    EXPECT_EQ(news().status, Status::playing);
    wait(61s);
  }
  EXPECT_EQ(page().past.size(), 3);
  EXPECT_EQ(answer<SeasonNews>(*director, AskSeason{club, 1}).events.size(), 4);
  EXPECT_EQ(reason(*director, EndSeries{club, page().series.at(0).series}), "ok");
  wait_until(utc(2026y / April / 9, 17h) + 90s);
  wait(61s);
  EXPECT_TRUE(page().coming.empty());
}

TEST_F(Clubs, TellTheTrueDateOfAWeeklyEventThatIsMovedOrCalledOff) {
  using namespace std::chrono;
  found(ClubAccess::request);
  CreateTournament request = held(arena_of(1min));
  const Millis usual = utc(2026y / March / 26, 18h);
  request.starts_at = usual;
  request.weekly = true;
  create(request);
  ChangeTournament move{event};
  move.starts_at = usual + 24h;
  EXPECT_EQ(reason(*director, move), "ok");
  EXPECT_EQ(page().series.at(0).next_at, usual + 24h);
  EXPECT_FALSE(page().series.at(0).called_off_at);
  direct(DirectorAction::finish);
  EXPECT_EQ(page().series.at(0).next_at, utc(2026y / April / 2, 17h));
  EXPECT_EQ(page().series.at(0).called_off_at, usual + 24h);
}

TEST_F(Clubs, StopRepeatingWhatNobodyComesTo) {
  found(ClubAccess::request);
  CreateTournament request = held(swiss_of(1));
  request.starts_at = in(1h);
  request.weekly = true;
  create(request);
  int weeks = 0;
  for (; !page().series.empty() && weeks < 20; ++weeks) {
    jump(std::chrono::weeks(1) + 1h);
    wait(16s);
  }
  EXPECT_EQ(weeks, 11);
}

TEST(TimeZones, PlaceSkippedAndRepeatedTimes) {
  using namespace std::chrono;
  const auto in_utc = [](year_month_day day, Millis time) {
    return utc_time(local_days(day) + time, "Europe/Paris").time_since_epoch();
  };
  EXPECT_EQ(in_utc(2027y / March / 28, 150min), utc(2027y / March / 28, 90min));
  EXPECT_EQ(in_utc(2027y / October / 31, 150min), utc(2027y / October / 31, 30min));
  EXPECT_EQ(clean_time_zone("asia/TOKYO"), "Asia/Tokyo");
  for (const char* name : {"BST", "Paris", "", "GMT+25"})
    EXPECT_THROW(clean_time_zone(name), Refusal) << name;
}

TEST_F(Clubs, AddUpTheBestResultsOfASeasonAndFollowCorrections) {
  found(ClubAccess::open);
  recruit("Ann");
  EXPECT_EQ(reason(*director, SetSeason{club, {}, "Spring", std::vector{10, 6, 3}, 2}), "ok");
  EXPECT_EQ(reason(*director, SetSeason{club, {}, "spring"}), "season_name_taken");
  EXPECT_EQ(reason(*director, SetSeason{club, 1, {}, std::vector{3, 6}}), "bad_points_table");
  play_event({{"@Ann"}, {"Bo"}, {"Cy"}, {"Di"}}, {"Ann", "Bo"});
  EXPECT_EQ(season_table(), "1.Ann:8 1.Bo:8 3.Cy:1.5 3.Di:1.5 ");
  const TournamentCode second = play_event({{"@Ann"}, {"Cy"}}, {"Cy"});
  play_event({{"@Ann"}, {"Cy"}}, {"Ann"});
  EXPECT_EQ(season_table(), "1.Ann:18 2.Cy:16 3.Bo:8 4.Di:1.5 ");

  const ByColor<int> score = news().pairings.boards.at(0).score.value();
  EXPECT_EQ(reason(*director, SetResult{event, 1, 1, {score.white, score.black}}), "ok");
  EXPECT_EQ(season_table(), "1.Cy:20 2.Ann:14 3.Bo:8 4.Di:1.5 ");
  EXPECT_EQ(page().past.at(0).winners.at(0).name, "Cy");
  EXPECT_EQ(reason(*director, SetSeason{club, 1, {}, {}, {}, {}, std::vector{second}}), "ok");
  EXPECT_EQ(season_table(), "1.Ann:14 2.Cy:11.5 3.Bo:8 4.Di:1.5 ");
  create(swiss_of(1));
  EXPECT_EQ(reason(*director, SetSeason{club, 1, {}, {}, {}, std::vector{event.tournament}}),
            "not_the_clubs_event");
}

TEST_F(Clubs, RankEveryoneFromTheFirstEveningButNotByOneLuckyGame) {
  found(ClubAccess::open);
  Guest& steady = recruit("Steady");
  Guest& lucky = recruit("Lucky");
  Guest& partner = recruit("Partner");
  const auto rated_win = [&](Guest& winner, Guest& loser) {
    ask(winner, Create{.wanted = {.clock = TimeControl{1h}, .rated = true}});
    game = {winner.state().game};
    ask(loser, Join{game});
    ask(loser, Resign{game});
  };
  for (int round = 0; round < 10; ++round)
    rated_win(round % 3 == 1 ? partner : steady, round % 3 == 1 ? steady : partner);
  rated_win(lucky, partner);
  const std::vector<Leader> leaders = answer<Leaderboard>(lucky, AskLeaderboard{}).leaders;
  EXPECT_EQ(leaders.at(0).player.name, "Steady");
  EXPECT_TRUE(leaders.at(0).player.member->is_provisional);
  EXPECT_EQ(leaders.at(2).rank, 3);
  const std::vector<ClubMember> table = page().members;
  for (std::size_t place = 0; place < leaders.size(); ++place)
    EXPECT_EQ(table.at(place).player, leaders[place].player);
  EXPECT_FALSE(table.at(3).rank);
}

class SetStart : public OnlineEvent {
 protected:
  void schedule() {
    CreateTournament request = swiss_of(1);
    request.starts_at = start_time = in(3h);
    create(request);
  }

  Millis start_time{};
};

TEST_F(SetStart, ComesWithNobodyWatchingAndLeavesEntriesOpen) {
  schedule();
  const Guest& ann = enter("Ann");
  enter("Bob");
  wait_until(start_time - 2s);
  EXPECT_EQ(games_of(ann), 0);
  wait(2s);
  EXPECT_EQ(games_of(ann), 1);
  EXPECT_TRUE(news().takes_entries);
  EXPECT_EQ(reason(*director, DirectTournament{event, DirectorAction::undo_round, {}, 1}), "ok");
  EXPECT_EQ(reason(*director, DirectTournament{event, DirectorAction::undo_round, {}, 0}), "ok");
  pair();
  EXPECT_EQ(news().status, Status::waiting);
}

TEST_F(SetStart, IsPutOffForWantOfPlayersAndThenCalledOff) {
  schedule();
  enter("Ann");
  wait_until(start_time);
  for (int delay = 0; delay < 6; ++delay) {
    ASSERT_EQ(news().status, Status::waiting);
    EXPECT_GT(news().starts_in, 4min);
    wait_until(news().settings.starts_at.value());
  }
  EXPECT_EQ(news().status, Status::aborted);
}

TEST_F(SetStart, IsHeldByAPauseButMissedByALongOutage) {
  for (const bool is_paused : {true, false}) {
    schedule();
    enter("Ann");
    enter("Bob");
    if (is_paused) direct(DirectorAction::pause);
    wait_until(start_time + 2h);
    if (is_paused) direct(DirectorAction::resume);
    EXPECT_EQ(news().status, is_paused ? Status::playing : Status::aborted);
  }
}

TEST_F(SetStart, CanBeMovedButNotIntoThePast) {
  schedule();
  EXPECT_EQ(reason(*director, ChangeTournament{event, {}, {}, {}, {}, in(-1h)}), "start_out_of_range");
  EXPECT_EQ(answer<News>(*director, ChangeTournament{event, {}, {}, {}, {}, in(5h)}).starts_in, 5h);
  EXPECT_FALSE(answer<News>(*director, ChangeTournament{event, {}, {}, {}, {}, Millis{}}).starts_in);
}

}  // namespace
}  // namespace othello::testing
