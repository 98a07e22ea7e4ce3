// `othello tournament add`.

#include "protocol/roster.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <span>
#include <stdexcept>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/commands/clubs.hpp"
#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/tournament_text.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

protocol::RosterLine entrant_in(std::string_view argument) {
  const auto comma = argument.rfind(',');
  const auto rating =
      comma == std::string_view::npos ? std::nullopt : number_in<int>(trimmed(argument.substr(comma + 1)));
  return {std::string(rating ? argument.substr(0, comma) : argument), rating};
}

std::string columns_text(const protocol::Roster& roster) {
  constexpr auto uses = std::to_array<std::string_view>(
      {"not used", "name", "family name", "rating", "account", "WOF id", "country", "club"});
  if (roster.columns.empty()) return {};
  std::string text = roster.header_line ? fmt::format("Line {} is the header.\n", *roster.header_line)
                                        : "There is no header.\n";
  int number = 0;
  for (const protocol::Roster::Column& column : roster.columns) {
    text +=
        fmt::format("Column {}{}: {}{}\n", ++number, column.title.empty() ? "" : ", " + quote(column.title),
                    uses.at(static_cast<std::size_t>(column.use)),
                    column.example.empty() ? "" : " (" + column.example + ")");
  }
  return text;
}

std::string players_text(const protocol::Roster& roster) {
  constexpr auto kinds = std::to_array<std::string_view>(
      {"is left out as a title", "is left out as a total", "is left out as a header",
       "is left out, having no name", "is no rating, so that player has none"});
  std::string text = fmt::format("\n{:>3}  Rating  Name\n", "");
  int number = 0;
  for (const auto& [name, rating, details] : roster.entrants)
    text += fmt::format("{:>3}  {:>6}  {}{}\n", ++number, rating ? std::to_string(*rating) : "-", name,
                        details_text(details));
  for (const protocol::Roster::Omission& omission : roster.left_out) {
    text += fmt::format("Line {}: {} {}.\n", omission.line, quote(omission.text),
                        kinds.at(static_cast<std::size_t>(omission.kind)));
  }
  return text + "\n";
}

/// Throws if it cannot be used.
void show(const Invocation& how, const protocol::Roster& roster) {
  const std::string text = columns_text(roster) + (roster.problem ? "" : players_text(roster));
  for (std::string_view rest = text; !rest.empty();) how.tell(how.style.safe(take_until(rest, '\n')) + "\n");
  if (!roster.problem) return;
  const bool is_undecodable = roster.problem->reason == why::undecodable.reason;
  const std::string_view hint =
      roster.columns.size() < 2 ? "" : "; --name-column and --rating-column choose other columns";
  throw std::runtime_error(
      fmt::format("{}{}", roster.problem->message, is_undecodable ? ", with --encoding" : hint));
}

/// A script is not asked.
bool director_agrees(const Invocation& how, std::size_t players) {
  if (how.as_json || ::isatty(STDIN_FILENO) != 1 || ::isatty(STDOUT_FILENO) != 1) return true;
  how.tell(
      fmt::format("Add {}? [Y/n] ", players == 1 ? "this player" : fmt::format("these {} players", players)));
  std::string answer;
  return std::getline(std::cin, answer) && std::string_view("yes").starts_with(lower_case(trimmed(answer)));
}

std::vector<protocol::RosterLine> members_for(const Invocation& how, protocol::TournamentCode event) {
  const auto client = signed_in(how.identity);
  const auto club = news_of(*client, event).settings.club;
  if (!club) throw std::runtime_error("no club holds that tournament");
  std::vector<protocol::RosterLine> lines;
  for (const protocol::ClubMember& member : page_of(*client, *club).members)
    lines.push_back({"@" + member.player.name});
  return lines;
}

}  // namespace

std::string bytes_in(const std::string& path, std::size_t most) {
  std::ifstream file(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  std::string bytes(most + 1, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  if (!file.is_open() || file.bad()) throw std::runtime_error("cannot read " + quote(path));
  bytes.resize(file.gcount());
  return bytes;
}

void add_entrants(const Invocation& how, protocol::TournamentCode code, const Additions& additions) try {
  const bool has_roster = !additions.roster_file.empty();
  protocol::Roster roster =
      has_roster ? protocol::read_roster(bytes_in(additions.roster_file, protocol::largest_roster),
                                         additions.choices)
                 : protocol::Roster();
  std::vector<protocol::RosterLine>& lines = roster.entrants;
  if (additions.registration != protocol::Registration{} && additions.names.size() != 1)
    throw UsageError("an id, a country, a club and the parts of a name go with one NAME");
  for (const std::string& name : additions.names) {
    lines.emplace_back(entrant_in(name)).registration = additions.registration;
    lines.back().validate();
  }
  if (additions.is_whole_club) std::ranges::move(members_for(how, code), std::back_inserter(lines));
  if (has_roster) show(how, roster);
  if (lines.empty()) throw UsageError("give names, or a --roster");
  protocol::require(std::ssize(lines) <= protocol::most_entrants, why::roster_too_long,
                    protocol::most_entrants);
  if (additions.is_dry_run && how.as_json) std::cout << write(roster) << '\n';
  if (additions.is_dry_run || (has_roster && !additions.is_agreed && !director_agrees(how, lines.size())))
    return how.tell(
        "Nobody was added. To read it otherwise, see --name-column, --rating-column and --header.\n");

  // As many as fit in a message, however long their details. The server adds them when the last have come.
  constexpr std::size_t most_in_a_part = 16;
  const auto client = signed_in(how.identity);
  const auto part_from = [&](std::size_t offset) {
    const auto part = std::span(lines).subspan(offset, std::min(most_in_a_part, lines.size() - offset));
    return protocol::AddEntrants{{code},
                                 {part.begin(), part.end()},
                                 !has_roster && !additions.is_whole_club,
                                 static_cast<int>(offset),
                                 static_cast<int>(lines.size())};
  };
  std::size_t offset = 0;
  for (; offset + most_in_a_part < lines.size(); offset += most_in_a_part) client->ask(part_from(offset));
  const auto news = client->query<protocol::TournamentNews>(part_from(offset));
  how.report(news, tournament_text(news, how.style));
} catch (const protocol::Refusal& refusal) {
  throw std::runtime_error(refusal.message);
}

}  // namespace othello::cli
