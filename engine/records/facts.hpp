#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/records/problem.hpp"
#include "engine/records/record.hpp"

/// What a column's title, or a line such as "Black: Ann", tells of a game.
namespace othello::records {

enum class Fact : std::uint8_t {
  // clang-format off
  black, white, black_rating, white_rating, black_score, white_score,
  result, winner, margin, ending, event, round, site, date, year, side, notes,
  // clang-format on
};

/// As they were written.
using Facts = std::map<Fact, std::string>;

std::optional<Fact> fact_called(std::string_view title);

/// Those of a line with one "key: value" or several, or with only a result or the side to move.
Facts facts_in(std::string_view line);

/// Whether it is like "Players: Ann, Bo" or "Ann vs Bo", which tell no colours.
bool names_players(std::string_view plain);

/// The round of a line such as "Round 3", which heads the games below it.
std::optional<std::string> round_headed_by(std::string_view plain);

/// With "black" and "white" in the place of those players' names.
std::string with_colors_for_names(std::string text, const Facts& facts);

/// Fills `record` with them and with `game`.
void describe(Record& record, const Game& game, Facts facts, Notes& notes);

}  // namespace othello::records
