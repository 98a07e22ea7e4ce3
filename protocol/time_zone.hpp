#pragma once

#include <chrono>
#include <string>
#include <string_view>

/// Time zones by their IANA names, with ICU's rules.
namespace othello::protocol {

using UtcTime = std::chrono::sys_time<std::chrono::milliseconds>;
/// What a calendar and a clock on the wall show.
using LocalTime = std::chrono::local_time<std::chrono::milliseconds>;

/// The name as IANA spells it, from any case. Throws `Refusal` if there is no such zone.
std::string clean_time_zone(std::string_view name);
/// This computer's.
std::string own_time_zone();

LocalTime local_time(UtcTime time, const std::string& zone);
/// A time that the change to summer time skips falls an hour later. Of one that comes twice, it is the first.
UtcTime utc_time(LocalTime time, const std::string& zone);

}  // namespace othello::protocol
