#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/roster.hpp"
#include "protocol/server_message.hpp"

namespace othello::protocol {

inline constexpr std::size_t largest_roster = std::size_t{1} << 20U;

/// The players in a file, and how it was read.
struct Roster {
  struct Column : records::RosterColumn {
    static void fields(auto& self, auto&& field) {
      field("title", self.title);
      field("example", self.example);
      field("use", self.use);
    }
  };

  struct Omission : records::RosterOmission {
    static void fields(auto& self, auto&& field) {
      field("line", self.line);
      field("kind", self.kind);
      field("text", self.text);
    }
  };

  /// Checked as `add_entrants` checks them. There are none if there is a `problem`.
  std::vector<RosterLine> entrants;
  std::vector<Column> columns;
  std::optional<int> header_line;
  std::vector<Omission> left_out;
  /// With the line at fault.
  std::optional<Refusal> problem;

  static void fields(auto& self, auto&& field) {
    field("entrants", self.entrants);
    field("columns", self.columns);
    field("header_line", self.header_line);
    field("left_out", self.left_out);
    const Omittable<Error> problem = self.problem ? std::optional(Error::of(*self.problem)) : std::nullopt;
    field("problem", problem);
  }
};

Roster read_roster(std::string_view bytes, const records::RosterChoices& choices = {});

std::string write(const Roster& roster);

}  // namespace othello::protocol
