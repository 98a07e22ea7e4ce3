#include "protocol/roster.hpp"

#include <map>

#include <fmt/format.h>

#include "engine/records/roster.hpp"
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
  if (problem.kind == workbook) return why::roster_is_workbook();
  return in_line(problem.line, problem.kind == open_quote ? why::roster_open_quote()
                                                          : why::roster_bad_rating(problem.cell));
}

}  // namespace

Roster read_roster(std::string_view bytes) {
  require(bytes.size() <= largest_roster, why::roster_too_large);
  const auto read = records::read_roster(bytes, most_entrants + 1);
  if (const auto* problem = std::get_if<records::RosterProblem>(&read)) throw refusal_for(*problem);
  Roster roster;
  std::map<std::string, int> lines;
  for (const auto& [line, name, rating] : std::get<std::vector<records::RosterEntry>>(read)) {
    try {
      require(!name.empty(), why::roster_no_name);
      RosterLine& entrant = roster.entrants.emplace_back(RosterLine{name, rating});
      entrant.validate();
      require(std::ssize(roster.entrants) <= most_entrants, why::roster_too_long, most_entrants);
      const auto [first, is_new] = lines.emplace(person_key(entrant.name), line);
      require(is_new, why::roster_name_twice, entrant.name, first->second);
    } catch (const Refusal& refusal) {
      throw in_line(line, refusal);
    }
  }
  require(!roster.entrants.empty(), why::roster_empty);
  return roster;
}

}  // namespace othello::protocol
