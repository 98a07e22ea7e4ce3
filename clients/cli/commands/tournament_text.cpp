#include "clients/cli/commands/tournament_text.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/commands/arena_text.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

using protocol::Status;

namespace {

/// Until the start, and unless the nameplate shows the same.
std::string seeding_text(const protocol::TournamentNews& news, const protocol::Placing& placing) {
  const bool is_news = news.status == Status::waiting && placing.rating &&
                       placing.rating != placing.player.rating(news.settings.terms.is_slow());
  return is_news ? fmt::format(", seeded at {}", placing.rating.value_or(0)) : "";
}

std::string part_text(const protocol::TournamentNews& news, const protocol::Placing& placing) {
  std::string text;
  if (news.status == Status::waiting) {
    text = details_text(placing.registration);
    if (news.settings.options.has_check_in())
      text += placing.checked_in ? ", checked in" : ", not checked in";
  }
  for (const int round : placing.sits_out.value_or(std::vector<int>())) {
    if (round > news.round) text += fmt::format(", sits out round {}", round);
  }
  return text;
}

std::string_view stage_text(const protocol::MatchNews& match) {
  if (match.stage == 2) return match.is_for_third ? "third place" : "final";
  return match.stage == 4 ? "semi-finals" : "quarter-finals";
}

std::string bracket_text(const protocol::TournamentNews& news, const Style& style) {
  if (!news.bracket) return {};
  Names names = names_in(news, style);
  const auto name = [&](const std::optional<protocol::PlayerId>& player) {
    return player ? names[*player] : "?";
  };
  std::string text = "\n" + style.painted("2", "Finals") + "\n";
  for (const protocol::MatchNews& match : *news.bracket) {
    text += fmt::format("  {:15} {} v {}", std::string(stage_text(match)) + ":", name(match.higher),
                        name(match.lower));
    for (const auto& game : match.games) {
      if (game.higher && game.lower) text += fmt::format(", {}-{}", *game.higher, *game.lower);
    }
    text += match.winner ? fmt::format(": {} wins\n", name(match.winner)) : "\n";
  }
  return text;
}

std::string system_text(const protocol::TournamentSettings& settings) {
  switch (settings.system) {
    case protocol::System::swiss:
      return fmt::format("Swiss of {} round{}", settings.rounds, settings.rounds == 1 ? "" : "s");
    case protocol::System::round_robin: return "Round robin";
    case protocol::System::double_round_robin: return "Double round robin";
    case protocol::System::arena:
      return fmt::format(
          "Arena of {} min",
          std::chrono::ceil<std::chrono::minutes>(settings.duration.value_or(protocol::Millis{})).count());
    case protocol::System::league: return "League";
    case protocol::System::other: break;
  }
  return "Tournament";
}

std::string next_round_text(const protocol::TournamentNews& news) {
  const auto wait =
      std::chrono::ceil<std::chrono::seconds>(news.next_round_in.value_or(protocol::Millis{})).count();
  return wait > 0 ? fmt::format("The next round starts in {} s.\n", wait) : "";
}

std::string remarks_text(const protocol::BoardNews& board) {
  std::string text = board.game ? " (" + board.game->text() + ")" : "";
  if (board.return_of) text += fmt::format(", second game of board {}", *board.return_of);
  if (board.moves) text += fmt::format(", {} moves", board.moves->size() / 2);
  if (board.draw_goes_to && !board.score)
    text += fmt::format(", {} wins if drawn", title(*board.draw_goes_to));
  for (const Color color : both_colors) {
    const auto report = board.reports ? (*board.reports)[color] : std::nullopt;
    if (report && report != board.score)
      text += fmt::format(", {} reports {}-{}", title(color), report->black, report->white);
  }
  if (board.is_unconfirmed) text += ", not rated until the director's opponent reports it";
  return text + (board.is_fixed ? ", fixed" : "") + (board.is_repeat ? ", HAVE MET" : "");
}

}  // namespace

std::string round_text(const protocol::TournamentNews& news, int round, int board) {
  for (const protocol::MatchNews& match : news.bracket.value_or(std::vector<protocol::MatchNews>())) {
    const auto game = std::ranges::find(match.games, round, &protocol::MatchNews::Game::round);
    if (game == match.games.end() || game->board != board) continue;
    return fmt::format("{} ({}{})", round, stage_text(match),
                       match.best_of > 1 ? fmt::format(", game {}", game - match.games.begin() + 1) : "");
  }
  return std::to_string(round);
}

std::string details_text(const protocol::Registration& details) {
  std::vector<std::string> parts;
  if (details.wof_id) parts.push_back(details.id() > 0 ? std::to_string(details.id()) : "newcomer");
  for (const auto& part : {details.country, details.club}) {
    if (part) parts.push_back(printable(*part));
  }
  return parts.empty() ? "" : fmt::format(" [{}]", fmt::join(parts, ", "));
}

std::string result_text(const protocol::BoardNews& board) {
  if (!board.score) return {};
  const auto [black, white] = *board.score;
  if (!board.lacks_discs) return fmt::format("{}-{}{}", black, white, board.is_forfeit ? " by forfeit" : "");
  if (black == white) return "draw";
  return black > white ? "1-0" : "0-1";
}

Names names_in(const protocol::TournamentNews& news, const Style& style) {
  Names names;
  for (const protocol::Placing& placing : news.standings)
    names[placing.player.id] = (placing.player.member ? "@" : "") + style.safe(placing.player.name);
  for (const protocol::Player& player : news.arena.value_or(protocol::ArenaNews{}).players)
    names[player.id] = (player.member ? "@" : "") + style.safe(player.name);
  return names;
}

std::string settings_text(const protocol::TournamentSettings& settings) {
  const int finalists = settings.options.finalists();
  const std::string real =
      settings.terms.is_rated ? "on real boards, rated between members" : "on real boards";
  return fmt::format("{}{}{}{}, {}{}{}", system_text(settings),
                     settings.is_paired() ? " with two games a pairing" : "",
                     settings.all_at_once ? " with all games at once" : "",
                     finalists > 0 ? fmt::format(" and finals of {}", finalists) : "",
                     settings.is_over_the_board ? real : terms_text(settings.terms),
                     settings.club_only ? ", for the club only" : "", settings.weekly ? ", weekly" : "");
}

std::string progress_text(const protocol::TournamentSummary& tournament) {
  switch (tournament.status) {
    case Status::waiting:
      return tournament.settings.starts_at ? "starts " + date_text(*tournament.settings.starts_at)
                                           : "waiting to start";
    case Status::playing:
      if (tournament.settings.is_arena() || (tournament.settings.all_at_once && tournament.round > 0))
        return "under way";
      if (tournament.round > tournament.settings.rounds) return "finals";
      return tournament.round == 0
                 ? "starting"
                 : fmt::format("round {} of {}", tournament.round, tournament.settings.rounds);
    case Status::finished: return "finished";
    case Status::aborted: break;
  }
  return "called off";
}

std::string summary_text(const protocol::TournamentSummary& tournament, const Style& style) {
  return fmt::format("{}  {}: {}, {} entered. {}\n", style.painted("1", tournament.tournament.text()),
                     style.safe(tournament.name), progress_text(tournament), tournament.entrant_count,
                     settings_text(tournament.settings));
}

std::string heading_text(const protocol::TournamentNews& news, const Style& style) {
  return fmt::format("{} ({}): {}{}{}\n{}{}.\n", style.painted("1", style.safe(news.name)),
                     news.tournament.text(), progress_text(news), news.is_paused ? ", paused" : "",
                     news.takes_entries ? ", open for entries" : "", settings_text(news.settings),
                     news.settings.system == protocol::System::league
                         ? ""
                         : "; directed by " + style.nameplate(news.director));
}

std::string entrant_text(const protocol::TournamentNews& news, const protocol::Placing& placing,
                         const Style& style) {
  const protocol::Registration& details = placing.registration;
  std::string text = placing.player.name + (news.status == Status::waiting ? "" : details_text(details)) +
                     part_text(news, placing);
  if (placing.rating) text += fmt::format(", rated {}", *placing.rating);
  if (const auto& choice = placing.choice) {
    if (choice->takes_the_draw()) text += ", takes the draw where that is offered";
    if (const auto& color = choice->color) text += fmt::format(", takes {}", title(*color));
  }
  if (details.family_name)
    text +=
        fmt::format("; in the rating file: {}, {}", *details.family_name, details.given_name.value_or(""));
  return style.safe(text + (placing.has_withdrawn ? "; withdrawn" : "")) + "\n";
}

std::string standings_text(const protocol::TournamentNews& news, const Style& style) {
  if (news.standings.empty()) return "Nobody has entered yet.\n";
  if (news.arena) return arena_standings_text(news, style);
  std::string text = style.painted("2", "  #  Points  Brightwell  Discs  Name") + "\n";
  for (const protocol::Placing& placing : news.standings) {
    text += fmt::format("{:3}  {:6}  {:10}  {:5}  {}{}{}\n", placing.rank, placing.points, placing.quotient,
                        placing.discs,
                        style.nameplate(placing.player, news.settings.terms.is_slow()) +
                            seeding_text(news, placing) + style.safe(part_text(news, placing)),
                        placing.is_in_person && !news.settings.is_over_the_board ? ", in person" : "",
                        placing.has_withdrawn ? ", withdrawn" : "");
  }
  return text;
}

std::string pairings_text(const protocol::TournamentNews& news, int round, const protocol::Pairings& pairings,
                          const Style& style) {
  Names names = names_in(news, style);
  const bool is_draft = round > news.round;
  std::string text =
      style.painted("2", fmt::format("{} {}: board, Black v White", is_draft ? "Draft of round" : "Round",
                                     round_text(news, round))) +
      "\n";
  for (const protocol::BoardNews& board : pairings.boards) {
    const std::string pending = board.game ? "playing" : "no result yet";
    const std::string result = ": " + (board.score ? result_text(board) : pending);
    text += fmt::format("{:3}  {} v {}{}{}\n", board.board, names[board.black], names[board.white],
                        is_draft && !board.score ? "" : result, remarks_text(board));
  }
  for (const protocol::PlayerId player : pairings.byes)
    text += fmt::format("     {} has a bye.\n", names[player]);
  return text;
}

int count_to_pair(const protocol::TournamentNews& news) {
  const auto is_there = [&](const protocol::Placing& placing) {
    return placing.checked_in || !news.settings.options.has_check_in();
  };
  return static_cast<int>(std::ranges::count_if(news.standings, is_there));
}

std::string tournament_text(const protocol::TournamentNews& news, const Style& style) {
  std::string notes = news.arena ? arena_progress_text(news, style) : "";
  for (const protocol::Player& player : news.invited)
    notes += fmt::format("{} is invited, and has not answered.\n", style.nameplate(player));
  for (const protocol::Placing& placing : news.absent.value_or(std::vector<protocol::Placing>()))
    notes += fmt::format("{} has not checked in.\n", style.nameplate(placing.player));
  if (const auto most = news.rounds_without_repeats)
    notes +=
        fmt::format("With {} players, pairings repeat after round {}. To play no more: start --rounds {}\n",
                    count_to_pair(news), *most, *most);
  return heading_text(news, style) + "\n" + standings_text(news, style) + notes + bracket_text(news, style) +
         (news.round > 0 && !news.settings.all_at_once
              ? "\n" + pairings_text(news, news.round, news.pairings, style)
              : "") +
         next_round_text(news) +
         (news.has_draft ? fmt::format("\nRound {} waits for a director to publish it.\n", news.round + 1)
                         : "");
}

}  // namespace othello::cli
