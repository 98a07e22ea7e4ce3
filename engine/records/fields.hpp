#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/records/record.hpp"

/// The values that several formats spell alike.
namespace othello::records {

/// A name or the like as `Record` holds it.
std::string clean_text(std::string_view given);

/// Takes 1650, 1650.4, 1650?, 1 650, 1,650 and 1.650,00.
std::optional<double> read_rating(std::string_view text);

/// [[h:]m:]s, with any fraction.
std::optional<Millis> read_duration(std::string_view text);
/// 0:04:58.25.
std::string duration_text(Millis duration);
/// 298.25.
std::string seconds_text(Millis duration);

/// The result with that official score for Black, or that lead of Black's, if there can be one.
std::optional<Result> result_by_score(int black, Reason reason = Reason::other);
std::optional<Result> result_by_margin(double margin, Reason reason = Reason::other);
/// Of 33-31, Black first unless the colours are named; 1/2-1/2; B+12; or words such as "White resigns".
/// Programs disagree on whose win 1-0 is, so that gives none.
std::optional<Result> read_score(std::string_view text, Reason reason = Reason::other);
int margin_of(const Result& result);

/// Sets `game` and `result`. The board decides a game that was played out, unless it was lost on time or
/// adjudicated.
void conclude(Record& record, const Game& game, const std::optional<Result>& stated);

}  // namespace othello::records
