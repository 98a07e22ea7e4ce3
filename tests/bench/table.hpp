#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "engine/rules/game.hpp"
#include "tests/bench/sockets.hpp"

namespace othello::bench {

class Table;

/// What all tables share.
struct Hall {
  /// In a cluster, a game's players are on neighbouring nodes, and each game begins one node further on.
  std::uint16_t next_port() { return ports[(++connections / 2) % ports.size()]; }

  Poller poller;
  std::vector<std::uint16_t> ports;
  std::size_t connections = 0;
  bool is_public = false;
  /// Between one game's moves; zero plays as fast as the server answers.
  Clock::duration period{};
  std::mt19937_64 random{1};
  std::multimap<Clock::time_point, Table*> due;

  /// Nobody moves until all are seated: a saturated server may be slow to accept.
  bool has_begun = false;
  int seated = 0;
  int returning = 0;
  std::int64_t moves = 0;
  std::int64_t games = 0;
  /// From sending a move until both players have its state.
  std::vector<float> latencies_ms;
};

/// Two connections that play random legal games against each other, one after another, with clocks. Each
/// checks every state against the engine, and throws if it differs.
class Table {
 public:
  /// The first game ends by resignation at `first_length` plies, so that tables do not all end together.
  Table(Hall& hall, int first_length);

  /// Plays the move that is due.
  void act();
  /// Drops one player's connection, if a game is under way. `come_back` resumes it with the token.
  bool drop(Color color);
  void come_back(Color color) { seats_[color].socket.connect(hall_.poller, hall_.next_port()); }
  const std::string& code() const { return code_; }

 private:
  struct Seat {
    Socket socket;
    std::string token;
    /// As far as this player has been told.
    Game seen;
    int version = 0;
    bool is_returning = false;
    bool has_seen_end = false;
  };

  void receive(Color color, std::string_view message);
  void on_state(Color color, std::string_view state);
  void check(Seat& seat, std::string_view state) const;
  void on_turn(Color color);
  void create();

  Hall& hall_;
  ByColor<Seat> seats_;
  std::string code_;
  /// With the move that was last sent.
  Game game_;
  int length_;
  int welcomed_ = 0;
  bool is_seated_ = false;
  bool is_due_ = false;
  bool is_resigned_ = false;
  std::optional<Clock::time_point> sent_at_;
  Clock::time_point next_move_;
};

}  // namespace othello::bench
