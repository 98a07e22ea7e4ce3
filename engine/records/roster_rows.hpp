#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/records/roster.hpp"
#include "engine/text/table.hpp"

/// The steps of reading a roster. They throw `RosterProblem`.
namespace othello::records {

struct RosterRow {
  int line = 0;
  /// Without empty ones at the end, and so at least one.
  Cells cells;
  bool follows_gap = false;

  std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

using RosterRows = std::vector<RosterRow>;

/// In UTF-8, with each line ending in \n.
std::string decoded_text(std::string_view bytes, const std::string& encoding);

/// Of joueurs.txt: a header, and then the id, name, rating and country of its first `most` players.
RosterRows federation_rows(std::string_view text, std::size_t most);

/// The first `most` rows that are not empty.
RosterRows rows_of(std::string_view bytes, const std::string& encoding, std::size_t most);

/// Makes "1. Ann Lee 1650" the two cells that a table would have, and a lone line of names a row for each.
void split_list(RosterRows& rows, bool has_ratings);

/// Mends a row that is longer than the header because 1,650 was written without quotes.
void join_thousands(RosterRows& rows, std::size_t columns);

/// The index of the row with the columns' titles, if there is one.
std::optional<std::size_t> find_header(const RosterRows& rows, std::optional<bool> has_header);

/// `header` is empty if there is none.
std::vector<RosterColumn> choose_columns(const Cells& header, const RosterRows& rows,
                                         const RosterChoices& choices);

}  // namespace othello::records
