#include "engine/records/roster_rows.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "engine/records/fields.hpp"
#include "engine/records/source.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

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

/// Of chat and Markdown: a fence, or the rule under a table's header.
bool is_decoration(const Cells& cells) {
  return cells.front().starts_with("```") ||
         std::ranges::all_of(cells, [](const std::string& cell) { return after_any(cell, "-=:_ ").empty(); });
}

/// Without a bullet, or a number such as "12." or its `place` in the list.
std::string_view without_bullet(std::string_view line, std::size_t place) {
  const std::size_t digits = leading(line, is_digit).size();
  if (line.starts_with(std::to_string(place) + " ")) return line.substr(digits + 1);
  for (const std::string_view mark : {". ", ") ", "．"}) {
    if (digits > 0 && line.substr(digits).starts_with(mark))
      return after_any(line.substr(digits + mark.size()));
  }
  for (const std::string_view bullet : {"- ", "* ", "• ", "・"}) {
    if (line.starts_with(bullet)) return line.substr(bullet.size());
  }
  return line;
}

/// "Ann Lee 1650 GBR", "Ann Lee (Elo 1650)" or "1650 Ann Lee" as the name, the rating and any rest. "Guest
/// 1234" is a name.
Cells name_and_rating(const std::string& line) {
  constexpr std::size_t longest = 400;
  if (line.size() > longest || std::ranges::none_of(plain_text(line), is_digit)) return {line};
  const CodePoints points = code_points(line);
  // A byte for each character.
  std::string shape;
  for (const CodePoint point : points) {
    const std::string like =
        point < 0x80 ? std::string{static_cast<char>(point)} : plain_text(utf8_of({point}));
    shape += like.size() == 1 ? like[0] : '?';
  }
  constexpr std::string_view around = " ()[]:,-";
  const auto part = [&](std::size_t from, std::size_t to) {
    while (from < to && is_any_of(" ([:,-", shape[to - 1])) --to;
    return utf8_of({points.begin() + static_cast<long>(from), points.begin() + static_cast<long>(to)});
  };
  for (std::size_t at = 0; at < shape.size(); ++at) {
    const std::size_t end = at + leading(std::string_view(shape).substr(at), is_digit).size();
    const bool is_apart = (at == 0 || is_any_of(around, shape[at - 1])) &&
                          (end == shape.size() || is_any_of(around, shape[end]));
    if (end - at < 3 || end - at > 4 || shape[at] == '0' || !is_apart) continue;
    const std::string rest =
        part(std::min(shape.find_first_not_of(" )]:,-", end), shape.size()), shape.size());
    const std::string name = at == 0 ? rest : part(0, std::min(shape.find('('), at));
    if (!name.starts_with('@') && wording_of(plain_text(name)).unknown_words == 0) break;
    Cells cells{name, shape.substr(at, end - at)};
    if (at > 0 && !rest.empty()) cells.push_back(rest);
    return cells;
  }
  return {line};
}

/// As "Ann, Bo, Cy" or "Ann Lee, Bo Ray" do, and "Lee, Ann" does not.
bool lists_names(const Cells& cells) {
  const auto is_name = [](const std::string& cell) {
    return !cell.empty() && !is_digit(cell[0]) && cell.find('@', 1) == std::string::npos;
  };
  const auto is_whole = [](const std::string& cell) { return is_any_of(cell, ' ') || cell.starts_with('@'); };
  return std::ranges::all_of(cells, is_name) && (cells.size() > 2 || std::ranges::all_of(cells, is_whole));
}

/// Text whose columns are lined up with blanks gets tabs between them.
std::string with_tabs_for_gaps(std::string_view text) {
  std::string tabbed;
  int lines = 0;
  int lines_with_gaps = 0;
  while (!text.empty()) {
    std::string_view line = trimmed(take_until(text, '\n'));
    lines += line.empty() ? 0 : 1;
    lines_with_gaps += line.find("  ") == std::string_view::npos ? 0 : 1;
    for (auto gap = line.find("  "); gap != std::string_view::npos; gap = line.find("  ")) {
      tabbed += std::string(line.substr(0, gap)) + '\t';
      line = after_any(line.substr(gap));
    }
    tabbed += std::string(line) + '\n';
  }
  return lines > 1 && 4 * lines_with_gaps > 3 * lines ? tabbed : "";
}

}  // namespace

std::string decoded_text(std::string_view bytes, const std::string& encoding) {
  std::istringstream input{std::string(bytes)};
  Source source(input);
  const std::string name = Decoder::by_mark(bytes, encoding.empty() ? "UTF-8" : encoding);
  source.read_as_text(name);
  const std::string_view text = source.peek(std::string_view::npos);
  if (const auto at = std::min(text.find(Decoder::undecodable), text.find('\0'));
      at != std::string_view::npos) {
    const auto line = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
    throw RosterProblem{RosterProblem::Kind::undecodable, line, name};
  }
  CodePoints points = code_points(text);
  // Files that were joined have a byte-order mark each.
  std::erase(points, CodePoint{0xFEFF});
  return utf8_of(points);
}

/// joueurs.txt has lines such as "59001 BELMOR, Ana  %_<1810>". Any other % begins a comment.
RosterRows federation_rows(std::string_view text, std::size_t most) {
  RosterRows rows;
  std::string country;
  for (int number = 1; !text.empty() && rows.size() < most; ++number) {
    std::string line(take_until(text, '\n'));
    for (auto at = line.find("%_"); at != std::string::npos; at = line.find("%_", at))
      line.replace(at, 2, "  ");
    std::string_view rest = trimmed(std::string_view(line).substr(0, line.find('%')));
    if (names_country(rest)) country = tidy(rest.substr(rest.find('=') + 1));
    if (rest.empty() || names_country(rest)) continue;
    std::string id(leading(rest, is_digit));
    if (rest.size() > id.size() && !is_any_of(blanks, rest[id.size()]) && is_ascii(rest.substr(id.size(), 1)))
      id.clear();
    rest.remove_prefix(id.size());
    const std::string name = tidy(take_until(rest, '<'));
    rows.push_back({number, {id, name, tidy(take_until(rest, '>')), country}});
  }
  rows.insert(rows.begin(), {0, {"WOF id", "Name", "Rating", "Country"}});
  return rows;
}

RosterRows rows_of(std::string_view bytes, const std::string& encoding, std::size_t most) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw RosterProblem{RosterProblem::Kind::workbook};
  std::string whole = decoded_text(bytes, encoding);
  if (is_federation_list(whole)) return federation_rows(whole, most);
  if (whole.find_first_of("\t;,|") == std::string::npos) {
    if (std::string tabbed = with_tabs_for_gaps(whole); !tabbed.empty()) whole = std::move(tabbed);
  }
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
  if (rows.size() == 1 && lists_names(rows[0].cells)) {
    const RosterRow line = std::move(rows[0]);
    rows.clear();
    for (const std::string& name : line.cells) rows.push_back({line.line, {name}});
  }
  std::size_t place = 0;
  for (RosterRow& row : rows) row.cells[0] = std::string(without_bullet(row.cells[0], ++place));
  RosterRows split = rows;
  std::set<std::string> names;
  for (RosterRow& row : split) {
    Cells& cells = row.cells;
    // As in "Lee, Ann 1650".
    const bool may_end_with_rating = cells.size() == 1 || (cells.size() == 2 && !read_rating(cells[0]));
    const Cells parts = may_end_with_rating ? name_and_rating(cells.back()) : Cells();
    if (parts.size() < 2) continue;
    cells.pop_back();
    // Numbers that tell names apart are part of them.
    if (!names.insert((cells.empty() ? "" : cells[0]) + parts[0]).second) return;
    cells.insert(cells.end(), parts.begin(), parts.end());
  }
  if (has_ratings) rows = std::move(split);
}

void join_thousands(RosterRows& rows, std::size_t columns) {
  const auto is_digits = [](const std::string& cell, std::size_t count) {
    return cell.size() == count && std::ranges::all_of(cell, is_digit);
  };
  for (RosterRow& row : rows) {
    Cells& cells = row.cells;
    for (std::size_t at = cells.size() - 1; at > 1 && cells.size() > columns; --at) {
      if (!is_digits(cells[at - 1], 1) || !is_digits(cells[at], 3)) continue;
      cells[at - 1] += cells[at];
      cells.erase(cells.begin() + static_cast<long>(at));
    }
  }
}

}  // namespace othello::records
