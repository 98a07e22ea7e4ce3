#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/federation.hpp"

/// The federation's joueurs.txt. It is kept as one text, with a line for each player that begins with the
/// words by which they are found: one row is stored in a moment, where tens of thousands would hold up every
/// game.
namespace othello::tournament {

inline constexpr int most_listed_players = 100'000;

struct ReadList {
  /// As it is stored.
  std::string text;
  protocol::LoadedList outcome;
};

Outcome<ReadList> read_player_list(std::string_view bytes, const std::string& encoding);

/// Refers to a stored list.
struct ListedPlayer {
  std::string_view words;
  std::int64_t id = 0;
  std::string_view country;
  int rating = 0;
  std::string_view family_name;
  std::string_view given_name;

  protocol::RosterLine as_entrant() const;
};

std::vector<ListedPlayer> players_in(std::string_view list);

/// Those with a name or id that begins with each of the words typed, whatever their case and accents. The
/// likeliest come first: by the family name, and then the strongest.
std::vector<ListedPlayer> search_list(std::string_view list, std::string_view typed);

/// A name's words in the form in which they are compared, each after a space.
std::string search_words(std::string_view name);

/// Of "BELMOR, Ana". Without a comma, the words in capitals are the family name, or else the last word is.
protocol::Registration split_name(std::string_view name);

}  // namespace othello::tournament
