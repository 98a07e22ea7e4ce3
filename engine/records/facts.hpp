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
  result, winner, event, round, site, date, year, side, notes,
  // clang-format on
};

/// As they were written.
using Facts = std::map<Fact, std::string>;

std::optional<Fact> fact_called(std::string_view title);

/// Those of a line with one "key: value" or several, or with only a result or the side to move.
Facts facts_in(std::string_view line);

/// Fills `record` with them and with `game`.
void describe(Record& record, const Game& game, Facts facts, Notes& notes);

}  // namespace othello::records
