#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/tournaments.hpp"

namespace othello::protocol {

inline constexpr std::size_t largest_roster = std::size_t{1} << 20U;

struct Roster {
  std::vector<RosterLine> entrants;

  static void fields(auto& self, auto&& field) { field("entrants", self.entrants); }
};

/// The players in a file, checked as `add_entrants` checks them. Throws `Refusal`, with the line at fault.
Roster read_roster(std::string_view bytes);

std::string write(const Roster& roster);

}  // namespace othello::protocol
