// Which row of a roster is its header, and which column is what.

#include <algorithm>
#include <span>

#include "engine/records/fields.hpp"
#include "engine/records/roster_rows.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

using Use = RosterColumn::Use;

Wording title_wording(std::string_view title) {
  // A form's question may be long, but not as long as a cell can be.
  const std::string plain = plain_text(title.substr(0, 200));
  // As in 氏名(姓).
  const Wording in_brackets = wording_of(plain.substr(std::min(plain.find('('), plain.size())));
  const Wording whole = wording_of(plain);
  const bool narrows =
      in_brackets.has(Term::given) != in_brackets.has(Term::family) && !whole.has(Term::other);
  return narrows && whole.has_any({Term::name, Term::given}) ? in_brackets : whole;
}

bool is_name_title(const Wording& title) {
  using enum Term;
  return title.has_any({name, given, family, player}) && title.keeps_to({name, given, family, player});
}

bool is_figure(const std::string& cell) {
  return read_rating(cell).has_value();
}

/// As against a number, a date, or an e-mail address.
bool could_be_name(const std::string& cell) {
  const bool has_letter = std::ranges::any_of(cell, is_letter) || !is_ascii(cell);
  const bool is_date = std::ranges::count_if(cell, is_digit) >= 6 && is_digit(cell[0]);
  return has_letter && !is_figure(cell) && !is_date && cell.find('@', 1) == std::string::npos;
}

/// What a column holds.
struct Contents {
  std::vector<double> figures;
  std::size_t filled = 0;
  std::size_t names = 0;
  std::size_t several_words = 0;
  std::size_t east_asian = 0;
  std::size_t accounts = 0;
  std::size_t rows = 0;

  Contents(std::span<const RosterRow> all, std::size_t column) : rows(all.size()) {
    for (const RosterRow& row : all) {
      const std::string cell = row.cell(column);
      if (const auto figure = read_rating(cell)) figures.push_back(*figure);
      filled += cell.empty() ? 0 : 1;
      names += could_be_name(cell) ? 1 : 0;
      several_words += is_any_of(plain_text(cell), ' ') || cell.starts_with('@') ? 1 : 0;
      east_asian += is_east_asian(cell) ? 1 : 0;
      accounts += cell.starts_with('@') || cell.starts_with("'@") ? 1 : 0;
    }
  }

  bool has_names() const { return 2 * names > rows; }
  bool has_figures() const { return !figures.empty() && 2 * figures.size() >= filled; }
  /// 1, 2, 3…, from any start.
  bool counts_up() const {
    const auto skips = [](double one, double next) { return next != one + 1; };
    return figures.size() > 1 && std::ranges::adjacent_find(figures, skips) == figures.end();
  }
  /// In any order, and with ties.
  bool has_ranks() const {
    return counts_up() || (!figures.empty() && std::ranges::max(figures) <= static_cast<double>(rows));
  }
  bool may_be_ratings() const { return has_figures() && !has_ranks() && std::ranges::max(figures) <= 9999; }
  bool has_usual_ratings() const {
    return may_be_ratings() && std::ranges::max(figures) >= 300 && std::ranges::max(figures) <= 3500;
  }
};

/// Whether it has a word above a column of numbers. "Unrated" is a player's.
bool heads_figures(const RosterRow& row, std::span<const RosterRow> below) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string& cell = row.cells[column];
    const Wording wording = title_wording(cell);
    const bool says_unrated = cell.size() < 2 || wording.has(Term::unrated) || lower_case(cell) == "n/a";
    const bool is_mistyped_figure = !leading(cell, is_digit).empty();
    if (could_be_name(cell) && !says_unrated && !is_mistyped_figure && Contents(below, column).has_figures())
      return true;
  }
  return false;
}

/// `is_apart` is whether it is the first row, or has an empty one above it.
bool is_header(const RosterRow& row, bool is_apart, std::span<const RosterRow> below) {
  if (row.cells.size() == 1) {
    const Wording title = title_wording(row.cells[0]);
    const bool is_plain =
        title.is_only({Term::name, Term::given, Term::family, Term::player, Term::rating}) &&
        std::ranges::none_of(row.cells[0], is_digit);
    const bool heads_table = !below.empty() && below[0].cells.size() > 1 && !is_figure(below[0].cells[1]);
    return is_plain && !heads_table &&
           title.has_any({Term::name, Term::family, is_apart ? Term::player : Term::name});
  }
  const auto is_plain_name_title = [](const std::string& cell) {
    const Wording title = title_wording(cell);
    return is_name_title(title) && title.unknown_words == 0 && std::ranges::none_of(cell, is_digit);
  };
  const auto is_known = [](const std::string& cell) {
    return title_wording(cell).has_any({Term::name, Term::rating, Term::other, Term::time});
  };
  if (std::ranges::any_of(row.cells, is_plain_name_title)) return true;
  if (std::ranges::any_of(row.cells, is_figure)) return false;
  return heads_figures(row, below) || (std::ranges::count_if(row.cells, is_known) > 1);
}

/// Whether it stands over the real header, with one title for several columns.
bool groups_columns(const RosterRow& row, std::span<const RosterRow> below) {
  if (below.empty() || below[0].cells.size() < 2 ||
      !is_header(below[0], /*is_apart=*/false, below.subspan(1)))
    return false;
  const auto titles = [](const Cells& cells) { return std::ssize(cells) - std::ranges::count(cells, ""); };
  const auto has_name_title = [](const Cells& cells) {
    return std::ranges::any_of(cells,
                               [](const std::string& cell) { return is_name_title(title_wording(cell)); });
  };
  return has_name_title(row.cells)
             ? has_name_title(below[0].cells) && titles(row.cells) < titles(below[0].cells)
             : titles(row.cells) < titles(below[0].cells) || has_name_title(below[0].cells);
}

class ColumnChooser {
 public:
  ColumnChooser(const Cells& header, const RosterRows& rows) : has_header_(!header.empty()) {
    std::size_t width = header.size();
    for (const RosterRow& row : rows) width = std::max(width, row.cells.size());
    for (std::size_t column = 0; column < width; ++column) {
      const auto filled =
          std::ranges::find_if(rows, [&](const RosterRow& row) { return !row.cell(column).empty(); });
      columns_.push_back(
          {column < header.size() ? header[column] : "", filled == rows.end() ? "" : filled->cell(column)});
      titles_.push_back(title_wording(columns_.back().title));
      contents_.emplace_back(rows, column);
    }
  }

  std::vector<RosterColumn> choose(const RosterChoices& choices) {
    give(choices.name, Use::name);
    give(choices.family_name, Use::family_name);
    give(choices.rating, Use::rating);
    const bool seeks_family = choices.name.empty() && choices.family_name.empty();
    if (choices.name.empty() && !names_by_title(seeks_family)) names_by_content(seeks_family);
    if (choices.rating.empty()) find_rating();
    take(Use::account, [&](std::size_t at) {
      return titles_[at].has(Term::account) && contents_[at].accounts > 0 &&
             contents_[at].accounts == contents_[at].filled;
    });
    return columns_;
  }

 private:
  void give(const std::string& choice, Use use) {
    const auto key = [](std::string_view text) { return without_case_or_accents(plain_text(trimmed(text))); };
    const std::string wanted = key(choice);
    const auto is_titled = [&](const RosterColumn& column) { return key(column.title) == wanted; };
    if (wanted.empty() || wanted == "none") return;
    std::size_t at = std::ranges::find_if(columns_, is_titled) - columns_.begin();
    if (at == columns_.size() && wanted.size() == 1 && is_letter(wanted[0])) at = wanted[0] - 'a';
    if (const auto number = number_in<std::size_t>(wanted)) at = *number - 1;
    if (at >= columns_.size()) throw RosterProblem{RosterProblem::Kind::no_such_column, 0, choice};
    columns_[at].use = use;
  }

  /// The free column that fits and has the plainest title, or else the first.
  template <class Fits>
  std::optional<std::size_t> find(Fits fits, bool is_for_names = true) const {
    std::optional<std::size_t> best;
    const auto obscurity = [&](std::size_t at) {
      return std::pair(contents_[at].filled == 0 || (is_for_names && !contents_[at].has_names()),
                       titles_[at].unknown_words);
    };
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      if (columns_[at].use == Use::none && fits(at) && (!best || obscurity(at) < obscurity(*best))) best = at;
    }
    return best;
  }

  template <class Fits>
  bool take(Use use, Fits fits) {
    const auto found = find(fits, /*is_for_names=*/use != Use::rating);
    if (found) columns_[*found].use = use;
    return found.has_value();
  }

  /// Beside only one part of the name, "name" is the other.
  bool names_by_title(bool seeks_family) {
    const auto titled = [this](bool is_given, bool is_family) {
      return [=, this](std::size_t at) {
        const Wording& title = titles_[at];
        return is_name_title(title) && title.has(Term::given) == is_given &&
               title.has(Term::family) == is_family;
      };
    };
    const auto given = titled(true, false);
    const auto family = titled(false, true);
    const auto either = titled(false, false);
    if (!(find(given) && find(family)) && take(Use::name, titled(true, true))) return true;
    const bool has_given = take(Use::name, given);
    if (!has_given && !take(Use::name, either)) return take(Use::name, family);
    if (!seeks_family) return true;
    if (!take(Use::family_name, family) && has_given) take(Use::family_name, either);
    // Spaniards have two.
    take(Use::family_name, [&](std::size_t at) { return at > 0 && family(at) && family(at - 1); });
    return true;
  }

  /// The first column of words, and the next too if those are single words.
  void names_by_content(bool seeks_family) {
    const auto holds_names = [this](std::size_t at) {
      return at < columns_.size() && columns_[at].use == Use::none && contents_[at].has_names() &&
             !titles_[at].has_any({Term::other, Term::time, Term::date, Term::rating, Term::event});
    };
    std::size_t at = 0;
    while (at < columns_.size() && !holds_names(at)) ++at;
    if (at == columns_.size() && (has_header_ || columns_.size() > 2)) return;
    if (at == columns_.size()) at = 0;
    columns_[at].use = Use::name;
    const Contents& first = contents_[at];
    const bool is_whole = 2 * first.several_words > first.filled || has_header_;
    if (is_whole || !seeks_family || !holds_names(at + 1)) return;
    columns_[at + 1].use = Use::family_name;
    if (2 * first.east_asian > first.filled) std::swap(columns_[at].use, columns_[at + 1].use);
  }

  void find_rating() {
    const auto by_title = [this](bool may_be_ranks) {
      return [=, this](std::size_t at) {
        const Wording& title = titles_[at];
        const Contents& contents = contents_[at];
        const bool is_ranks =
            may_be_ranks ? contents.has_ranks() : contents.counts_up() && contents.figures[0] == 1;
        return title.has(Term::rating) && !title.has(Term::other) && title.has(Term::rank) == may_be_ranks &&
               !is_ranks;
      };
    };
    const auto by_content = [this](std::size_t at) {
      return titles_[at].keeps_to({Term::player}) && contents_[at].has_usual_ratings();
    };
    const std::size_t name = std::ranges::find(columns_, Use::name, &RosterColumn::use) - columns_.begin();
    const auto follows_name = [&](std::size_t at) {
      return at > name && !has_header_ && contents_[at].may_be_ratings();
    };
    if (take(Use::rating, by_title(false)) || take(Use::rating, by_title(true))) return;
    if (take(Use::rating, [&](std::size_t at) { return at > name && by_content(at); })) return;
    if (!take(Use::rating, by_content)) take(Use::rating, follows_name);
  }

  bool has_header_;
  std::vector<RosterColumn> columns_;
  std::vector<Wording> titles_;
  std::vector<Contents> contents_;
};

}  // namespace

std::optional<std::size_t> find_header(const RosterRows& rows, std::optional<bool> has_header) {
  constexpr std::size_t most_titles = 5;
  constexpr std::size_t sample = 20;
  if (rows.empty() || has_header == false) return std::nullopt;
  for (std::size_t at = 0; at < rows.size() && at <= most_titles; ++at) {
    const RosterRow& row = rows[at];
    const auto below = std::span(rows).subspan(at + 1, std::min(sample, rows.size() - at - 1));
    if (is_header(row, at == 0 || row.follows_gap, below) && !groups_columns(row, below)) return at;
    // No header stands below a player.
    const bool has_gap_below = !below.empty() && below[0].follows_gap;
    if (row.cells.size() > 1 && std::ranges::any_of(row.cells, is_figure) && !has_gap_below) break;
  }
  return has_header ? std::optional<std::size_t>(0) : std::nullopt;
}

std::vector<RosterColumn> choose_columns(const Cells& header, const RosterRows& rows,
                                         const RosterChoices& choices) {
  return ColumnChooser(header, rows).choose(choices);
}

}  // namespace othello::records
