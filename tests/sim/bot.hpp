#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tests/sim/site.hpp"

namespace othello::sim {

/// What the bots know in common.
struct Club {
  std::vector<protocol::GameCode> invites;
  std::vector<protocol::TournamentCode> tournaments;
  std::vector<protocol::TournamentCode> arenas;
  int names = 0;
  /// From then on they only finish what they have begun.
  bool is_closing = false;
};

/// A fickle player on a bad connection. It acts on the last state that it got, however stale, so it also
/// sends duplicates and requests that must be refused.
class Bot {
 public:
  Bot(Events& events, Site& site, Club& club) : events_(events), site_(site), club_(club) { act_later(); }

 private:
  struct Known {
    std::optional<Color> color;
    protocol::Room room;
    std::optional<protocol::State> state;
  };

  void act_later();
  void act();
  void connect();
  void on_message(const protocol::ServerMessage& message);
  void check_up_to_date() const;
  void find_game();
  void visit_tournament();
  void visit_arena();
  void find_slow_game();
  void leave_line(protocol::GameCode code, const Known& game);
  void join(protocol::GameCode code);
  void on_welcome(const protocol::Welcome& welcome);
  void on_challenge(const protocol::ChallengeNews& challenge);
  void on_error(const protocol::Error& error);
  void act_in(protocol::GameCode code, const Known& game);
  void meddle(protocol::GameCode code, const Known& game);
  void send(const protocol::Request& request);

  Events& events_;
  Site& site_;
  Club& club_;
  std::shared_ptr<Line> line_;
  std::string token_;
  bool is_member_ = false;
  bool is_welcomed_ = false;
  /// It has subscribed to notifications, and never looks at a game.
  bool is_in_a_pocket_ = events_.one_in(2);
  /// Slow games that it leaves to their deadlines.
  std::set<protocol::GameCode> forgotten_;
  std::map<protocol::GameCode, Known> games_;
};

}  // namespace othello::sim
