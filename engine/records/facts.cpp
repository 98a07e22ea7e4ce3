#include "engine/records/facts.hpp"

#include <algorithm>
#include <array>
#include <utility>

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
  for (auto& [fact, text] : facts) text = trimmed(text.substr(0, text.find_last_not_of(" \t,;|/") + 1));
  return facts;
}

/// Only where the line says nothing else.
bool states_result(const std::string& plain) {
  using enum Term;
  const Wording wording = wording_of(plain);
  const auto stated = read_score(plain);
  return stated && wording.is_only({black, white, result, wins, resigns, time, draw});
}

/// The result as it was written, from wherever the file has it.
std::string written_result(Facts& facts) {
  if (!facts[Fact::result].empty()) return facts[Fact::result];
  const std::string& black = facts[Fact::black_score];
  const std::string& white = facts[Fact::white_score];
  if (black.empty() == white.empty()) return black.empty() ? "" : black + "-" + white;
  const int given = number_in<int>(plain_text(black + white)).value_or(-1);
  const auto result = result_by_score(black.empty() ? Square::count - given : given);
  return result ? std::to_string(result->score.black) + "-" + std::to_string(result->score.white) : "";
}

std::optional<Result> result_by_winner(const std::string& winner, const Record& record) {
  for (const Color color : both_colors) {
    if (!winner.empty() && clean_text(winner) == record.names[color])
      return Result::declared(color, Reason::other);
  }
  return read_score(winner + " wins");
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
                                                                 {round, Fact::round},
                                                                 {date, Fact::date},
                                                                 {year, Fact::year},
                                                                 {site, Fact::site},
                                                                 {event, Fact::event},
                                                                 {turn, Fact::side},
                                                                 {notes, Fact::notes}});
  for (const auto& [term, fact] : by_term) {
    const bool may_vary = term == result || term == date;
    if (wording.has(term) && (may_vary ? wording.keeps_to({term, event, time, black, white})
                                       : wording.is_only({term, event, name, given, rank, unrated})))
      return fact;
  }
  return std::nullopt;
}

Facts facts_in(std::string_view line) {
  constexpr std::size_t longest = 2000;
  if (line.size() > longest) return {};
  line = after_any(line, " \t|");
  Facts facts = pairs_in(line);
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

  auto stated = read_score(record.recorded_result);
  if (!stated) stated = result_by_winner(facts[Fact::winner], record);
  conclude(record, game, stated);
  const std::string& unread = record.recorded_result.empty() ? facts[Fact::winner] : record.recorded_result;
  if (!record.result && !after_any(unread, " *?-").empty())
    notes.add(quote(unread) +
              " does not settle the score of an unfinished game, which stays without a result");
}

}  // namespace othello::records
