#include "protocol/roster.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/csv.hpp"
#include "engine/text/decoder.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::protocol {

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// An open quote is looked for a close this far, which keeps reading linear.
constexpr int most_lines_a_row = 50;

struct Row {
  int line = 0;
  Cells cells;
};

Refusal fault(int line, const std::string& cause) {
  return {ErrorCode::bad_message, fmt::format("line {} of the roster: {}", line, cause)};
}

/// In UTF-8, with each line ending in \n.
std::string text_of(std::string_view bytes) {
  require(bytes.size() <= largest_roster, "the roster is larger than 1 MiB");
  require(!bytes.starts_with("PK\3\4") && !bytes.starts_with("\xD0\xCF\x11\xE0"),
          "that is a workbook: save it as CSV first");
  auto decoder = Decoder::if_utf16(bytes);
  // What Excel calls plain CSV is in this code page in western Europe and the Americas.
  if (!decoder && std::ranges::count(code_points(bytes), not_utf8) > 0)
    decoder = Decoder::from("WINDOWS-1252");
  const std::string decoded = decoder ? decoder->decode(bytes) : std::string(bytes);
  std::string text;
  for (std::size_t at = 0; at < decoded.size(); ++at) {
    if (decoded.compare(at, byte_order_mark.size(), byte_order_mark) == 0) {
      at += byte_order_mark.size() - 1;
    } else if (decoded.compare(at, 2, "\r\n") != 0) {
      text += decoded[at] == '\r' ? '\n' : decoded[at];
    }
  }
  return text;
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

/// The rows that are not empty, as far as a roster can reach.
std::vector<Row> rows_in(std::string_view text, char delimiter) {
  std::vector<Row> rows;
  for (int line = 1; !text.empty() && std::ssize(rows) < 2 * std::ptrdiff_t{most_entrants}; ++line) {
    Row row{line};
    std::string whole(take_until(text, '\n'));
    auto cells = split_cells(whole, delimiter);
    for (; !cells; ++line) {
      if (text.empty() || line - row.line == most_lines_a_row)
        throw fault(row.line, "a quote is never closed");
      whole.append("\n").append(take_until(text, '\n'));
      cells = split_cells(whole, delimiter);
    }
    while (!cells->empty() && trimmed(cells->back()).empty()) cells->pop_back();
    for (const std::string& cell : *cells) row.cells.push_back(tidy(cell));
    if (!row.cells.empty() && !row.cells.front().starts_with("```")) rows.push_back(std::move(row));
  }
  return rows;
}

/// The one that most of the first lines have outside quotes.
char delimiter_of(std::string_view text) {
  char best = ',';
  int most = 0;
  for (const char delimiter : {'\t', ';', ','}) {
    int lines = 0;
    std::string_view rest = text;
    for (int line = 0; line < 20; ++line)
      lines += split_cells(take_until(rest, '\n'), delimiter).value_or(Cells()).size() > 1 ? 1 : 0;
    if (lines > most) best = delimiter;
    most = std::max(most, lines);
  }
  return best;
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
      std::string title = lower_case(header[index]);
      std::erase_if(title, [](char letter) { return !is_letter(letter); });
      if (std::ranges::count(titles, title) > 0) return index;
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
  constexpr std::size_t longest = 40;
  // That folds full-width digits too, and drops spaces.
  std::string cell = text.size() <= longest ? name_key(text) : "";
  if (cell.size() == 5 && (cell[1] == ',' || cell[1] == '.')) cell.erase(1, 1);
  std::ranges::replace(cell, ',', '.');
  const auto number = number_in<double>(cell);
  return number && *number >= 0 && *number < 1e6 ? std::optional(static_cast<int>(std::lround(*number)))
                                                 : std::nullopt;
}

RosterLine line_of(const Cells& cells, const Columns& columns) {
  RosterLine line;
  const auto cell = [&](std::size_t index) { return index < cells.size() ? cells[index] : ""; };
  const auto add = [&](const std::string& part) {
    line.name += (line.name.empty() || part.empty() ? "" : " ") + part;
  };
  for (const std::size_t index : columns.name) add(cell(index));
  if (columns.rating) {
    const std::string rating = cell(*columns.rating);
    line.rating = rating_in(rating);
    if (!line.rating && std::ranges::any_of(rating, is_digit))
      throw Refusal{ErrorCode::bad_message, quote(rating) + " is not a rating"};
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

Roster read_roster(std::string_view bytes) {
  constexpr std::ptrdiff_t most_titles = 5;
  std::string text = text_of(bytes);
  char delimiter = delimiter_of(text);
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    delimiter = text[4];
    text.erase(0, 5);
  }
  std::vector<Row> rows = rows_in(text, delimiter);
  Columns columns;
  for (auto row = rows.begin(); row != rows.end() && row - rows.begin() <= most_titles; ++row) {
    const Columns named = columns_in(row->cells);
    if (named.is_guessed()) continue;
    columns = named;
    rows.erase(rows.begin(), row + 1);
    break;
  }
  if (!rows.empty() && lower_case(rows.back().cells.front()) == "total") rows.pop_back();
  Roster roster;
  std::map<std::string, int> lines;
  for (const auto& [number, cells] : rows) {
    try {
      RosterLine line = line_of(cells, columns);
      require(!line.name.empty(), "it has no name");
      line.validate();
      require(std::ssize(roster.entrants) < most_entrants, "a tournament takes 512 players at most");
      if (const auto [first, is_new] = lines.emplace(person_key(line.name), number); !is_new)
        throw Refusal{ErrorCode::bad_message, fmt::format("{} is on line {} too; tell the two apart",
                                                          quote(line.name), first->second)};
      roster.entrants.push_back(std::move(line));
    } catch (const Refusal& refusal) {
      throw fault(number, refusal.message);
    }
  }
  require(!roster.entrants.empty(), "the roster names nobody");
  return roster;
}

}  // namespace othello::protocol
