#include "engine/text/table.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/text/ascii.hpp"

namespace othello {

std::optional<Cells> split_cells(std::string_view text, char delimiter) {
  Cells row(1);
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == delimiter && !is_quoted) {
      row.emplace_back();
    } else if (letter == '"' && is_quoted && text.substr(at + 1).starts_with('"')) {
      row.back() += text[++at];
    } else if (letter == '"' && (is_quoted || after_any(row.back()).empty())) {
      is_quoted = !is_quoted;
    } else {
      row.back() += letter;
    }
  }
  if (is_quoted) return std::nullopt;
  return row;
}

std::optional<TableRow> first_row(std::string_view text, char delimiter) {
  constexpr int most_lines = 100;
  std::size_t size = std::min(text.find('\n'), text.size());
  for (int lines = 0; lines < most_lines; ++lines) {
    if (auto cells = split_cells(text.substr(0, size), delimiter)) return TableRow{std::move(*cells), size};
    if (size == text.size()) break;
    size = std::min(text.find('\n', size + 1), text.size());
  }
  return std::nullopt;
}

char delimiter_of(std::string_view text, std::string_view candidates) {
  const auto merit = [text](char delimiter) {
    int lines = 0;
    std::size_t fewest_cells = 0;
    std::string_view rest = text;
    for (int line = 0; line < 20; ++line) {
      const std::size_t cells = split_cells(take_until(rest, '\n'), delimiter).value_or(Cells()).size();
      if (cells > 1) fewest_cells = lines++ == 0 ? cells : std::min(fewest_cells, cells);
    }
    return std::pair(lines, fewest_cells);
  };
  return std::ranges::max(candidates, {}, merit);
}

namespace {

bool would_be_converted(std::string_view text) {
  if (text.empty()) return false;
  const std::string word = lower_case(leading(text, is_letter));
  // Spreadsheets also take the full-width signs, which begin with these bytes, for the start of a formula.
  if (word.empty()) return static_cast<unsigned char>(text.front()) < 0x80 || text.starts_with("\xEF\xBC");
  const auto begins = [&](std::string_view month) { return word.size() >= 3 && month.starts_with(word); };
  constexpr auto months =
      std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                       "august", "september", "october", "november", "december"});
  const std::string_view rest = after_any(text.substr(word.size()), " -/.");
  return rest.empty() ? word == "true" || word == "false"
                      : is_digit(rest.front()) && std::ranges::any_of(months, begins);
}

}  // namespace

std::string text_cell(std::string_view text) {
  std::string cell = would_be_converted(text) ? "\"'" : "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    cell += text[at];
    if (text[at] == '"') cell += '"';
    // Where the list separator is a semicolon, a spreadsheet starts a cell here in spite of the quotes.
    if (text[at] == ';' && after_any(text.substr(at + 1), " \"").find_first_of("=+-@") == 0) cell += '\'';
  }
  return cell + '"';
}

}  // namespace othello
