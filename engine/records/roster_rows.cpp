#include "engine/records/roster_rows.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "engine/records/source.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

/// In UTF-8, with each line ending in \n.
std::string roster_text(std::string_view bytes, const std::string& encoding) {
  std::istringstream input{std::string(bytes)};
  Source source(input);
  source.read_as_text(encoding.empty() ? "UTF-8" : encoding);
  const std::string_view text = source.peek(std::string_view::npos);
  if (const auto at = std::min(text.find(Decoder::undecodable), text.find('\0'));
      at != std::string_view::npos) {
    const auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
    throw RosterProblem{RosterProblem::Kind::undecodable, line, source.encoding()};
  }
  CodePoints points = code_points(text);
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

bool names_country(std::string_view line) {
  line = after_any(line);
  return lower_case(line.substr(0, 4)) == "pays" && after_any(line.substr(4)).starts_with('=');
}

bool is_federation_list(std::string_view text) {
  if (text.find("%_<") != std::string_view::npos) return true;
  while (!text.empty()) {
    if (names_country(take_until(text, '\n'))) return true;
  }
  return false;
}

/// joueurs.txt has lines such as "59001 BELMOR, Ana  %_<1810>". Any other % begins a comment.
RosterRows federation_rows(std::string_view text, std::size_t most) {
  RosterRows rows;
  for (int number = 1; !text.empty() && rows.size() < most; ++number) {
    std::string line(take_until(text, '\n'));
    for (auto at = line.find("%_"); at != std::string::npos; at = line.find("%_", at))
      line.replace(at, 2, "  ");
    std::string_view rest = trimmed(std::string_view(line).substr(0, line.find('%')));
    if (rest.empty() || names_country(rest)) continue;
    const std::string id(leading(rest, is_digit));
    rest.remove_prefix(id.size());
    const std::string name = tidy(take_until(rest, '<'));
    rows.push_back({number, {id, name, tidy(take_until(rest, '>'))}});
  }
  rows.insert(rows.begin(), {0, {"Id", "Name", "Rating"}});
  return rows;
}

/// Of chat and Markdown: a fence, or the rule under a table's header.
bool is_decoration(const Cells& cells) {
  return cells.front().starts_with("```") ||
         std::ranges::all_of(cells, [](const std::string& cell) { return after_any(cell, "-=:_ ").empty(); });
}

/// Without a bullet, or a number such as "12." or "12)".
std::string_view without_bullet(std::string_view line) {
  const std::size_t digits = leading(line, is_digit).size();
  for (const std::string_view mark : {". ", ") ", "．"}) {
    if (digits > 0 && line.substr(digits).starts_with(mark))
      return after_any(line.substr(digits + mark.size()));
  }
  for (const std::string_view bullet : {"- ", "* ", "• ", "・"}) {
    if (line.starts_with(bullet)) return line.substr(bullet.size());
  }
  return line;
}

/// The name and the rating of "Ann Lee 1650" or "Ann Lee (1650)". "Guest 1234" is a name.
Cells name_and_rating(const std::string& line) {
  CodePoints points = code_points(line);
  const auto take = [&points](std::string_view set) {
    std::string taken;
    for (; !points.empty(); points.pop_back()) {
      const std::string like = plain_text(utf8_of({points.back()}));
      if (like.size() != 1 || !is_any_of(set, like[0])) break;
      taken += like;
    }
    return std::string(taken.rbegin(), taken.rend());
  };
  take(")]");
  const std::string rating = take("0123456789");
  const bool is_apart = !take(" ([:,-").empty();
  const std::string name = utf8_of(points);
  const bool is_name = name.starts_with('@') || wording_of(plain_text(name)).unknown_words > 0;
  if (rating.size() < 3 || rating.size() > 4 || rating[0] == '0' || !is_apart || !is_name) return {line};
  return {name, rating};
}

}  // namespace

RosterRows rows_of(std::string_view bytes, const std::string& encoding, std::size_t most) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw RosterProblem{RosterProblem::Kind::workbook};
  std::string whole = roster_text(bytes, encoding);
  if (is_federation_list(whole)) return federation_rows(whole, most);
  char delimiter = delimiter_of(whole, "\t;,|");
  if (whole.starts_with("sep=") && whole.find('\n') == 5) {
    delimiter = whole[4];
    whole.erase(0, 5);
  }
  RosterRows rows;
  std::string_view text = whole;
  bool follows_gap = false;
  for (int line = 1; !text.empty() && rows.size() < most; ++line) {
    auto found = first_row(text, delimiter);
    if (!found) throw RosterProblem{RosterProblem::Kind::open_quote, line};
    Cells& cells = found->cells;
    while (!cells.empty() && trimmed(cells.back()).empty()) cells.pop_back();
    // No roster has its names further right, and each column costs time in each row.
    constexpr std::size_t most_columns = 100;
    cells.resize(std::min(cells.size(), most_columns));
    for (std::string& cell : cells) cell = tidy(cell);
    const bool is_empty = cells.empty() || is_decoration(cells);
    if (!is_empty) rows.push_back({line, std::move(cells), follows_gap});
    follows_gap = is_empty;
    line += static_cast<int>(std::ranges::count(text.substr(0, found->size), '\n'));
    text.remove_prefix(std::min(found->size + 1, text.size()));
  }
  return rows;
}

void split_list(RosterRows& rows, bool has_ratings) {
  for (RosterRow& row : rows) row.cells[0] = std::string(without_bullet(row.cells[0]));
  RosterRows split = rows;
  std::set<std::string> names;
  for (RosterRow& row : split) {
    if (row.cells.size() == 1) row.cells = name_and_rating(row.cells[0]);
    // Numbers that tell names apart are part of them.
    if (!names.insert(row.cells[0]).second) return;
  }
  if (has_ratings) rows = std::move(split);
}

}  // namespace othello::records
