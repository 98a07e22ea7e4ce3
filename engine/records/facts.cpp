#include "engine/records/facts.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/records/board_text.hpp"
#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

constexpr ByColor<Fact> name_facts{Fact::black, Fact::white};
constexpr ByColor<Fact> rating_facts{Fact::black_rating, Fact::white_rating};
constexpr ByColor<Fact> score_facts{Fact::black_score, Fact::white_score};

std::optional<Fact> fact_about(Color color, const Wording& wording) {
  using enum Term;
  if (wording.has(rating) && wording.keeps_to({black, white, player, rating, rank}))
    return rating_facts[color];
  if (wording.has(result) && wording.is_only({black, white, player, result})) return score_facts[color];
  const bool is_part_of_name = wording.has(family) != wording.has(given) && wording.has(family);
  if (wording.is_only({black, white, player, name, given, family}) && !is_part_of_name)
    return name_facts[color];
  return std::nullopt;
}

/// Where the last word of `text` begins.
std::size_t last_word_in(std::string_view text) {
  std::size_t start = text.find_last_of(" \t,;|/") + 1;
  for (const std::string_view wide : {"\u3000", "、"}) {
    if (const auto at = text.rfind(wide); at != std::string_view::npos)
      start = std::max(start, at + wide.size());
  }
  return start;
}

/// Without blanks, and the commas or Markdown's stars that stand around it.
std::string bare_value(std::string_view text) {
  constexpr std::string_view wide_blank = "\u3000";
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    text = after_any(text, " \t");
    if (text.starts_with("** ")) text.remove_prefix(2);
    if (text.starts_with(wide_blank)) text.remove_prefix(wide_blank.size());
    if (text.ends_with(wide_blank) || text.ends_with("、")) text.remove_suffix(wide_blank.size());
    text = text.substr(0, text.find_last_not_of(" \t,;|/") + 1);
  }
  return std::string(text);
}

/// "Black = Ann", "【黒】Ann", "黒 Ann", or two cells. A table's header has a title in place of the value.
Facts pair_without_colon(std::string_view line) {
  const std::string_view word = leading_word(line);
  for (const std::string_view sign : {"=", "】", "\t", is_east_asian(word) ? " " : "=", "\u3000"}) {
    const std::size_t at = line.find(sign);
    const auto fact = at == std::string_view::npos ? std::nullopt : fact_called(line.substr(0, at));
    if (!fact) continue;
    const std::string value = bare_value(line.substr(at + sign.size()));
    const Wording wording = wording_of(plain_text(value));
    const bool is_no_title =
        wording.terms == 0 || value.size() == 1 || (sign != "\t" && wording.unknown_words > 0);
    if (!is_any_of(value, '\t') && (is_no_title || sign == "=" || sign == "】")) return {{*fact, value}};
  }
  return {};
}

/// "Ann (Black) v Bo (White)".
Facts names_with_colors(std::string_view line) {
  Facts facts;
  while (is_any_of(line, ')') && facts.size() < 2) {
    std::string_view name = trimmed(take_until(line, '('));
    const auto fact = fact_called(take_until(line, ')'));
    if (!fact || (fact != Fact::black && fact != Fact::white)) return {};
    for (const std::string_view against :
         {"v ", "vs ", "vs. ", "- ", "– ", ", ", "contre ", "gegen ", "contra "})
      name.remove_prefix(name.starts_with(against) ? against.size() : 0);
    facts[*fact] = name;
  }
  return facts.size() == 2 ? facts : Facts();
}

Facts pairs_in(std::string_view line) {
  constexpr std::string_view wide_colon = "：";
  Facts facts;
  std::string* value = nullptr;
  for (bool is_free_text = false; !line.empty();) {
    const std::size_t colon =
        is_free_text ? line.size() : std::min({line.find(':'), line.find(wide_colon), line.size()});
    const std::string_view before = line.substr(0, line.substr(0, colon).find_last_not_of(blanks) + 1);
    const std::size_t key = value == nullptr && fact_called(before) ? 0 : last_word_in(before);
    // At the start of a line, "Then Black: …" is a sentence.
    const bool may_be_key = colon < line.size() && (value != nullptr || key == 0);
    const auto fact = may_be_key ? fact_called(before.substr(key)) : std::nullopt;
    const std::size_t end =
        std::min(colon + (line.substr(colon).starts_with(':') ? 1 : wide_colon.size()), line.size());
    if (value == nullptr && !fact) break;
    if (value != nullptr) *value += line.substr(0, fact ? key : end);
    if (fact) value = &facts[*fact].erase();
    is_free_text = fact == Fact::notes;
    line.remove_prefix(end);
  }
  for (auto& [fact, text] : facts) text = bare_value(text);
  return facts;
}

/// Only where the line says nothing else.
bool states_result(const std::string& plain) {
  using enum Term;
  const Wording wording = wording_of(plain);
  return wording.is_only({black, white, result, margin, wins, loses, resigns, time, draw, turn}) &&
         read_score(plain);
}

/// The result as it was written, from wherever the file has it.
std::string written_result(Facts& facts) {
  if (!facts[Fact::result].empty()) return facts[Fact::result];
  const std::string& black = facts[Fact::black_score];
  const std::string& white = facts[Fact::white_score];
  if (black.empty() == white.empty()) return black.empty() ? "" : black + "-" + white;
  const int given = number_in<int>(plain_text(black + white)).value_or(-1);
  const auto result = result_by_score(black.empty() ? Square::count - given : given);
  return result ? fmt::format("{}-{}", result->score.black, result->score.white) : "";
}

/// All that the facts say of the end, as one text.
std::string account_of_the_end(Facts& facts, const std::string& result) {
  const std::string winner = with_colors_for_names(facts[Fact::winner], facts);
  const Wording wording = wording_of(plain_text(winner));
  std::string text = wording.color ? std::string(word(*wording.color)) + " wins, " : "";
  if (wording.has(Term::draw)) text = "draw, ";
  text += with_colors_for_names(result, facts);
  if (std::ranges::none_of(plain_text(result), is_digit)) text += ", " + facts[Fact::margin];
  return text + ", " + facts[Fact::ending];
}

}  // namespace

std::optional<Fact> fact_called(std::string_view title) {
  using enum Term;
  const std::string plain = plain_text(title);
  const Wording wording = wording_of(plain);
  if (std::ranges::any_of(plain, is_digit) || wording.unknown_words > 1) return std::nullopt;
  if (wording.has_one_color()) return fact_about(wording.color.value_or(Color::black), wording);
  constexpr auto by_term = std::to_array<std::pair<Term, Fact>>({{result, Fact::result},
                                                                 {wins, Fact::winner},
                                                                 {margin, Fact::margin},
                                                                 {ending, Fact::ending},
                                                                 {round, Fact::round},
                                                                 {date, Fact::date},
                                                                 {year, Fact::year},
                                                                 {site, Fact::site},
                                                                 {event, Fact::event},
                                                                 {turn, Fact::side},
                                                                 {notes, Fact::notes}});
  for (const auto& [term, fact] : by_term) {
    const bool may_vary = term == result || term == date;
    if (wording.has(term) &&
        (may_vary ? wording.keeps_to({term, event, time, black, white})
                  : wording.is_only({term, event, name, given, rank, unrated, term == round ? turn : term})))
      return fact;
  }
  return std::nullopt;
}

Facts facts_in(std::string_view line) {
  constexpr std::size_t longest = 2000;
  if (line.size() > longest) return {};
  line = after_any(line, " \t|");
  Facts facts = pairs_in(line);
  if (facts.empty()) facts = pair_without_colon(line);
  if (facts.empty()) facts = names_with_colors(line);
  for (const Color color : both_colors) {
    const auto name = facts.find(name_facts[color]);
    if (name != facts.end() && number_in<unsigned>(plain_text(name->second)).value_or(99) <= Square::count) {
      facts[score_facts[color]] = name->second;
      facts.erase(name);
    }
  }
  if (!facts.empty()) return facts;
  const std::string plain = plain_text(line);
  if (states_result(plain)) return {{Fact::result, std::string(line)}};
  if (side_in(plain)) return {{Fact::side, plain}};
  return {};
}

bool names_players(std::string_view plain) {
  const std::size_t colon = plain.find(':');
  const Wording key = wording_of(plain.substr(0, colon == std::string_view::npos ? 0 : colon));
  return (key.has(Term::player) && key.is_only({Term::player})) || wording_of(plain).has(Term::versus);
}

std::optional<std::string> round_headed_by(std::string_view plain) {
  const Wording wording = wording_of(plain);
  if (!wording.has(Term::round) || !wording.is_only({Term::round, Term::turn})) return std::nullopt;
  const std::string_view number =
      leading(plain.substr(std::min(plain.find_first_of("123456789"), plain.size())), is_digit);
  if (number.empty() || is_any_of(plain.substr(0, plain.find(number)), ':')) return std::nullopt;
  return std::string(number);
}

std::string with_colors_for_names(std::string text, const Facts& facts) {
  const auto name_of = [&](Color color) {
    const auto found = facts.find(name_facts[color]);
    return found == facts.end() ? std::string() : found->second;
  };
  // The longer first, since one may hold the other, or a colour's word. The marks keep them apart till then.
  const Color first =
      name_of(Color::black).size() > name_of(Color::white).size() ? Color::black : Color::white;
  constexpr ByColor<char> marks{'\1', '\2'};
  for (const Color color : {first, opponent(first)}) {
    const std::string name = name_of(color);
    const std::size_t at = name.empty() || name.size() > 200 ? std::string::npos : text.find(name);
    if (at == std::string::npos || is_digit(name[0])) continue;
    const std::string_view after = std::string_view(text).substr(at + name.size());
    const bool is_part_of_word = (at > 0 && is_letter(text[at - 1])) || !leading(after, is_letter).empty();
    if (!is_part_of_word && !after.starts_with('+')) text.replace(at, name.size(), 1, marks[color]);
  }
  for (const Color color : both_colors) {
    if (const auto at = text.find(marks[color]); at != std::string::npos)
      text.replace(at, 1, " " + std::string(word(color)) + " ");
  }
  return text;
}

void describe(Record& record, const Game& game, Facts facts, Notes& notes) {
  for (const Color color : both_colors) {
    record.names[color] = clean_text(facts[name_facts[color]]);
    if (const auto rating = read_rating(facts[rating_facts[color]])) record.ratings[color] = rating;
  }
  record.event = clean_text(facts[Fact::event]);
  record.round = clean_text(facts[Fact::round]);
  record.site = clean_text(facts[Fact::site]);
  read_date(record, facts[facts[Fact::date].empty() ? Fact::year : Fact::date]);
  record.recorded_result = clean_text(written_result(facts));

  const auto stated = read_score(account_of_the_end(facts, record.recorded_result));
  conclude(record, game, stated);
  const std::string& written = record.recorded_result.empty() ? facts[Fact::winner] : record.recorded_result;
  if (!record.result && !after_any(written, " *?-").empty()) notes.add(cause::result_unsettled(written));
  if (!stated || !record.result) return;
  const ByColor<int> score = record.result->score;
  const bool has_a_score = *stated != Result::declared(stated->winner, stated->reason);
  if (stated->winner != record.result->winner || (has_a_score && stated->score != score))
    notes.add(cause::result_differs(written, score.black, score.white));
}

}  // namespace othello::records
