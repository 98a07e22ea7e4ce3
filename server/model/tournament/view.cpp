#include "server/model/tournament/view.hpp"

#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/text/table.hpp"
#include "server/model/tournament/pairing.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {

namespace {

protocol::Player profile_of(const Profiles& profiles, const Entrant& entrant) {
  return entrant.is_in_person() ? protocol::Player{entrant.id, entrant.name} : profiles.at(entrant.id);
}

protocol::Pairings pairings_of(const Tournament& tournament, const Round& round) {
  protocol::Pairings pairings;
  for (const auto& [players, game, score, is_forfeit] : round.boards) {
    pairings.boards.push_back({static_cast<int>(pairings.boards.size()) + 1,
                               tournament.entrants[players.black].id, tournament.entrants[players.white].id,
                               game, score, is_forfeit});
  }
  for (const Seed seed : round.byes) pairings.byes.push_back(tournament.entrants[seed].id);
  return pairings;
}

/// What each entrant did in the round, in words that no spreadsheet takes for a date.
std::vector<std::string> results_in(const Tournament& tournament, const Profiles& profiles,
                                    const Round& round) {
  const std::vector<Entrant>& entrants = tournament.entrants;
  std::vector<std::string> results(entrants.size());
  for (const Seed seed : round.byes) results[seed] = round.is_void() ? "" : "bye";
  for (const auto& [players, game, score, is_forfeit] : round.boards) {
    for (const Color color : both_colors) {
      const Color other = opponent(color);
      results[players[color]] =
          fmt::format("{} {}{} v {}", title(color),
                      score ? fmt::format("{}-{}", (*score)[color], (*score)[other]) : "playing",
                      is_forfeit ? " by forfeit" : "", profile_of(profiles, entrants[players[other]]).name);
    }
  }
  return results;
}

}  // namespace

protocol::TournamentSummary summary_of(const Heading& heading, const protocol::Player& director) {
  const Tournament& tournament = heading.tournament;
  return {tournament.code,       tournament.name,
          tournament.status,     director,
          tournament.settings,   heading.entrant_count,
          heading.rounds_paired, tournament.created_at.time_since_epoch()};
}

protocol::TournamentNews news_of(const Tournament& tournament, const Profiles& profiles) {
  protocol::TournamentNews news{summary_of(Heading::of(tournament), profiles.at(tournament.director)),
                                tournament.is_paused, tournament.takes_entries};
  for (const Total& total : standings_of(tournament)) {
    const Entrant& entrant = tournament.entrants[total.seed];
    news.standings.push_back({total.rank, profile_of(profiles, entrant), entrant.is_in_person(),
                              entrant.has_withdrawn, total.half_points / 2.0, total.half_quotient / 2.0,
                              total.discs,
                              entrant.rating > 0 ? std::optional(entrant.rating) : std::nullopt});
  }
  for (const Entrant& entrant : tournament.invited) news.invited.push_back(profiles.at(entrant.id));
  const int fresh = fresh_rounds(news.entrant_count);
  if (tournament.status == Status::waiting && news.entrant_count > 1 && tournament.settings.rounds > fresh)
    news.rounds_without_repeats = fresh;
  if (!tournament.rounds.empty()) news.pairings = pairings_of(tournament, tournament.rounds.back());
  return news;
}

Outcome<protocol::RoundNews> round_of(const Tournament& tournament, int number) {
  if (!tournament.has_round(number)) return why::no_such_round();
  return protocol::RoundNews{tournament.code, number, pairings_of(tournament, tournament.rounds[number - 1])};
}

std::string csv_of(const Tournament& tournament, const Profiles& profiles) {
  // A long round robin's would be too wide to read, and slow to make.
  constexpr std::size_t most_rounds = 64;
  // Without the byte-order mark, Excel reads a local code page.
  std::string text = "\xEF\xBB\xBFRank,Name,Points,Brightwell,Discs,Withdrawn";
  std::vector<std::vector<std::string>> rounds;
  for (std::size_t index = 0; index < tournament.rounds.size() && tournament.rounds.size() <= most_rounds;
       ++index) {
    rounds.push_back(results_in(tournament, profiles, tournament.rounds[index]));
    text += fmt::format(",Round {}", index + 1);
  }
  text += ",Account";
  for (const Total& total : standings_of(tournament)) {
    const Entrant& entrant = tournament.entrants[total.seed];
    const protocol::Player player = profile_of(profiles, entrant);
    text += fmt::format("\r\n{},{},{},{},{},{}", total.rank, text_cell(player.name), total.half_points / 2.0,
                        total.half_quotient / 2.0, total.discs, entrant.has_withdrawn ? "yes" : "no");
    for (const auto& results : rounds) text += "," + text_cell(results[total.seed]);
    text += "," + text_cell(player.member ? "@" + player.name : "");
  }
  return text + "\r\n";
}

}  // namespace othello::tournament
