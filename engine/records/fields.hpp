#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "engine/records/record.hpp"
#include "engine/records/source.hpp"

/// The values that several formats spell alike.
namespace othello::records {

/// A name or the like as `Record` holds it. Bytes that are not UTF-8 are read in `encoding`, or else as
/// Latin-1.
std::string clean_text(std::string_view bytes, const std::string& encoding = {});

/// Sets `date`, and `utc_time` if the text has one.
void read_date(Record& record, std::string_view text);
void read_utc_time(Record& record, const std::string& text);
void set_time(Record& record, std::time_t unix_seconds);
/// 2026.12.25.
std::string dotted_date(const Record& record);

/// [[h:]m:]s, with any fraction.
std::optional<Millis> read_duration(std::string_view text);
/// 0:04:58.25.
std::string duration_text(Millis duration);
/// 298.25.
std::string seconds_text(Millis duration);

/// The colour that any format's mark for a disc or a side stands for.
std::optional<Color> color_of_mark(char mark);
bool is_board_mark(char mark);
/// 64 such marks.
Board board_of(std::string_view marks);
Broken other_size(std::string_view size);

/// The result with that official score for Black, or that lead of Black's, if there can be one.
std::optional<Result> result_by_score(int black, Reason reason = Reason::other);
std::optional<Result> result_by_margin(double margin, Reason reason = Reason::other);
/// Of 33-31, Black first, or 1/2-1/2. Programs disagree on whose win 1-0 is, so that gives none.
std::optional<Result> read_score(std::string_view text, Reason reason = Reason::other);
int margin_of(const Result& result);

/// Sets `game` and `result`. The board decides a game that was played out, unless it was lost on time or
/// adjudicated.
void conclude(Record& record, const Game& game, const std::optional<Result>& stated);

}  // namespace othello::records
