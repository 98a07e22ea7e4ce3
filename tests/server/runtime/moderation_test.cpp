#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "server/runtime/services.hpp"
#include "server/services/history/data_export.hpp"
#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Moderation : public World {
 protected:
  std::vector<AdminAction> log_for(Guest& admin) {
    ask(admin, AskAdminLog{});
    std::vector<AdminAction> actions;
    for (const AdminLogEntry& entry : admin.last<AdminLog>().entries) actions.push_back(entry.action);
    return actions;
  }

  std::size_t open_for(Guest& admin) {
    ask(admin, ListReports{});
    return admin.last<Reports>().reports.size();
  }
};

TEST_F(Moderation, AMuteEndsOnTimeAndLeavesABotsOwnLongerOne) {
  Guest& admin = appoint("Root");
  Guest& ann = enrol("Ann");
  ask(ann, CreateBot{"Annbot"});
  const auto bot = ann.last<BotToken>();
  ASSERT_EQ(ask(admin, Moderate{.player = bot.bot.id, .muted = true}), "ok");
  ASSERT_EQ(ask(admin, Moderate{.player = ann.id(), .muted = true, .duration = 90s}), "ok");
  wait(89s);
  EXPECT_TRUE(ann.last<AccountNews>().account.is_muted);
  wait(2s);
  EXPECT_FALSE(ann.last<AccountNews>().account.is_muted);
  EXPECT_TRUE(connect({.token = bot.token}).last<Welcome>().account.is_muted);
}

TEST_F(Moderation, ABanForATimeKeepsTheClubAndAddsNoLogin) {
  Guest& admin = appoint("Root");
  Guest& ann = enrol("Ann");
  ASSERT_EQ(ask(ann, CreateClub{.name = "Corner"}), "ok");
  ASSERT_EQ(ask(admin, Moderate{.player = ann.id(), .banned = true, .duration = 60s}), "ok");
  EXPECT_EQ(ask(open(), Hello{.name = "Ann", .password = password}), "banned");
  wait(61s);
  Guest& back = reconnect(ann);
  ask(back, ListClubs{});
  EXPECT_EQ(back.last<Clubs>().own.at(0).role, ClubRole::owner);
  ask(back, ListLogins{});
  EXPECT_EQ(back.last<Logins>().logins.size(), 1);
}

TEST_F(Moderation, AnAdministratorLearnsNothingOfAReportAboutThemself) {
  Guest& root = appoint("Root");
  Guest& other = appoint("Other");
  ASSERT_EQ(ask(connect(), MakeReport{.player = root.id()}), "ok");
  EXPECT_EQ(open_for(root), 0);
  EXPECT_EQ(ask(root, CloseReport{1}), "not_found");
  EXPECT_EQ(ask(other, CloseReport{1}), "ok");
  EXPECT_EQ(log_for(other).front(), AdminAction::close_report);
  EXPECT_EQ(std::ranges::count(log_for(root), AdminAction::close_report), 0);
}

TEST_F(Moderation, ChatThatIsSwitchedOffIsNoEvidence) {
  start_game();
  ASSERT_EQ(ask(*black, Say{game, "rude"}), "ok");
  config.site.chat = false;
  start();
  EXPECT_EQ(ask(reconnect(*white), MakeReport{ReportKind::chat, black->id(), game.game}), "not_allowed");
}

TEST_F(Moderation, ANumberInTheLogNeverGoesToAnotherReport) {
  Guest& admin = appoint("Root");
  const PlayerId accused = enrol("Ann").id();
  ASSERT_EQ(ask(connect(), MakeReport{.player = accused}), "ok");
  ASSERT_EQ(ask(admin, CloseReport{1}), "ok");
  let_days_pass(181);
  ASSERT_EQ(ask(connect(), MakeReport{.player = accused}), "ok");
  EXPECT_EQ(ask(admin, CloseReport{1}), "not_found");
  EXPECT_EQ(ask(admin, CloseReport{2}), "ok");
}

TEST_F(Moderation, ReportsAndTheLogAreDeletedInTime) {
  Guest& admin = appoint("Root");
  ASSERT_EQ(ask(connect(), MakeReport{.player = enrol("Ann").id()}), "ok");
  let_days_pass(179);
  EXPECT_EQ(open_for(admin), 1);
  let_days_pass(2);
  EXPECT_EQ(open_for(admin), 0);
  EXPECT_EQ(log_for(admin).size(), 1);
  let_days_pass(550);
  EXPECT_EQ(log_for(admin).size(), 0);
}

TEST_F(Moderation, WhatAnAdministratorDoesToAnothersTournamentIsLoggedButNotTheirEntry) {
  Guest& admin = appoint("Root");
  Guest& ann = enrol("Ann");
  CreateTournament wanted;
  wanted.name = "Cup";
  wanted.clock = TimeControl{60s};
  ASSERT_EQ(ask(ann, wanted), "ok");
  const AboutTournament cup{ann.last<TournamentNews>().tournament};
  ASSERT_EQ(ask(admin, Enter{cup}), "ok");
  EXPECT_EQ(log_for(admin).front(), AdminAction::appoint);
  EditEntrant edit{cup, admin.id()};
  edit.registration.country = "FRA";
  ASSERT_EQ(ask(admin, edit), "ok");
  EXPECT_EQ(log_for(admin).front(), AdminAction::manage_tournament);

  std::string text;
  store.amend([&](const ports::Tables& tables) {
    services::DataExport file(admin.id(), "http://site", {});
    for (std::string piece; !(piece = file.next_piece(tables)).empty();) text += piece;
  });
  EXPECT_EQ(nlohmann::json::parse(text).at("entrant_details").at(0).at("country"), "FRA");
}

TEST_F(Moderation, DeletingAnAccountErasesTheGuestsThatItAdopted) {
  const Guest& guest = connect({.name = "Ann at home"});
  Guest& ann = enrol("Ann");
  ask(ann, AdoptGuest{guest.last<Welcome>().token});
  wait(1s);
  ASSERT_EQ(ask(ann, DeleteAccount{password}), "ok");
  store.amend([&](const ports::Tables& tables) {
    EXPECT_EQ(tables.accounts->find(guest.id()).value().name, "Anonymous");
  });
}

}  // namespace
}  // namespace othello::testing
