#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tests/sim/machine.hpp"

namespace othello::sim {

/// What the bots know in common.
struct Club {
  std::vector<protocol::GameCode> invites;
  /// From then on they only finish what they have begun.
  int names = 0;
  bool is_closing = false;
};

/// A fickle player on a bad connection. It acts on the last state that it got, however stale, so it also
/// sends duplicates and requests that must be refused.
class Bot {
 public:
  Bot(Events& events, Machine& machine, Club& club) : events_(events), machine_(machine), club_(club) {
    act_later();
  }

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
  void find_game();
  void act_in(protocol::GameCode code, const Known& game);
  void meddle(protocol::GameCode code, const Known& game);
  void send(const protocol::Request& request);

  Events& events_;
  Machine& machine_;
  Club& club_;
  std::shared_ptr<Line> line_;
  std::string token_;
  bool is_member_ = false;
  bool is_welcomed_ = false;
  std::map<protocol::GameCode, Known> games_;
};

}  // namespace othello::sim
