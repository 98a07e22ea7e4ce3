// What becomes of a game while its players, or the right time, are away.

#include <chrono>
#include <functional>
#include <string>

#include <gtest/gtest.h>

#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Absence : public World {
 protected:
  /// With a sweep at the end.
  void pass(ports::Duration span) {
    jump(span);
    wait(100ms);
  }
  std::vector<ChatLine> chat_for(const Guest& guest) {
    Guest& back = reconnect(guest);
    ask(back, Join{game});
    disconnect(back);
    return back.all<ChatHistory>().empty() ? std::vector<ChatLine>() : back.last<ChatHistory>().lines;
  }
  const game::GameRecord& record() const { return *store.games().find(game.game); }
};

TEST_F(Absence, ChatAndOffersOutlastAnEmptyRoomAndARestart) {
  start_game();
  play("f5d6");
  disconnect(*white);
  ASSERT_EQ(ask(*black, Say{game, "Back tomorrow?"}), "ok");
  ASSERT_EQ(ask(*black, Offer{about(OfferKind::draw)}), "ok");
  disconnect(*black);
  EXPECT_EQ(server().games_in_memory(), 0U);
  start();
  EXPECT_EQ(chat_for(*white).at(0).text, "Back tomorrow?");
  Guest& back = reconnect(*white);
  EXPECT_EQ(ask(back, Accept{about(OfferKind::draw)}), "ok");
}

TEST_F(Absence, StoredChatIsKeptBackOnceChatIsSwitchedOff) {
  start_game();
  ASSERT_EQ(ask(*black, Say{game, "Rude"}), "ok");
  config.site.chat = false;
  start();
  EXPECT_TRUE(chat_for(*white).empty());
}

TEST_F(Absence, AnOfferDoesNotRestartTheTurn) {
  start_game(TimeControl{1min});
  play("f5d6");
  wait(20s);
  ask(*black, Offer{about(OfferKind::draw)});
  wait(41s);
  EXPECT_EQ(record().result.value().reason, Reason::timeout);
}

TEST_F(Absence, ALineThatCannotBeStoredIsRefusedAndShownToNobody) {
  start_game();
  disk = Disk::full;
  EXPECT_EQ(ask(*black, Say{game, "Lost"}), "unavailable");
  EXPECT_TRUE(white->all<Chat>().empty());
}

TEST_F(Absence, ChatIsBoundedAndDeletedThirtyDaysAfterTheEnd) {
  config.limits.lift_rates();
  start_game();
  play("f5d6");
  for (int line = 1; line <= 40; ++line) ask(*black, Say{game, std::to_string(line)});
  pass(std::chrono::days(40));
  ask(*black, Resign{game});
  disconnect(*black);
  disconnect(*white);
  pass(std::chrono::days(29));
  ASSERT_EQ(chat_for(*white).size(), 30U);
  EXPECT_EQ(chat_for(*white).front().text, "11");
  pass(std::chrono::days(2));
  EXPECT_TRUE(chat_for(*white).empty());
}

TEST_F(Absence, ADeletedMemberLosesTheirGamesAndTheirNameInChat) {
  black = &enrol("Ann");
  white = &connect();
  ask(*black, Create{});
  const GameCode open_seat = black->state().game;
  ask(*black, Create{.wanted = {.first = Color::black}, .color = ColorChoice::black});
  game = {black->state().game};
  ask(*white, Join{game});
  play("f5d6");
  ask(*black, Say{game, "Goodbye"});
  ask(*black, DeleteAccount{password});
  wait(100ms);
  EXPECT_EQ(white->state().result, Result::declared(Color::white, Reason::abandonment));
  EXPECT_EQ(store.games().find(open_seat)->status, Status::aborted);
  EXPECT_EQ(ask(*white, Offer{about(OfferKind::rematch)}), "not_allowed");
  EXPECT_EQ(chat_for(*white).at(0).from.name, "Anonymous");
  start();
  EXPECT_EQ(chat_for(*white).at(0).from.name, "Anonymous");
  wait(2s);
  store.amend([](const ports::Tables& tables) { EXPECT_TRUE(tables.accounts->leavers(1).empty()); });
}

TEST_F(Absence, ABriefJumpOfTheDateAbortsNothing) {
  start_game();
  wait(1s);
  pass(1h);
  time.wall_error = -std::chrono::days(40);
  play("f5");
  disconnect(*black);
  disconnect(*white);
  for (const auto error : {std::chrono::days(0), std::chrono::days(40), std::chrono::days(0)}) {
    time.wall_error = error;
    wait(100ms);
    pass(2min);
    EXPECT_EQ(record().status, Status::playing);
  }
  time.wall_error = std::chrono::days(40);
  start();
  pass(2min);
  EXPECT_EQ(record().status, Status::playing);
  pass(1h);
  EXPECT_EQ(record().status, Status::aborted);
}

TEST_F(Absence, ClocksRunOnAfterATakebackToTheFirstMove) {
  start_game(TimeControl{1min});
  play("f5d6");
  ask(*black, Offer{about(OfferKind::takeback)});
  ask(*white, Accept{about(OfferKind::takeback)});
  ASSERT_EQ(black->state().ply, 0);
  start();
  wait(3min);
  EXPECT_EQ(record().result, Result::declared(Color::white, Reason::timeout));
}

TEST_F(Absence, AboveAnHourEachOnlyTheClockDecides) {
  for (const auto& [initial, reply] : {std::pair{60min, "ok"}, {61min, "not_allowed"}}) {
    start_game(TimeControl{initial});
    play("f5d6");
    disconnect(*black);
    wait(61s);
    EXPECT_EQ(white->room().claim.has_value(), initial == 60min);
    EXPECT_EQ(ask(*white, Claim{game}), reply);
  }
}

TEST_F(Absence, AnInviteExpiresAfterAWeekAndADesertedGameAfterThirtyDays) {
  using std::chrono::days;
  start_game();
  play("f5d6");
  Guest& patient = connect();
  for (Guest* host : {black, &patient}) ask(*host, Create{});
  const GameCode invite = black->state().game;
  const auto status = [&](GameCode code) { return store.games().find(code)->status; };
  disconnect(*black);
  disconnect(*white);

  pass(days(7) - 1h);
  EXPECT_EQ(status(invite), Status::waiting);
  pass(2h);
  EXPECT_EQ(status(invite), Status::aborted);
  EXPECT_EQ(ask(connect(), Join{{invite}}), "game_over");
  pass(days(23) - 2h);
  EXPECT_EQ(record().status, Status::playing);
  pass(2h);
  EXPECT_EQ(record().status, Status::aborted);
  EXPECT_FALSE(record().aborted_by);
  EXPECT_EQ(status(patient.state().game), Status::waiting) << "its host is still there";
}

TEST_F(Absence, BothAreToldWhatBecameOfAnOffer) {
  const auto fate = [&](const std::function<void()>& ending) {
    const std::size_t before = white->all<OfferEnded>().size();
    EXPECT_EQ(ask(*white, Offer{about(OfferKind::draw)}), "ok");
    ending();
    if (white->all<OfferEnded>().size() == before) return std::string_view("unsaid");
    EXPECT_EQ(write(black->last<OfferEnded>()), write(white->last<OfferEnded>()));
    EXPECT_EQ(white->last<OfferEnded>().by, Color::white);
    return word(white->last<OfferEnded>().how);
  };
  const auto afresh = [&] {
    start_game();
    play("f5d6");
  };
  afresh();
  EXPECT_EQ(fate([&] { ask(*black, Decline{about(OfferKind::draw)}); }), "declined");
  afresh();
  EXPECT_EQ(fate([&] { ask(*white, Decline{about(OfferKind::draw)}); }), "withdrawn");
  afresh();
  EXPECT_EQ(fate([&] { play("c3"); }), "lapsed");
  afresh();
  EXPECT_EQ(fate([&] { ask(*black, Accept{about(OfferKind::draw)}); }), "unsaid");
}

TEST_F(Absence, WhoAbortedIsStillKnownAfterARestart) {
  start_game();
  ask(*white, Abort{game});
  EXPECT_EQ(black->room().aborted_by, Color::white);
  start();
  Guest& back = reconnect(*black);
  ask(back, Join{game});
  EXPECT_EQ(back.room().aborted_by, Color::white);
}

}  // namespace
}  // namespace othello::testing
