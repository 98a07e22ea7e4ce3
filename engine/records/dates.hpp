#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "engine/records/record.hpp"

namespace othello::records {

/// Sets `date`, and `utc_time` if the text has one. A date whose day and month could be confused, or that is
/// none, is kept as it was written.
void read_date(Record& record, std::string_view text);
void read_utc_time(Record& record, const std::string& text);
void set_time(Record& record, std::time_t unix_seconds);
/// 2026.12.25.
std::string dotted_date(const Record& record);

}  // namespace othello::records
