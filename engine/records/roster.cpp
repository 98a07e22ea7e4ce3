#include "engine/records/roster.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/source.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/decoder.hpp"
#include "engine/text/table.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {

namespace {

using Fault = RosterProblem::Kind;

struct NumberedRow {
  int line = 0;
  Cells cells;
};

/// In UTF-8, with each line ending in \n.
std::string roster_text(std::string_view bytes) {
  std::istringstream input{std::string(bytes)};
  Source source(input);
  source.read_as_text();
  const std::string_view text = source.peek(3 * bytes.size());
  // What Excel calls plain CSV is in this code page in western Europe and the Americas.
  auto decoder =
      std::ranges::count(code_points(text), not_utf8) > 0 ? Decoder::from("WINDOWS-1252") : std::nullopt;
  CodePoints points = code_points(decoder ? decoder->decode(text) : text);
  // Files that were joined have a byte-order mark each.
  std::erase(points, CodePoint{0xFEFF});
  return utf8_of(points);
}

std::string tidy(std::string_view cell) {
  constexpr CodePoint no_break_space = 0xA0;
  CodePoints points = code_points(cell);
  std::ranges::replace_if(
      points, [](CodePoint point) { return point == '\n' || point == '\t' || point == no_break_space; }, ' ');
  points.erase(
      std::ranges::unique(points, [](CodePoint one, CodePoint next) { return one == ' ' && next == ' '; })
          .begin(),
      points.end());
  return std::string(trimmed(utf8_of(points)));
}

/// Those that are not empty. Throws `RosterProblem`.
std::vector<NumberedRow> rows_in(std::string_view text, char delimiter, std::size_t most) {
  std::vector<NumberedRow> rows;
  for (int line = 1; !text.empty() && rows.size() < most; ++line) {
    auto found = first_row(text, delimiter);
    if (!found) throw RosterProblem{Fault::open_quote, line};
    Cells& cells = found->cells;
    while (!cells.empty() && trimmed(cells.back()).empty()) cells.pop_back();
    for (std::string& cell : cells) cell = tidy(cell);
    if (!cells.empty() && !cells.front().starts_with("```")) rows.push_back({line, std::move(cells)});
    line += static_cast<int>(std::ranges::count(text.substr(0, found->size), '\n'));
    text.remove_prefix(std::min(found->size + 1, text.size()));
  }
  return rows;
}

struct Columns {
  /// Joined, they are the name.
  std::vector<std::size_t> name;
  std::optional<std::size_t> rating;
  /// Without a header, each cell is taken for what it looks like.
  bool is_guessed() const { return name.empty(); }
};

Columns columns_in(const Cells& header) {
  const auto column = [&](std::initializer_list<std::string_view> titles) -> std::optional<std::size_t> {
    for (std::size_t index = 0; index < header.size(); ++index) {
      if (std::ranges::count(titles, column_key(header[index])) > 0) return index;
    }
    return std::nullopt;
  };
  // Without their accents: "prnom" is prénom.
  const auto given = column({"firstname", "first", "givenname", "forename", "vorname", "prnom", "voornaam"});
  const auto family = column({"lastname", "last", "surname", "familyname", "nachname", "achternaam"});
  const auto whole =
      column({"name", "names", "player", "players", "playername", "fullname", "yourname", "student",
              "studentname", "participant", "nom", "naam", "nome", "nombre", "spieler", "joueur"});
  Columns columns{.rating = column({"rating", "rtg", "elo", "wofrating", "classement", "wertung"})};
  // Beside only one part of the name, "name" is the other.
  const bool has_both_parts = given && family;
  for (const auto& part : {given, has_both_parts ? std::nullopt : whole, family}) {
    if (part) columns.name.push_back(*part);
  }
  return columns;
}

/// Takes 1650, 1650.4, 1650,4 and 1,650.
std::optional<int> rating_in(std::string_view text) {
  constexpr CodePoint full_width = 0xFF00 - 0x20;
  CodePoints points = code_points(text);
  for (CodePoint& point : points) point -= point > 0xFF00 && point < 0xFF5F ? full_width : 0;
  // Some languages group digits with a space, which may be a narrow one.
  std::erase_if(points, [](CodePoint point) {
    return point == ' ' || point == 0x2009 || point == 0x202F || point == 0x3000;
  });
  std::string cell = utf8_of(points);
  if (cell.size() == 5 && (cell[1] == ',' || cell[1] == '.')) cell.erase(1, 1);
  std::ranges::replace(cell, ',', '.');
  const auto number = number_in<double>(cell);
  return number && *number >= 0 && *number < 1e6 ? std::optional(static_cast<int>(std::lround(*number)))
                                                 : std::nullopt;
}

/// Throws `RosterProblem`.
RosterEntry entry_of(const NumberedRow& row, const Columns& columns) {
  const Cells& cells = row.cells;
  RosterEntry line{row.line};
  const auto cell = [&](std::size_t index) { return index < cells.size() ? cells[index] : ""; };
  const auto add = [&](const std::string& part) {
    line.name += (line.name.empty() || part.empty() ? "" : " ") + part;
  };
  for (const std::size_t index : columns.name) add(cell(index));
  if (columns.rating) {
    const std::string rating = cell(*columns.rating);
    line.rating = rating_in(rating);
    if (!line.rating && std::ranges::any_of(rating, is_digit))
      throw RosterProblem{Fault::bad_rating, row.line, rating};
  }
  for (const std::string& each : columns.is_guessed() ? cells : Cells()) {
    const bool is_address = each.find('@', 1) != std::string::npos;
    if (!rating_in(each) && !is_address) add(each);
    if (!line.name.empty() && !line.rating) line.rating = rating_in(each);
  }
  // Our own export marks text so.
  if (line.name.starts_with('\'') && text_cell(line.name.substr(1)).starts_with("\"'")) line.name.erase(0, 1);
  return line;
}

}  // namespace

std::variant<std::vector<RosterEntry>, RosterProblem> read_roster(std::string_view bytes,
                                                                  std::size_t most) try {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    return RosterProblem{Fault::workbook};
  constexpr std::ptrdiff_t most_titles = 5;
  std::string text = roster_text(bytes);
  char delimiter = delimiter_of(text, "\t;,");
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    delimiter = text[4];
    text.erase(0, 5);
  }
  std::vector<NumberedRow> rows = rows_in(text, delimiter, most + most_titles + 2);
  Columns columns;
  for (auto row = rows.begin(); row != rows.end() && row - rows.begin() <= most_titles; ++row) {
    const Columns named = columns_in(row->cells);
    if (named.is_guessed()) continue;
    columns = named;
    rows.erase(rows.begin(), row + 1);
    break;
  }
  if (!rows.empty() && lower_case(rows.back().cells.front()) == "total") rows.pop_back();
  std::vector<RosterEntry> entries;
  for (const NumberedRow& row : rows) {
    if (entries.size() < most) entries.push_back(entry_of(row, columns));
  }
  return entries;
} catch (const RosterProblem& problem) {
  return problem;
}

}  // namespace othello::records
