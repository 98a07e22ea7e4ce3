#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/model/tournament/tournament.hpp"

/// An arena's players and games. They are kept apart from its `Tournament`, a row each, so that a change
/// costs the same however large the field is.
namespace othello::tournament::arena {

/// A place in `Field::competitors`, in order of entry. It never changes.
using Seat = int;

/// `gone` has left the site, or the event's club.
enum class Entry : std::uint8_t { active, paused, disqualified, gone };

/// The last results against one opponent in the league.
struct Meeting {
  Seat opponent = 0;
  /// A W, D or L for each, oldest first.
  std::string results;
  std::int64_t last_bout = 0;
};

struct Competitor {
  PlayerId id;
  /// See `Player::person`.
  PlayerId person;
  /// Of their name when they entered.
  std::string name_key;
  /// 0 for a guest.
  int rating = 0;
  Entry entry = Entry::active;
  int points = 0;
  protocol::Tally tally;
  std::int64_t opponents_ratings = 0;
  int wins_running = 0;
  /// Since their last win.
  bool has_drawn = false;
  /// First games as Black, less those as White.
  std::int64_t color_balance = 0;
  std::optional<Seat> last_opponent;
  /// See `ArenaScore`.
  std::string results;
  std::vector<int> sheet;
  game::WallTime free_since;
  int bouts_since_entry = 0;
  std::vector<Meeting> meetings;

  bool has_played() const { return last_opponent.has_value(); }
  bool is_entered() const { return entry == Entry::active || entry == Entry::paused; }
  /// In the standings.
  bool is_listed() const { return entry == Entry::active || (entry != Entry::disqualified && has_played()); }
  bool is_on_streak() const { return wins_running >= 2; }
};

struct Leg {
  GameCode game;
  /// 0-0 if it was not played.
  std::optional<ByColor<int>> score;
  /// Of an agreed draw: how many moves the players had made.
  std::optional<int> agreed_after;
};

/// One pairing: a game, or two with the colours swapped.
struct Bout {
  /// From 1.
  std::int64_t number = 0;
  /// By their colours in the first game, as are `discs` and `points`.
  ByColor<Seat> players;
  std::int64_t opening = 0;
  std::vector<Leg> legs;
  bool is_over = false;
  ByColor<int> discs;
  /// None if it does not count.
  std::optional<ByColor<int>> points;

  /// What `first`, who had that colour in the first game, has in that one.
  static Color color_in(std::size_t leg, Color first) { return leg == 0 ? first : opponent(first); }
  /// W, D or L.
  char result_of(Color color) const {
    if (discs[color] == discs[opponent(color)]) return 'D';
    return discs[color] > discs[opponent(color)] ? 'W' : 'L';
  }
};

/// A line of the standings.
struct Standing {
  Seat seat = 0;
  /// Equals share one. It is 0 for a bot of the league that has no rating yet.
  int rank = 0;
  int performance = 0;
  std::optional<int> error;
  /// In the league: the pairings on which that rests, and whether those against its owner's bots are among
  /// them.
  std::optional<protocol::Tally> rated;
  bool counts_siblings = true;
};

/// The rows that one change writes.
struct Changes {
  std::map<Seat, Competitor> competitors;
  std::map<std::int64_t, Bout> bouts;
};

class Field {
 public:
  /// New seats follow the last without a gap.
  void apply(const Changes& changes);

  const std::vector<Competitor>& competitors() const { return competitors_; }
  const Competitor& operator[](Seat seat) const { return competitors_.at(seat); }
  std::optional<Seat> seat_of(PlayerId player) const;
  /// Those that are being played, by the game that is on.
  const std::map<GameCode, Bout>& bouts() const { return bouts_; }
  std::optional<GameCode> game_of(Seat seat) const { return games_.at(seat); }

 private:
  std::vector<Competitor> competitors_;
  std::unordered_map<PlayerId, Seat> seats_;
  std::map<GameCode, Bout> bouts_;
  std::vector<std::optional<GameCode>> games_;
};

/// A field as it will be. It copies only the rows that are changed.
class Edit {
 public:
  explicit Edit(const Field& field) : field_(field), size_(static_cast<int>(field.competitors().size())) {}

  const Field& before() const { return field_; }
  const Changes& changes() const { return changes_; }
  int size() const { return size_; }

  const Competitor& operator[](Seat seat) const;
  std::optional<Seat> seat_of(PlayerId player) const;
  Competitor& change(Seat seat) {
    return changes_.competitors.try_emplace(seat, (*this)[seat]).first->second;
  }
  Seat add(Competitor competitor);
  void put(const Bout& bout) { changes_.bouts[bout.number] = bout; }
  /// What `before` becomes.
  ArenaTotals totals(ArenaTotals before) const;

 private:
  const Field& field_;
  int size_;
  Changes changes_;
};

inline void count_result(protocol::Tally& tally, char result) {
  if (result == 'W') ++tally.wins;
  if (result == 'D') ++tally.draws;
  if (result == 'L') ++tally.losses;
}

inline protocol::Tally tally_of(const Meeting& meeting) {
  protocol::Tally tally;
  for (const char result : meeting.results) count_result(tally, result);
  return tally;
}

}  // namespace othello::tournament::arena
