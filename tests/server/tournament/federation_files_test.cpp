#include <algorithm>
#include <fstream>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "engine/text/ascii.hpp"
#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/player_list.hpp"
#include "server/model/tournament/rating_file.hpp"
#include "server/model/tournament/standings.hpp"
#include "tests/support/shared_data.hpp"

namespace othello::testing {
namespace {

using tournament::Tournament;

constexpr const char* joueurs =
    "% Liste\n\npays = FRA\n\n 50000 DE VARN, Jo-Li    %_<-35>\n 50001 BELMOR, Ana  %_<1810>\n 50003 BELMOR, "
    "Ana\n"
    "pays = DEU\n 70000 STRAUSS, Anabel  %_<2000>\n 7 NO NUMBER FOLLOWS Kim\nstray words\n 50001 TWICE, "
    "Listed\n5000x SLIP, A\n8\tTAB, A\t2500\n9 MUELLER-O'NEILL, Jo\n";

constexpr const char* spring_open =
    "%%Tournament: Spring Open\n%%Country: France\n%%Date: 14/03/2026 - 15/03/2026\n%%Sender: Ana Belmor\n\n"
    "%        ID, NAME, Firstname, COUNTRY, score, disc-count, rating\n"
    "%_%   50001, BELMOR, Ana, FRA, 1.5, 87, 1810\n"
    "%_% + 50002, DORVIK, Eli, FRA, 1.5, 72, 0\n"
    "%_%   70000, STRAUSS, Anabel, DEU,  1, 49, 2000\n"
    "\n%Round: 1\n\n 70000 (09)<(55)  50001 B\n"
    "\n%Round: 2\n\n 50001 (32)=(32)  50002 B\n"
    "\n%%Added results\n 50002 (64)>(00)  50001 B\n";

template <class T>
T accepted(const Outcome<T>& outcome) {
  if (!outcome) throw std::runtime_error(outcome.error().message);
  return *outcome;
}

std::string stored_list() {
  return accepted(tournament::read_player_list(joueurs, "")).text;
}

std::string reasons_of(const std::vector<protocol::Error>& remarks) {
  std::string text;
  for (const protocol::Error& remark : remarks) text += (text.empty() ? "" : " ") + remark.reason;
  return text;
}

Tournament event_in(const std::string& file) {
  return accepted(tournament::read_rating_file(file, "")).tournament;
}

tournament::RatingFile file_of(const Tournament& event,
                               const std::optional<std::string>& list = std::nullopt) {
  return write_rating_file(event, {{event.director, {event.director, "Dee"}}}, list);
}

std::string ranking_of(const Tournament& event) {
  std::string ids;
  for (const tournament::Total& total : standings_of(event))
    ids += std::to_string(event.entrants[total.seed].registration.id()) + " ";
  return ids;
}

TEST(PlayerList, IsSearchedByTheBeginningsOfWordsAndSaysWhatItLeftOut) {
  const auto read = accepted(tournament::read_player_list(joueurs, ""));
  EXPECT_EQ(read.outcome.players, 6);
  EXPECT_EQ(reasons_of(read.outcome.notes),
            "list_line_left_out list_line_left_out list_line_left_out list_line_left_out");
  const auto found = [&](const char* typed) {
    std::string ids;
    for (const auto& player : tournament::search_list(read.text, typed))
      ids += std::to_string(player.id) + " ";
    return ids;
  };
  EXPECT_EQ(found("ana"), "70000 50001 50003 ");
  EXPECT_EQ(found("Ana, BÉL"), "50001 50003 ");
  EXPECT_EQ(found("strauß"), "70000 ");
  EXPECT_EQ(found("li varn"), "50000 ");
  EXPECT_EQ(found("７"), "7 70000 ");
  EXPECT_EQ(found("Müller") + found("oneill"), "9 9 ");
  EXPECT_EQ(found("elmor") + found(" - "), "");
  const protocol::RosterLine first = tournament::players_in(read.text).front().as_entrant();
  EXPECT_EQ(first.name, "Jo-Li DE VARN");
  EXPECT_EQ(first.registration, (protocol::Registration{50'000, "FRA", {}, "DE VARN", "Jo-Li"}));
  EXPECT_FALSE(first.rating);
}

TEST(PlayerList, AnotherFileIsRefused) {
  for (const char* file : {"", "Name,Rating\nAnn,1500\n", spring_open})
    EXPECT_EQ(tournament::read_player_list(file, "").error().reason, "not_a_player_list") << file;
  EXPECT_EQ(tournament::read_player_list("1 L\xe9, A\n", "").error().reason, "undecodable");
  EXPECT_EQ(accepted(tournament::read_player_list("1 L\xe9, A\n", "windows-1252")).outcome.players, 1);
}

TEST(RatingFile, ComesBackAsItWasReadHoweverItWasSaved) {
  const std::string file = spring_open;
  for (const std::string& saved :
       {file, file + "\x1a", "\xEF\xBB\xBF" + file, std::regex_replace(file, std::regex("\n"), "\r\n"),
        std::regex_replace(file, std::regex("\n"), " \r"),
        std::regex_replace(file, std::regex(" 70000 .09.<.55.  50001 B"),
                           "50001(55) > (9)\t70000 w % late")}) {
    const auto read = accepted(tournament::read_rating_file(saved, ""));
    EXPECT_EQ(reasons_of(read.notes), "");
    EXPECT_EQ(file_of(read.tournament).text, file);
  }
  const Tournament event = event_in(file);
  EXPECT_EQ(file_of(event).name, "20260314_Spring_Open.ELO");
  EXPECT_EQ(event.options().bye_discs, 40);
  EXPECT_EQ(event.rounds.at(0).byes, std::vector{1});
  EXPECT_EQ(ranking_of(event), "50002 50001 70000 ");
}

TEST(RatingFile, ANewcomerGetsTheFirstFreeIdOfTheirCountry) {
  Tournament event = event_in(spring_open);
  event.entrants[0].registration = {0, "FRA", {}, "Ødegård, jr", "Zoë"};
  event.entrants[1].registration.wof_id = 0;
  event.entrants[2].registration = {0, "ARM", {}, "Sar", "Ani"};
  const tournament::RatingFile file = file_of(event, stored_list());
  EXPECT_EQ(reasons_of(file.missing), "");
  for (const char* line : {"%_% + 50002, ODEGARD JR, Zoe, FRA, 1.5, 87, 0\n", "%_% + 50004, DORVIK,",
                           "\n  9000 (09)<(55)  50002 B\n"})
    EXPECT_NE(file.text.find(line), std::string::npos) << line << file.text;
  EXPECT_EQ(reasons_of(file_of(event).missing), "missing_list");
  event.is_imported = false;
  event.entrants[0].registration = {0, "FRE", {}, "Lee", "Ann"};
  event.entrants[1].registration = {0, "FRA", {}, "Belmor", "Ana"};
  event.entrants[2].registration = {123, "FRA", {}, "Ray", "Bo"};
  EXPECT_EQ(reasons_of(file_of(event, stored_list()).missing),
            "missing_known_country missing_listed_id missing_from_list");
}

TEST(RatingFile, SaysWhatIsMissingAndHasNoLineForAGameThatWasNotPlayed) {
  Tournament event = event_in(spring_open);
  event.status = protocol::Status::playing;
  event.settings.options.host_country.reset();
  event.rounds[1].boards[0].score.reset();
  event.rounds[2].boards[0].is_forfeit = true;
  event.entrants[0].registration.wof_id.reset();
  event.entrants[1].registration = {50'000, "FRA", {}, "Dorvik"};
  event.entrants[2] = {.name = "森川 葵", .registration = {0}};
  const tournament::RatingFile file = file_of(event, stored_list());
  EXPECT_EQ(reasons_of(file.missing),
            "missing_finish missing_results missing_listed_id missing_in_list missing_names missing_country");
  EXPECT_NE(file.text.find("%%Country: France\n"), std::string::npos);
  EXPECT_LT(file.text.find("% Missing: the tournament is not finished"), file.text.find("%_%"));
  EXPECT_TRUE(file.text.ends_with("%Round: 2\n\n\n%%Added results\n% Forfeit: 50000 > 50002\n"));
}

TEST(RatingFile, AnOldOneWithoutPlayersRoundsOrDiscsClaimsNoMoreThanItHad) {
  const auto read = accepted(tournament::read_rating_file(
      "%%Tournament: Old\n%%Date: 1/2/1992\n 4 > 9\n 7 = 5\n 7 > 4\n 9 < 5\n", ""));
  EXPECT_EQ(reasons_of(read.notes), "elo_unnamed_players elo_rounds_guessed elo_without_discs");
  EXPECT_EQ(read.tournament.rounds.size(), 2U);
  EXPECT_EQ(ranking_of(read.tournament), "7 5 4 9 ");
  EXPECT_TRUE(file_of(read.tournament).text.ends_with("%Round: 2\n\n     7 >      4\n     9 <      5\n"));
}

TEST(RatingFile, ALineThatCannotBeReadIsNamed) {
  for (const auto& [line, reason] : {std::pair{"1 (40)>(24)", "elo_bad_line"},
                                     {"1 (40)>(24) 2 B 3", "elo_bad_line"},
                                     {"%_% 3, LEE, Ann, GBR, 1x, 4", "elo_bad_line"},
                                     {"1 (40)<(24) 2", "elo_bad_game"},
                                     {"1 (50)>(24) 2", "elo_bad_game"},
                                     {"%_% 3, LEE, Cy, GBR, 3,5, 213, 1570", "elo_bad_line"},
                                     {"1 > 1", "elo_bad_game"},
                                     {"0 > 1", "elo_bad_game"},
                                     {"%_% 1, LEE, Bo", "elo_player_twice"}}) {
    const auto read = tournament::read_rating_file("%_% 1, LEE, Ann\n" + std::string(line), "");
    ASSERT_FALSE(read) << line;
    EXPECT_EQ(read.error().reason, reason) << line;
    EXPECT_TRUE(read.error().message.starts_with("line 2 ")) << read.error().message;
  }
  EXPECT_EQ(tournament::read_rating_file("%%Tournament: None", "").error().reason, "elo_without_games");
  EXPECT_EQ(tournament::read_rating_file(std::string(spring_open) + spring_open, "").error().reason,
            "elo_two_tournaments");
}

TEST(RatingFile, ADrawnFinalKeepsItsWinner) {
  const std::string players = "%_% 1, A, A, FRA\n%_% 2, B, B, FRA\n%_% 3, C, C, FRA\n%_% 4, D, D, FRA\n";
  const std::string rounds = players + "1 (40)>(24) 3 B\n2 (40)>(24) 4 B\n%%Added results\n";
  const auto winner_of = [](const std::string& file) {
    const Tournament event = event_in(file);
    EXPECT_EQ(finals_ranking(event_in(file_of(event).text)), finals_ranking(event));
    return finals_ranking(event).at(0) + 1;
  };
  EXPECT_EQ(winner_of(rounds + "1 (32)=(32) 2 B\n"), 1);
  EXPECT_EQ(winner_of(rounds + "1 (32)=(32) 2 B\n% The draw goes to: 2\n"), 2);
  EXPECT_EQ(winner_of(rounds + "1 (32)=(32) 4 B\n2 (40)>(24) 3 B\n4 (40)>(24) 2 B\n"), 4);
}

TEST(RatingFile, AForfeitIsNoByeAndStillDecidesItsMatch) {
  Tournament event = event_in(spring_open);
  event.rounds.back().boards[0].is_forfeit = true;
  EXPECT_EQ(ranking_of(event_in(file_of(event).text)), "50002 50001 70000 ");
  const auto read = accepted(
      tournament::read_rating_file("%_% 1, A, A, FRA, 2, 104\n%_% 2, B, B, FRA, 1, 64\n%_% 3, C, C, FRA, 1, "
                                   "64\n%Round: 1\n1 (40)>(24) 2 B\n%Round: 2\n4 (24)<(40) 5 B\n",
                                   ""));
  EXPECT_EQ(read.tournament.options().bye_discs, 40);
  const auto totals = totals_of(read.tournament);
  EXPECT_EQ((std::vector{totals[0].discs, totals[1].discs, totals[2].discs}), (std::vector{104, 64, 64}));
}

class FederationFiles : public SharedData {
 protected:
  static std::string text_of(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(folder() / "federation" / name).rdbuf();
    return text.str();
  }

  /// Without what the programs that wrote them spell differently: blanks, case, comments and a missing
  /// rating.
  static std::vector<std::string> meaning_of(std::string_view file) {
    std::vector<std::string> lines;
    while (!file.empty()) {
      std::string line = lower_case(take_until(file, '\n'));
      if (line.starts_with("% ") || line.starts_with("%%creat")) continue;
      std::erase_if(line, [](char letter) { return is_any_of(blanks, letter); });
      if (line.ends_with(",-")) line.back() = '0';
      if (!line.empty()) lines.push_back(line);
    }
    return lines;
  }
};

TEST_F(FederationFiles, BothComeBackLineForLineAndAreRankedByTheirFinals) {
  for (const auto& [name, notes, podium, bye_discs] :
       {std::tuple{"papp.ELO", "", "964 9434 99179 9406 9729 ", 40},
        {"flipthedisc.ELO", "elo_totals_higher", "9 9674 907 941761 90 ", 32}}) {
    const auto read = accepted(tournament::read_rating_file(text_of(name), ""));
    EXPECT_EQ(reasons_of(read.notes), notes);
    EXPECT_EQ(read.tournament.options().bye_discs, bye_discs);
    EXPECT_TRUE(ranking_of(read.tournament).starts_with(podium)) << ranking_of(read.tournament);
    EXPECT_EQ(meaning_of(file_of(read.tournament).text), meaning_of(text_of(name)));
  }
}

}  // namespace
}  // namespace othello::testing
