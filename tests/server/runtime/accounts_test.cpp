#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/services/accounts/moderation.hpp"
#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

using Accounts = World;

Hello registering(const std::string& name) {
  return {.name = name, .password = "correct horse", .registers = true};
}

TEST_F(Accounts, AGuestWhoRegistersKeepsTheirGamesAndLosesTheirOldToken) {
  start_game();
  const std::string old_token = black->last<Welcome>().token;
  const Guest& member =
      connect({.name = "Boris", .token = old_token, .password = password, .registers = true});
  EXPECT_EQ(member.id(), black->id());
  EXPECT_EQ(member.last<Welcome>().games, std::vector{game.game});
  EXPECT_TRUE(black->is_expelled);
  EXPECT_EQ(move(*black, "f5"), "");
  EXPECT_TRUE(white->room().players.black.value().member);
  start();
  EXPECT_EQ(ask(open(), Hello{.token = old_token}), "bad_token");
  EXPECT_EQ(ask(open(), Hello{.name = "Thief", .token = old_token, .password = password, .registers = true}),
            "bad_token");
  EXPECT_EQ(reconnect(member).id(), member.id());
  EXPECT_EQ(log_in("boris").last<Welcome>().player.name, "Boris");
}

TEST_F(Accounts, NamesAreUniqueWhateverTheirCaseAndForm) {
  enrol("Zoë Straße");
  Guest& guest = connect();
  for (const char* name :
       {"ZOË STRASSE", "zoe\u0308 straße", "Ｚｏë Straße", "Zoë\u200dStraße", "Zoë  Straße"}) {
    EXPECT_EQ(ask(open(), registering(name)), "name_taken") << name;
    EXPECT_EQ(ask(open(), Hello{.name = name}), "name_taken") << name;
    EXPECT_EQ(ask(open(), Hello{.name = name, .token = guest.last<Welcome>().token}), "name_taken") << name;
    EXPECT_EQ(ask(guest, Rename{name}), "name_taken") << name;
  }
  for (const char* name : {"Guest 1234", "anonymous", "Computer, level 8", "..", "@Zoe", "Ann (guest)"})
    EXPECT_EQ(ask(open(), registering(name)), "name_taken") << name;
  EXPECT_EQ(ask(guest, Rename{"＠Zoë Straße"}), "name_taken");
  EXPECT_EQ(ask(open(), registering("Zoe Straße")), "ok");
}

TEST_F(Accounts, OfTwoWhoRegisterOneNameAtOnceOneGetsIt) {
  is_hashing_stuck = true;
  Guest& first = open();
  Guest& second = open();
  EXPECT_EQ(ask(first, registering("Ann")), "");
  EXPECT_EQ(ask(second, registering("ANN")), "");
  is_hashing_stuck = false;
  settle();
  EXPECT_EQ(first.news(), "welcome");
  EXPECT_EQ(second.last<Error>().code, ErrorCode::name_taken);
}

TEST_F(Accounts, AGuestGivesWayToAMemberWhoTakesTheirName) {
  start_game();
  Guest& absent = connect({.name = "wanda"});
  disconnect(absent);
  enrol("WANDA");
  EXPECT_EQ(white->last<Renamed>().player.name, "Wanda (guest)");
  EXPECT_EQ(black->room().players.white.value().name, "Wanda (guest)");
  EXPECT_EQ(reconnect(absent).last<Welcome>().player.name, "wanda (guest)");
}

TEST_F(Accounts, WrongPasswordsAreLimitedButLockNobodyElseOut) {
  config.limits.wrong_passwords_per_name_per_hour = 3;
  config.limits.wrong_passwords_per_hour = 5;
  enrol("Ann");
  enrol("Bob");
  const auto attempt = [&](const char* address, const char* name, const char* guess) {
    return ask(open(address), Hello{.name = name, .password = guess});
  };
  for (const char* name : {"Ann", "ANN", "ann"}) EXPECT_EQ(attempt("stranger", name, "guess"), "bad_login");
  EXPECT_EQ(attempt("stranger", "Ann", password), "rate_limited");
  for (int count = 0; count < 10; ++count) EXPECT_EQ(attempt("home", "Ann", password), "ok");
  EXPECT_EQ(attempt("stranger", "Bob", "guess"), "bad_login");
  EXPECT_EQ(attempt("stranger", "Nobody", "guess"), "bad_login");
  EXPECT_EQ(attempt("stranger", "Bob", password), "rate_limited");
  jump(20min);
  EXPECT_EQ(attempt("stranger", "Ann", password), "ok");
}

TEST_F(Accounts, HashesWaitInABoundedQueueWhileGamesGoOn) {
  config.limits.queued_hashes = 2;
  start_game();
  is_hashing_stuck = true;
  EXPECT_EQ(ask(open("one"), registering("A")), "");
  EXPECT_EQ(ask(open("one"), registering("B")), "rate_limited");
  EXPECT_EQ(ask(open("two"), registering("C")), "");
  EXPECT_EQ(ask(open("three"), registering("D")), "rate_limited");
  play("f5d6");
}

TEST_F(Accounts, RegistrationsAndBotsAreLimited) {
  config.limits.new_members_per_hour = config.limits.bots_per_member = 1;
  Guest& ann = enrol("Ann");
  EXPECT_EQ(ask(open(), registering("Bob")), "rate_limited");
  EXPECT_EQ(ask(ann, CreateBot{"One"}), "ok");
  EXPECT_EQ(ask(ann, CreateBot{"Two"}), "not_allowed");
}

TEST_F(Accounts, ANewPasswordSignsOutTheOtherDevices) {
  Guest& here = enrol("Ann");
  const Guest& there = log_in("Ann");
  ask(here, Transfer{});
  EXPECT_EQ(ask(here, ChangePassword{"wrong", "battery staple"}), "bad_login");
  EXPECT_EQ(ask(here, ChangePassword{password, "short"}), "bad_message");
  EXPECT_EQ(ask(here, ChangePassword{password, "battery sta\u0301ple"}), "ok");
  EXPECT_TRUE(there.is_expelled);
  EXPECT_FALSE(here.is_expelled);
  EXPECT_EQ(ask(open(), Hello{.transfer = here.last<TransferCode>().code}), "bad_token");
  EXPECT_EQ(ask(open(), Hello{.name = "Ann", .password = password}), "bad_login");
  EXPECT_EQ(ask(open(), Hello{.name = "Ann", .password = "battery stáple"}), "ok");
}

TEST_F(Accounts, LoggingOutEndsOneTokenOrAll) {
  Guest& first = enrol("Ann");
  ask(first, Transfer{});
  Guest& second = connect({.transfer = first.last<TransferCode>().code});
  const Guest& third = log_in("Ann");
  EXPECT_EQ(ask(first, LogOut{}), "ok");
  EXPECT_TRUE(first.is_expelled);
  EXPECT_FALSE(second.is_expelled);
  EXPECT_EQ(ask(second, LogOut{true}), "ok");
  EXPECT_EQ(third.last<Error>().code, ErrorCode::bad_token);
  EXPECT_EQ(ask(open(), Hello{.token = third.last<Welcome>().token}), "bad_token");
  EXPECT_EQ(server().players_online(), 0U);
}

TEST_F(Accounts, ADeletedAccountsGamesStayWithoutItsName) {
  Guest& ann = enrol("Ann");
  Guest& bob = enrol("Bob");
  ask(ann, CreateBot{"Annbot"});
  const Guest& bot = connect({.token = ann.last<BotToken>().token});
  ask(ann, Create{.wanted = {.clock = TimeControl{1min}, .rated = true}, .color = ColorChoice::black});
  game = {ann.state().game};
  ask(bob, Join{game});
  EXPECT_EQ(ask(ann, DeleteAccount{"wrong"}), "bad_login");
  EXPECT_EQ(ask(ann, DeleteAccount{password}), "ok");
  EXPECT_TRUE(ann.is_expelled && bot.is_expelled);
  EXPECT_EQ(bob.room().players.black.value().name, "Anonymous");
  ask(bob, Resign{game});
  EXPECT_EQ(bob.last<AccountNews>().player.member.value().rating, 1338);
  EXPECT_EQ(ask(bob, AskProfile{"Ann"}), "no_such_player");
  ask(bob, AskProfile{"Bob"});
  EXPECT_EQ(bob.last<Profile>().games.at(0).players.black, (Player{ann.id(), "Anonymous"}));
  ask(bob, AskLeaderboard{});
  EXPECT_EQ(bob.last<Leaderboard>().leaders.size(), 1U);
  EXPECT_NE(enrol("Ann").id(), ann.id());
}

TEST_F(Accounts, OnlyItsOwnerRevokesABotsToken) {
  Guest& ann = enrol("Ann");
  ask(ann, CreateBot{"Annbot"});
  const Guest& bot = connect({.token = ann.last<BotToken>().token});
  EXPECT_TRUE(bot.last<Welcome>().player.is_bot());
  EXPECT_EQ(ask(open(), Hello{.name = "Annbot", .password = ""}), "bad_login");
  EXPECT_EQ(ask(enrol("Bob"), RenewBotToken{bot.id()}), "no_such_player");
  EXPECT_EQ(ask(ann, RenewBotToken{bot.id()}), "ok");
  EXPECT_TRUE(bot.is_expelled);
  const Guest& again = connect({.token = ann.last<BotToken>().token});
  EXPECT_EQ(ask(ann, DeleteBot{bot.id()}), "ok");
  EXPECT_TRUE(again.is_expelled);
  ask(ann, ListBots{});
  EXPECT_TRUE(ann.last<Bots>().bots.empty());
}

TEST_F(Accounts, HiddenChatStaysHiddenOnEveryDevice) {
  start_game();
  EXPECT_EQ(ask(*black, HideChat{white->id()}), "ok");
  ask(*white, Say{game, "boo"});
  Guest& elsewhere = reconnect(*black);
  ask(elsewhere, Join{game});
  EXPECT_TRUE(black->all<Chat>().empty());
  EXPECT_EQ(elsewhere.news(), "joined room state");
  EXPECT_EQ(ask(*white, Challenge{.player = black->id()}), "not_allowed");
  ask(elsewhere, HideChat{white->id(), false});
  ask(*white, Say{game, "sorry"});
  EXPECT_EQ(black->last<Chat>().line.text, "sorry");
}

// Administration.

TEST_F(Accounts, ABanEndsOpenConnectionsAndHoldsForBots) {
  Guest& admin = appoint("Root");
  Guest& ann = enrol("Ann");
  ask(ann, CreateBot{"Annbot"});
  const Guest& bot = connect({.token = ann.last<BotToken>().token});
  const Guest& guest = connect();
  EXPECT_EQ(ask(admin, Moderate{.player = ann.id(), .banned = true}), "ok");
  EXPECT_EQ(ask(admin, Moderate{.player = guest.id(), .banned = true}), "ok");
  for (const Guest* banned : std::vector<const Guest*>{&ann, &bot, &guest}) {
    EXPECT_TRUE(banned->is_expelled);
    EXPECT_EQ(ask(open(), Hello{.token = banned->last<Welcome>().token}), "banned");
  }
  EXPECT_EQ(ask(open(), Hello{.name = "Ann", .password = password}), "banned");
  EXPECT_EQ(
      ask(open(),
          Hello{
              .name = "New", .token = guest.last<Welcome>().token, .password = password, .registers = true}),
      "banned");
  ask(admin, FindPlayers{});
  EXPECT_EQ(admin.last<Players>().players.size(), 4U);
  ask(admin, Moderate{.player = ann.id(), .banned = false});
  EXPECT_EQ(reconnect(bot).id(), bot.id());
}

TEST_F(Accounts, AMuteTakesEffectAtOnceAndOutlastsRegistering) {
  Guest& admin = appoint("Root");
  start_game();
  ask(admin, FindPlayers{"bo"});
  ask(admin, Moderate{.player = admin.last<Players>().players.at(0).player.id, .muted = true});
  EXPECT_EQ(ask(*black, Say{game, "hi"}), "forbidden");
  const std::string token = black->last<Welcome>().token;
  EXPECT_EQ(connect({.name = "Rude", .token = token}).last<Welcome>().player.name, "Boris");
  EXPECT_EQ(ask(open(), Hello{.name = "Rude", .token = token, .password = password, .registers = true}),
            "forbidden");
  EXPECT_TRUE(connect({.name = "Boris", .token = token, .password = password, .registers = true})
                  .last<Welcome>()
                  .account.is_muted);
}

TEST_F(Accounts, AdministratorsAreSafeFromEachOtherUntilDemoted) {
  Guest& root = appoint("Root");
  Guest& ann = enrol("Ann");
  EXPECT_EQ(ask(root, Moderate{.player = connect().id(), .admin = true}), "not_allowed");
  EXPECT_EQ(ask(root, Moderate{.player = PlayerId(404), .muted = true}), "no_such_player");
  EXPECT_EQ(ask(root, Moderate{.player = root.id(), .admin = false}), "not_allowed");
  ask(root, Moderate{.player = ann.id(), .admin = true});
  EXPECT_EQ(ask(ann, Moderate{.player = root.id(), .banned = true}), "not_allowed");
  EXPECT_EQ(ask(ann, ResetPassword{root.id()}), "not_allowed");
  ask(root, Moderate{.player = ann.id(), .admin = false});
  EXPECT_EQ(ask(ann, FindPlayers{}), "forbidden");
  EXPECT_EQ(ask(root, ResetPassword{ann.id()}), "ok");
  EXPECT_TRUE(ann.is_expelled);
  EXPECT_EQ(connect({.name = "Ann", .password = root.last<NewPassword>().password}).id(), ann.id());
}

TEST_F(Accounts, WhoeverSatOnTheAdministratorsNameGainsNothing) {
  Guest& squatter = enrol("Root");
  EXPECT_EQ(ask(appoint("Root"), FindPlayers{}), "ok");
  EXPECT_TRUE(squatter.is_expelled);
  EXPECT_EQ(ask(squatter, FindPlayers{}), "");
}

TEST_F(Accounts, ATransferCodeDiesWithItsTokenEvenBehindTheServersBack) {
  Guest& squatter = enrol("Root");
  store.amend([](ports::Tables& tables) { services::appoint(tables, {.player = {{}, "Root"}}); });
  ask(squatter, Transfer{});
  EXPECT_EQ(ask(open(), Hello{.transfer = squatter.last<TransferCode>().code}), "bad_token");
}

TEST_F(Accounts, AClosedServerTakesNewMembersByInvitationOnly) {
  Guest& admin = appoint("Root");
  const Guest& member = enrol("Ann");
  const Guest& guest = connect();
  EXPECT_EQ(ask(admin, CreateInvitation{}), "not_allowed");
  ask(admin, SetAccess{true});
  EXPECT_TRUE(guest.is_expelled);
  EXPECT_FALSE(member.is_expelled);
  const auto invitation = [&](int uses) {
    ask(admin, CreateInvitation{uses});
    return admin.last<Invitation>().code;
  };
  const auto enter = [&](const char* name, const std::string& code) {
    return ask(open(), Hello{.name = name, .password = password, .registers = true, .invitation = code});
  };
  const std::string revoked = invitation(5);
  ask(admin, SetAccess{true});
  const std::string for_two = invitation(2);
  const std::string late = invitation(1);
  start();
  EXPECT_EQ(ask(open(), Hello{}), "members_only");
  EXPECT_EQ(ask(open(), Hello{.token = guest.last<Welcome>().token}), "members_only");
  EXPECT_EQ(ask(open(), registering("Eve")), "members_only");
  EXPECT_EQ(enter("Eve", revoked), "members_only");
  EXPECT_EQ(enter("Eve", ""), "members_only");
  EXPECT_EQ(enter("Ann", for_two), "name_taken");
  EXPECT_EQ(enter("Bob", for_two), "ok");
  EXPECT_EQ(enter("Cy", " " + for_two), "ok");
  EXPECT_EQ(enter("Di", for_two), "members_only");
  jump(std::chrono::days(14));
  EXPECT_EQ(enter("Di", late), "members_only");
}

TEST_F(Accounts, RevokingInvitationsLeavesTheDoorAsItIs) {
  Guest& admin = appoint("Root");
  Guest& other_tab = reconnect(admin);
  ask(admin, SetAccess{true});
  EXPECT_TRUE(other_tab.last<AccessNews>().is_closed);
  ask(admin, SetAccess{false});
  EXPECT_EQ(ask(other_tab, SetAccess{}), "ok");
  EXPECT_EQ(ask(open(), Hello{}), "ok");
}

}  // namespace
}  // namespace othello::testing
