#include "engine/records/roster.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/records/fields.hpp"
#include "engine/records/roster_rows.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

using Omitted = RosterOmission::Kind;

void omit(RosterReading& roster, Omitted kind, const RosterRow& row) {
  Cells cells = row.cells;
  std::erase(cells, "");
  roster.omissions.push_back({kind, row.line, fmt::format("{}", fmt::join(cells, ", "))});
}

/// Its first words are "Total" or the like.
bool is_total(const RosterRow& row) {
  for (const std::string& cell : row.cells) {
    const Wording wording = wording_of(plain_text(cell));
    if (wording.terms != 0 || wording.unknown_words > 0)
      return wording.has(Term::total) && wording.unknown_words == 0 && !leading_word(cell).empty();
  }
  return false;
}

/// Such as "12 players" or "Nombre de joueurs".
bool counts_players(const RosterRow& row) {
  const Wording wording = wording_of(plain_text(row.cells[0]));
  return wording.has(Term::player) && wording.unknown_words == 0 &&
         (is_digit(row.cells[0][0]) || wording.has_any({Term::name, Term::other, Term::rank}));
}

/// Whether the first line of a roster without a header is no player.
bool begins_with_title(const RosterRows& rows) {
  const auto has_cells = [](const RosterRow& row) { return row.cells.size() > 1; };
  if (rows.size() < 2 || has_cells(rows[0]) || rows[0].cells[0].starts_with('@')) return false;
  const std::string line = plain_text(rows[0].cells[0]);
  return wording_of(line).has_any({Term::heading, Term::event}) || line.ends_with(':') ||
         (rows[1].follows_gap && std::all_of(rows.begin() + 1, rows.end(), has_cells));
}

/// Leaves only the players' rows, and returns the header, if there is one.
Cells take_header(RosterRows& rows, RosterReading& roster, std::optional<bool> has_header) {
  const auto at = find_header(rows, has_header);
  Cells header = at ? rows[*at].cells : Cells();
  // The federation's list has none in the file.
  if (at && rows[*at].line > 0) roster.header_line = rows[*at].line;
  const std::size_t titles = at.value_or(!has_header && begins_with_title(rows) ? 1 : 0);
  const auto is_known = [](const std::string& cell) { return !wording_of(plain_text(cell)).keeps_to({}); };
  RosterRows players;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    // A header that has no known word may be a player after all.
    if (index == at && std::ranges::any_of(header, is_known)) continue;
    if (index < titles || (index != at && rows[index].cells[0].starts_with("# "))) {
      omit(roster, Omitted::title, rows[index]);
    } else if (rows[index].cells == header) {
      omit(roster, Omitted::header, rows[index]);
    } else if (is_total(rows[index]) || (index + 1 == rows.size() && counts_players(rows[index]))) {
      omit(roster, Omitted::total, rows[index]);
    } else {
      players.push_back(std::move(rows[index]));
    }
  }
  rows = std::move(players);
  return header;
}

std::string joined(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() ? "" : " ") + second;
}

/// Finds the id, the country and the club by their titles, where every cell below can be one.
void find_details(std::vector<RosterColumn>& columns, const RosterRows& rows) {
  using enum RosterColumn::Use;
  struct Detail {
    RosterColumn::Use use;
    std::string_view titles;
    std::size_t longest;
    bool (*fits)(char);
  };
  static constexpr std::array details{
      Detail{wof_id, "|wof|wof id|wof_id|wof-id|wofid|id wof|", 8, is_digit},
      Detail{country, "|country|nation|federation|pays|land|pais|国|国籍|", 3, is_letter},
      Detail{club, "|club|verein|クラブ|所属|", 60,
             [](char byte) { return static_cast<unsigned char>(byte) >= ' '; }}};
  for (const Detail& detail : details) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const auto fits = [&](const RosterRow& row) {
        const std::string cell = row.cell(column);
        return code_points(cell).size() <= detail.longest && std::ranges::all_of(cell, detail.fits);
      };
      const std::string title = "|" + without_case_or_accents(nfkc(columns[column].title)) + "|";
      if (columns[column].use != none || detail.titles.find(title) == std::string_view::npos ||
          !std::ranges::all_of(rows, fits))
        continue;
      columns[column].use = detail.use;
      break;
    }
  }
}

/// The cells that have that use.
std::string text_in(const RosterRow& row, const RosterReading& roster, RosterColumn::Use use) {
  std::string text;
  for (std::size_t column = 0; column < roster.columns.size(); ++column) {
    if (roster.columns[column].use == use) text = joined(text, row.cell(column));
  }
  // Our own export marks text so.
  return text.starts_with('\'') && text_cell(text.substr(1)).starts_with("\"'") ? text.substr(1) : text;
}

void add_player(RosterReading& roster, const RosterRow& row) {
  using enum RosterColumn::Use;
  const std::string given = text_in(row, roster, name);
  const std::string family = text_in(row, roster, family_name);
  RosterEntry entry{row.line, text_in(row, roster, account)};
  if (entry.name.empty())
    entry.name =
        is_east_asian(family) && is_east_asian(given) ? joined(family, given) : joined(given, family);
  entry.wof_id = text_in(row, roster, wof_id);
  entry.country = text_in(row, roster, country);
  entry.club = text_in(row, roster, club);
  if (!family.empty()) {
    entry.family_name = family;
    entry.given_name = given;
  }
  const std::string cell = text_in(row, roster, rating);
  const auto is_blank_or_figure = [](const std::string& each) { return each.empty() || read_rating(each); };
  // A line that was numbered in advance, or sums without a word.
  if (entry.name.empty() && cell.empty() && std::ranges::all_of(row.cells, is_blank_or_figure))
    return omit(roster, Omitted::no_name, row);

  const auto figure = read_rating(cell);
  if (figure && *figure >= 0 && *figure < 1e6) {
    entry.rating = static_cast<int>(std::lround(*figure));
  } else if (figure.value_or(0) >= 0 && std::ranges::any_of(plain_text(cell), is_digit)) {
    throw RosterProblem{RosterProblem::Kind::bad_rating, row.line, cell};
  } else if (!after_any(cell, "-").empty()) {
    roster.omissions.push_back({Omitted::no_rating, row.line, cell});
  }
  roster.entries.push_back(std::move(entry));
}

}  // namespace

RosterReading read_roster(std::string_view bytes, const RosterChoices& choices, std::size_t most) {
  RosterReading roster;
  try {
    RosterRows rows = rows_of(bytes, choices.encoding, 4 * most);
    const bool is_cut = rows.size() >= 4 * most;
    Cells header = take_header(rows, roster, choices.has_header);
    if (header.size() <= 1) split_list(rows, choices.rating != "none");
    // As "Name Rating" over "Ann Lee 1650".
    if (header.size() == 1 && wording_of(plain_text(header[0])).has(Term::rating)) header.clear();
    if (header.size() > 1) join_thousands(rows, header.size());
    if (rows.empty()) return roster;
    roster.columns = choose_columns(header, rows, choices);
    if (std::ranges::count(roster.columns, RosterColumn::Use::name, &RosterColumn::use) == 0)
      throw RosterProblem{RosterProblem::Kind::no_names};
    find_details(roster.columns, rows);
    for (const RosterRow& row : rows) {
      if (roster.entries.size() < most) add_player(roster, row);
    }
    if (is_cut && roster.entries.size() < most)
      throw RosterProblem{RosterProblem::Kind::too_long, rows.back().line};
  } catch (const RosterProblem& problem) {
    roster.problem = problem;
  }
  std::ranges::sort(roster.omissions, {}, &RosterOmission::line);
  return roster;
}

}  // namespace othello::records
