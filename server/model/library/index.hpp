#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/model/library/canonical.hpp"
#include "server/model/library/filed_game.hpp"

/// A collection only grows, and its games are numbered from 0. Each full segment of them has an inverted
/// index, which is written once. The few games after the last segment are replayed for each question.
namespace othello::library {

/// It is on disk, as are the keys.
inline constexpr int segment_games = 1024;

/// A hash of something that games are found by.
using Key = std::uint64_t;

/// For the side of a `Hit`. The numbers are on disk.
enum class Ending : std::uint8_t { unknown, win, draw, loss };

/// A game that has what a key stands for.
struct Hit {
  static constexpr std::uint8_t no_move = Square::count;

  int game = 0;
  std::uint16_t year = 0;
  /// Of a position: the index of the square that was played, in the canonical form.
  std::uint8_t move : 7 = no_move;
  /// Of a position, its canonical side; of a player's name, that player's colour.
  bool is_white : 1 = false;
  Ending ending = Ending::unknown;

  Color side() const { return is_white ? Color::white : Color::black; }
  bool operator==(const Hit&) const = default;
};

struct Posting {
  Key key = 0;
  Hit hit;
};

/// A word to search by.
struct Term {
  enum class Field : std::uint8_t { player, event };
  Field field = Field::player;
  /// One of `words_of`.
  std::string_view word;
  /// It need only begin a word.
  bool is_prefix = false;
};

Key key_of(const Canonical& position);
Key key_of(const Term& term);
/// Every game has this one.
Key key_of_all();

/// Of games with the numbers from `first` on, ordered by key, game and side.
std::vector<Posting> postings_of(std::span<const FiledGame> games, int first);

// The same for one game and one key, without an index.
std::optional<Hit> hit_in(const FiledGame& game, int number, const Canonical& position);
void add_hits_in(std::vector<Hit>& hits, const FiledGame& game, int number, const Term& term);
Hit hit_of(const FiledGame& game, int number, Color side = Color::black);

/// What tells a game from others, however its board is turned and whichever colour began.
struct Fingerprint {
  std::uint64_t of_moves = 0;
  /// With the players and the year. The same as `of_moves` if it names no player.
  std::uint64_t of_game = 0;

  static Fingerprint of(const FiledGame& game);
};

}  // namespace othello::library
