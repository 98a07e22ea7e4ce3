#include "server/model/tournament/view.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/records/fields.hpp"
#include "engine/text/table.hpp"
#include "server/model/tournament/pairing.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {

namespace {

protocol::BoardNews news_of_board(const Tournament& tournament, const Board& board, int number) {
  protocol::BoardNews news{number,
                           tournament.entrants[board.players.black].id,
                           tournament.entrants[board.players.white].id,
                           board.game,
                           board.score,
                           board.is_forfeit};
  if (!board.moves.empty()) news.moves = board.moves;
  for (const Color color : both_colors) {
    const std::optional<int> discs = board.reports[color];
    if (!discs) continue;
    if (!news.reports) news.reports.emplace();
    (*news.reports)[color] = ByColor<int>{*discs, Square::count - *discs};
  }
  news.draw_goes_to = board.draw_goes_to;
  if (board.return_of) news.return_of = *board.return_of + 1;
  news.is_unconfirmed = protocol::if_set(board.is_unconfirmed());
  news.lacks_discs = protocol::if_set(board.lacks_discs);
  return news;
}

protocol::Pairings pairings_of(const Tournament& tournament, const Round& round) {
  protocol::Pairings pairings;
  for (const Board& board : round.boards)
    pairings.boards.push_back(news_of_board(tournament, board, static_cast<int>(pairings.boards.size()) + 1));
  for (const Seed seed : round.byes) pairings.byes.push_back(tournament.entrants[seed].id);
  return pairings;
}

protocol::Placing placing_of(const Profiles& profiles, const Entrant& entrant, const Total& total) {
  return {total.rank,
          profile_of(profiles, entrant),
          entrant.is_in_person(),
          entrant.has_withdrawn,
          total.half_points / 2.0,
          total.half_quotient / 2.0,
          total.discs,
          entrant.rating > 0 ? std::optional(entrant.rating) : std::nullopt,
          entrant.registration,
          protocol::if_set(entrant.is_checked_in),
          protocol::if_any(entrant.sits_out),
          entrant.choice != protocol::FinalsChoice{} ? std::optional(entrant.choice) : std::nullopt};
}

std::vector<protocol::MatchNews> matches_of(const Tournament& tournament) {
  const auto id_of = [&](std::optional<Seed> seed) {
    return seed ? std::optional(tournament.entrants[*seed].id) : std::nullopt;
  };
  std::vector<protocol::MatchNews> matches;
  for (const Match& match : bracket_of(tournament))
    matches.push_back({match.stage, match.is_for_third, match.best_of, id_of(match.higher),
                       id_of(match.lower), match.games, id_of(match.winner)});
  return matches;
}

void count_real_games(const Tournament& tournament, protocol::TournamentNews& news) {
  for (const Round& round : tournament.rounds) {
    for (const Board& board : round.boards) {
      if (board.game || !board.was_played()) continue;
      news.real_games = news.real_games.value_or(0) + 1;
      news.recorded_games = news.recorded_games.value_or(0) + (board.moves.empty() ? 0 : 1);
    }
  }
}

protocol::DraftNews draft_of(const Tournament& tournament, const Round& draft) {
  protocol::DraftNews news{tournament.next_round(), tournament.draft_revision, tournament.is_draft_stale,
                           draft.is_bye_fixed};
  if (tournament.is_draft_stale) return news;
  news.pairings = pairings_of(tournament, draft);
  std::set<std::pair<Seed, Seed>> met;
  if (!round_format(tournament).is_scheduled() && news.round <= tournament.settings.rounds) {
    for (const Round& round : tournament.rounds) {
      for (const Board& board : round.boards)
        met.insert(std::minmax(board.players.black, board.players.white));
    }
  }
  for (std::size_t index = 0; index < draft.boards.size(); ++index) {
    const Board& board = draft.boards[index];
    news.pairings.boards[index].is_fixed = protocol::if_set(board.is_fixed);
    news.pairings.boards[index].is_repeat =
        protocol::if_set(met.contains(std::minmax(board.players.black, board.players.white)));
  }
  return news;
}

std::string score_text(const Board& board, Color color) {
  if (!board.score) return "playing";
  const int own = (*board.score)[color];
  const int other = (*board.score)[opponent(color)];
  if (!board.lacks_discs) return fmt::format("{}-{}{}", own, other, board.is_forfeit ? " by forfeit" : "");
  if (own == other) return "drew";
  return own > other ? "won" : "lost";
}

/// What each entrant did in the round, in words that no spreadsheet takes for a date.
std::vector<std::string> results_in(const Tournament& tournament, const Profiles& profiles,
                                    const Round& round) {
  const std::vector<Entrant>& entrants = tournament.entrants;
  std::vector<std::string> results(entrants.size());
  for (const Seed seed : round.byes) results[seed] = round.is_void() ? "" : "bye";
  for (const Board& board : round.boards) {
    for (const Color color : both_colors)
      results[board.players[color]] +=
          fmt::format("{}{} {} v {}", board.return_of ? "; " : "", title(color), score_text(board, color),
                      profile_of(profiles, entrants[board.players[opponent(color)]]).name);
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

protocol::Omittable<std::vector<protocol::Player>> co_directors_of(const Tournament& tournament,
                                                                   const Profiles& profiles) {
  std::vector<protocol::Player> players;
  players.reserve(tournament.co_directors.size());
  for (const PlayerId id : tournament.co_directors) players.push_back(profiles.at(id));
  return protocol::if_any(std::move(players));
}

std::optional<game::Millis> time_to_start(const Tournament& tournament, game::WallTime now) {
  const auto start = tournament.set_start();
  return start ? std::optional(std::max(*start - now, game::Millis{})) : std::nullopt;
}

protocol::TournamentNews news_of(const Tournament& tournament, const Profiles& profiles) {
  protocol::TournamentNews news{summary_of(Heading::of(tournament), profiles.at(tournament.director)),
                                tournament.is_paused, tournament.takes_entries};
  for (const Total& total : standings_of(tournament))
    news.standings.push_back(placing_of(profiles, tournament.entrants[total.seed], total));
  for (const Entrant& entrant : tournament.invited) news.invited.push_back(profiles.at(entrant.id));
  news.co_directors = co_directors_of(tournament, profiles);
  std::vector<protocol::Placing> absent;
  absent.reserve(tournament.absent.size());
  for (const Entrant& entrant : tournament.absent) absent.push_back(placing_of(profiles, entrant, {}));
  news.absent = protocol::if_any(std::move(absent));
  news.has_draft = protocol::if_set(tournament.shows_draft());
  news.bracket = protocol::if_any(matches_of(tournament));
  news.is_imported = protocol::if_set(tournament.is_imported);
  count_real_games(tournament, news);
  const int players =
      tournament.options().has_check_in()
          ? static_cast<int>(std::ranges::count_if(tournament.entrants, &Entrant::is_checked_in))
          : news.entrant_count;
  if (tournament.status == Status::waiting && players > 1 &&
      tournament.settings.rounds > fresh_rounds(players))
    news.rounds_without_repeats = fresh_rounds(players);
  if (!tournament.rounds.empty()) news.pairings = pairings_of(tournament, tournament.rounds.back());
  return news;
}

Outcome<protocol::RoundNews> round_of(const Tournament& tournament, int number) {
  if (!tournament.has_round(number)) return why::no_such_round();
  return protocol::RoundNews{tournament.code, number, pairings_of(tournament, tournament.rounds[number - 1])};
}

protocol::StaffNews staff_news_of(const Tournament& tournament) {
  protocol::StaffNews news{.tournament = tournament.code, .scorers = tournament.scorers};
  if (tournament.draft && tournament.shows_draft()) news.draft = draft_of(tournament, *tournament.draft);
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.key) news.keys.push_back({entrant.id, *entrant.key});
  }
  return news;
}

Outcome<protocol::KeyNews> holder_of(const Tournament& tournament, protocol::LinkKey key) {
  for (const protocol::Scorer& scorer : tournament.scorers) {
    if (scorer.key == key)
      return protocol::KeyNews{tournament.code, scorer.name, std::nullopt, scorer.relays};
  }
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.key == key) return protocol::KeyNews{tournament.code, entrant.as_listed().name, entrant.id};
  }
  return why::wrong_key();
}

records::Record record_of(const Tournament& tournament, const Profiles& profiles, const Board& board,
                          const std::string& site_url) {
  if (board.moves.empty() || !board.score || !board.was_played()) return {};
  records::Record record{.game = protocol::game_of(board.moves, std::nullopt),
                         .site = records::clean_text(site_url + "/t/" + tournament.code.text()),
                         .date = tournament.first_day()};
  for (const Color color : both_colors) {
    const Entrant& entrant = tournament.entrants[board.players[color]];
    record.names[color] = profile_of(profiles, entrant).name;
    if (entrant.rating > 0) record.ratings[color] = entrant.rating;
  }
  record.result = record.game.result();
  if (!record.result || (record.result->score != *board.score && !board.lacks_discs))
    record.result = records::result_by_score(board.score->black, Reason::adjudication);
  return record;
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
