#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "protocol/ratings.hpp"

namespace othello::cli {

/// What standard output can show.
struct Style {
  bool has_color = false;
  bool is_utf8 = false;

  /// From the locale, NO_COLOR, TERM, and whether it is a terminal.
  static Style detect();

  /// Text from the server, which cannot then steer the terminal.
  std::string safe(std::string_view text) const;
  /// A member as "@Ann (1520)". No guest's name begins with @.
  std::string nameplate(const protocol::Player& player, bool with_slow_rating = false) const;
  /// `codes` are ANSI's, such as "1;33".
  std::string painted(std::string_view codes, std::string_view text) const;
};

/// Whether standard output is a terminal that takes escape sequences.
bool is_smart_terminal();

/// The date and time in this computer's zone, for fmt's `%Y` and the like.
std::tm local_time(protocol::Millis since_epoch);

/// "2d 23h", "5h 12m" or "40m".
std::string span_text(protocol::Millis span);
/// "4:59", "0:09.4" near the end, or "2d 23h".
std::string clock_text(protocol::Millis left);
/// "5+3", "3d/move" or "untimed".
std::string time_control_text(const std::optional<protocol::TimeControl>& control);

/// "1520", or "1520?" while it is provisional.
std::string rating_text(const protocol::Membership& member);

/// "3 won, 0 drawn, 1 lost".
std::string tally_text(const protocol::Tally& tally);
/// "Thu 2027-03-25 19:00 CET", in this computer's zone.
std::string date_text(protocol::Millis since_epoch);
/// " until" and that date, or nothing for what has no end.
std::string until_text(const std::optional<protocol::Millis>& end);

/// "5+3, rated, White moves first".
std::string terms_text(const protocol::Terms& terms);

}  // namespace othello::cli
