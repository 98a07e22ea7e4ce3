#pragma once

#include "protocol/values.hpp"

/// The messages about slow games, but for `conditional_moves`, which goes to a game.
namespace othello::protocol {

/// In a calendar year.
inline constexpr int vacation_days = 30;
inline constexpr int most_conditional_lines = 30;
inline constexpr int longest_conditional_line = 30;

struct AskVacation {
  static constexpr std::string_view type = "vacation";
  Omittable<int> days;

  static void fields(auto& self, auto&& field) { field("days", self.days); }
  void validate() const;
};

struct VacationNews {
  static constexpr std::string_view type = "vacation";
  int days_left = 0;
  std::optional<Millis> until;

  static void fields(auto& self, auto&& field) {
    field("days_left", self.days_left);
    field("until", self.until);
  }
};

struct ConditionalNews {
  static constexpr std::string_view type = "conditional_moves";
  GameCode game;
  std::int64_t version = 0;
  std::vector<std::string> lines;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("version", self.version);
    field("lines", self.lines);
  }
};

}  // namespace othello::protocol
