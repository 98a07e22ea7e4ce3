#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/server/world.hpp"

namespace othello::testing {

/// A tournament on real boards without breaks, whose players P1, P2… are seeded in that order.
class RealEvent : public World {
 protected:
  using News = protocol::TournamentNews;

  void open_event(int players, int rounds, const protocol::EventOptions& options = {},
                  protocol::CreateTournament request = {}) {
    request.name = "Open";
    request.over_the_board = !request.clock;
    if (!request.system) request.rounds = rounds;
    request.rest = protocol::Millis{};
    request.options = options;
    if (director == nullptr) director = &enrol("Dee");
    ASSERT_EQ(ask(*director, request), "ok");
    event = {director->last<News>().tournament};
    std::vector<protocol::RosterLine> lines;
    for (int number = 1; number <= players; ++number)
      lines.push_back({"P" + std::to_string(number), 2000 - number});
    if (players > 0) {
      ASSERT_EQ(tell(protocol::AddEntrants{event, lines}), "ok");
    }
  }

  void start_event(int players, int rounds, const protocol::EventOptions& options = {}) {
    open_event(players, rounds, options);
    ASSERT_EQ(direct(protocol::DirectorAction::start), "ok");
  }

  /// For a request whose other fields are given by name.
  template <class Request>
  Request about_it(Request request) const {
    request.tournament = event.tournament;
    return request;
  }

  /// "ok", or the reason of the refusal.
  std::string reason(Guest& guest, const protocol::Request& request) {
    const std::string code = ask(guest, request);
    return code == "ok" ? code : guest.last<protocol::Error>().reason;
  }
  std::string tell(const protocol::Request& request) { return reason(*director, request); }
  std::string direct(protocol::DirectorAction action) {
    return tell(protocol::DirectTournament{event, action});
  }
  std::string undo(int round) {
    return tell(protocol::DirectTournament{event, protocol::DirectorAction::undo_round, {}, round});
  }

  void restart() {
    start();
    director = &reconnect(*director);
  }

  News news() {
    wait(std::chrono::milliseconds(100));
    EXPECT_EQ(tell(protocol::WatchTournament{event}), "ok");
    return director->last<News>();
  }
  protocol::StaffNews staff() {
    EXPECT_EQ(tell(protocol::AskStaff{event}), "ok");
    return director->last<protocol::StaffNews>();
  }
  protocol::Placing placing(const std::string& name) {
    const News now = news();
    for (const auto& list : {now.standings, now.absent.value_or(std::vector<protocol::Placing>())}) {
      for (const protocol::Placing& each : list) {
        if (each.player.name == name) return each;
      }
    }
    throw std::runtime_error(name + " has not entered");
  }
  protocol::PlayerId id(const std::string& name) { return placing(name).player.id; }

  /// "P1-P3 P4-P2 P5", Black first, and then the byes.
  std::string text_of(const protocol::Pairings& pairings) {
    std::map<protocol::PlayerId, std::string> names;
    for (const protocol::Placing& each : news().standings) names[each.player.id] = each.player.name;
    std::string text;
    for (const protocol::BoardNews& board : pairings.boards)
      text += " " + names[board.black] + "-" + names[board.white];
    for (const protocol::PlayerId player : pairings.byes) text += " " + names[player];
    return text.empty() ? text : text.substr(1);
  }
  std::string pairings() { return text_of(news().pairings); }
  std::string ranking() {
    std::string text;
    for (const protocol::Placing& each : news().standings)
      text += (text.empty() ? "" : " ") + each.player.name;
    return text;
  }

  /// In the present round.
  std::string score(const std::string& name, int discs) {
    const protocol::PlayerId player = id(name);
    const News now = news();
    for (const protocol::BoardNews& board : now.pairings.boards) {
      const int black_discs = board.black == player ? discs : 64 - discs;
      if (board.black == player || board.white == player)
        return tell(protocol::SetResult{event, now.round, board.board, {black_discs, 64 - black_discs}});
    }
    return name + " has no board";
  }

  /// The better seed wins each open board, by more the better they are.
  void play_round() {
    const News now = news();
    std::map<protocol::PlayerId, int> ratings;
    for (const protocol::Placing& each : now.standings) ratings[each.player.id] = each.rating.value_or(0);
    for (const protocol::BoardNews& board : now.pairings.boards) {
      const int winners = 64 - (2000 - std::max(ratings[board.black], ratings[board.white]));
      const int discs = ratings[board.black] > ratings[board.white] ? winners : 64 - winners;
      if (!board.score) {
        ASSERT_EQ(tell(protocol::SetResult{event, now.round, board.board, {discs, 64 - discs}}), "ok");
      }
    }
  }

  /// The kinds, oldest first.
  std::string log_of(Guest& reader) {
    EXPECT_EQ(ask(reader, protocol::AskLog{event}), "ok");
    std::string text;
    for (const protocol::Ruling& ruling : reader.last<protocol::LogNews>().rulings)
      text.insert(0, std::string(word(ruling.kind)) + (text.empty() ? "" : " "));
    return text;
  }

  Guest* director = nullptr;
  protocol::AboutTournament event;
};

}  // namespace othello::testing
