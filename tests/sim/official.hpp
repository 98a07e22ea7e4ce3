#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "tests/sim/bot.hpp"

namespace othello::sim {

/// How often each thing has happened.
using Tally = std::map<std::string, int>;

/// What the officials of one tournament on real boards know in common.
struct Venue {
  std::optional<protocol::TournamentCode> tournament;
  /// Each line of the log that anyone has read, which must stay as it is.
  std::map<std::int64_t, std::string> rulings_seen;
};

/// A director, or a co-director, who also plays. On a bad connection, they try all that the staff can do, by
/// what they last saw.
class Official {
 public:
  /// Number 0 makes the tournament.
  Official(Events& events, Site& site, const Club& club, Venue& venue, int number);

 private:
  void act_later();
  void act();
  void on_message(const protocol::ServerMessage& message);
  void send(const protocol::Request& request);
  void prepare(const protocol::TournamentNews& news);
  void move_on(const protocol::TournamentNews& news);
  void meddle(const protocol::TournamentNews& news);
  void meddle_at_a_board(const protocol::TournamentNews& news);
  protocol::PlayerId anyone_in(const protocol::TournamentNews& news);

  Events& events_;
  Site& site_;
  const Club& club_;
  Venue& venue_;
  int number_;
  std::shared_ptr<Line> line_;
  std::string token_;
  bool is_welcomed_ = false;
  std::optional<protocol::TournamentNews> news_;
  protocol::StaffNews staff_;
};

/// Throws `Violation` unless the stored rounds are sound, and the log alone gives every result and rating.
void check_venue(const Site& site, const Venue& venue, Tally& tally);

}  // namespace othello::sim
