#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/record.hpp"
#include "protocol/library.hpp"
#include "server/model/game/record.hpp"

/// Collections of games, and the index by which positions and names are found in them.
namespace othello::library {

/// A game as a collection keeps it. It is replayed only as far as a question needs.
struct FiledGame {
  /// Empty for the standard start with Black to move.
  std::string start;
  std::string moves;
  /// The site's own games have a `code` in place of names, which may change.
  ByColor<std::string> names;
  std::optional<protocol::GameCode> code;
  std::string event;
  /// 0 if it is not known.
  int year = 0;
  std::optional<int> black_score;
  Reason reason = Reason::other;
  /// What a search finds it by, as `words_of` gives them. On this site a player's word is their id.
  ByColor<std::string> player_words;
  std::string event_words;

  static FiledGame of(const records::Record& record);
  static FiledGame of(const game::GameRecord& record);
  static FiledGame of(const Game& game);

  /// Until the board has that many discs, or to its end.
  Game replayed(int discs = Square::count) const;
  std::optional<Result> result() const;
  /// Without the names of this site's players.
  protocol::ListedGame listed() const;

  bool operator==(const FiledGame&) const = default;
};

/// The first few, without case, accents or punctuation, and each followed by a space.
std::string words_of(std::string_view name);

int discs_on(const Board& board);

}  // namespace othello::library
