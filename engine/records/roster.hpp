#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Players from a spreadsheet's CSV, a plain list or the federation's file; docs/tournaments.md says what it
/// takes.
namespace othello::records {

/// What the director has chosen. Whatever is empty is found from the file. A column is given by its number
/// from 1, its letter or its title, or as "none".
struct RosterChoices {
  std::string encoding;
  /// The whole name, or the given name.
  std::string name;
  std::string family_name;
  std::string rating;
  std::optional<bool> has_header;
};

struct RosterColumn {
  enum class Use : std::uint8_t { none, name, family_name, rating, account, wof_id, country, club };
  /// Empty without a header.
  std::string title;
  /// Its first cell that is not empty.
  std::string example;
  Use use = Use::none;
};

constexpr auto words(RosterColumn::Use /*tag*/) {
  return std::to_array<std::string_view>(
      {"none", "name", "family_name", "rating", "account", "wof_id", "country", "club"});
}

struct RosterEntry {
  int line = 0;
  /// As the file has it, and so perhaps empty or unfit.
  std::string name;
  std::optional<int> rating;
  /// Each is empty unless a column has it.
  std::string wof_id;
  std::string country;
  std::string club;
  std::string family_name;
  std::string given_name;
};

/// Something in the file that is no player, or no rating.
struct RosterOmission {
  enum class Kind : std::uint8_t { title, total, header, no_name, no_rating };
  Kind kind = Kind::title;
  int line = 0;
  std::string text;
};

constexpr auto words(RosterOmission::Kind /*tag*/) {
  return std::to_array<std::string_view>({"title", "total", "header", "no_name", "no_rating"});
}

struct RosterProblem {
  enum class Kind : std::uint8_t {
    workbook,
    undecodable,
    open_quote,
    bad_rating,
    no_such_column,
    no_names,
    too_long
  };
  Kind kind = Kind::workbook;
  int line = 0;
  /// The cell, the column or the encoding at fault.
  std::string text;
};

struct RosterReading {
  /// Known also after most problems, so that others can be chosen.
  std::vector<RosterColumn> columns;
  std::optional<int> header_line;
  std::vector<RosterEntry> entries;
  std::vector<RosterOmission> omissions;
  std::optional<RosterProblem> problem;
};

/// It stops after `most` players.
RosterReading read_roster(std::string_view bytes, const RosterChoices& choices, std::size_t most);

}  // namespace othello::records
