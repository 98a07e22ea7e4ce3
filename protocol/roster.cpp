#include "protocol/roster.hpp"

#include <vector>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"

namespace othello::protocol {
namespace {

Refusal in_line(int line, Refusal refusal) {
  refusal.message = fmt::format("line {} of the roster: {}", line, refusal.message);
  refusal.args.items.emplace_back("line", line);
  return refusal;
}

Refusal refusal_for(const records::RosterProblem& problem) {
  using enum records::RosterProblem::Kind;
  switch (problem.kind) {
    case workbook: return why::roster_is_workbook();
    case no_such_column: return why::roster_no_such_column(problem.text);
    case no_names: return why::roster_no_name_column();
    case undecodable: return in_line(problem.line, why::undecodable(problem.text));
    case open_quote: return in_line(problem.line, why::roster_open_quote());
    case too_long: return in_line(problem.line, why::roster_too_long(most_entrants));
    default: return in_line(problem.line, why::roster_bad_rating(problem.text));
  }
}

/// A cell may be of any length, and hold anything.
std::string start_of_cell(std::string_view cell) {
  constexpr std::size_t longest = 80;
  return printable(cut_to(cell, longest, "…"));
}

RosterLine line_of(const records::RosterEntry& entry) {
  const Registration given{number_in<std::int64_t>(entry.wof_id), entry.country, entry.club,
                           entry.family_name, entry.given_name};
  RosterLine line{entry.name, entry.rating};
  line.registration.update(given);
  return line;
}

/// Throws `Refusal`.
std::vector<RosterLine> checked(const std::vector<records::RosterEntry>& entries) {
  std::vector<RosterLine> entrants;
  std::vector<std::string> keys;
  for (const records::RosterEntry& entry : entries) {
    try {
      require(!entry.name.empty(), why::roster_no_name);
      RosterLine& entrant = entrants.emplace_back(line_of(entry));
      entrant.validate();
      require(std::ssize(entrants) <= most_entrants, why::roster_too_long, most_entrants);
      keys.push_back(person_key(entrant.name));
      for (std::size_t earlier = 0; earlier + 1 < entrants.size(); ++earlier) {
        const Registration& other = entrants[earlier].registration;
        const bool is_namesake = keys[earlier] == keys.back() && !other.differs_from(entrant.registration);
        require(!is_namesake && !other.has_id_of(entrant.registration), why::roster_name_twice, entrant.name,
                entries[earlier].line);
      }
    } catch (const Refusal& refusal) {
      throw in_line(entry.line, refusal);
    }
  }
  require(!entrants.empty(), why::roster_empty);
  return entrants;
}

}  // namespace

Roster read_roster(std::string_view bytes, const records::RosterChoices& choices) {
  if (bytes.size() > largest_roster) return {.problem = why::roster_too_large()};
  const records::RosterReading read = records::read_roster(bytes, choices, most_entrants + 1);
  Roster roster{.header_line = read.header_line};
  for (const auto& [title, example, use] : read.columns)
    roster.columns.push_back({{start_of_cell(title), start_of_cell(example), use}});
  for (const auto& [kind, line, text] : read.omissions)
    roster.left_out.push_back({{kind, line, start_of_cell(text)}});
  try {
    if (read.problem) throw refusal_for(*read.problem);
    roster.entrants = checked(read.entries);
  } catch (const Refusal& refusal) {
    roster.problem = refusal;
  }
  return roster;
}

}  // namespace othello::protocol
