#include "clients/cli/commands/tournament_text.hpp"

#include <map>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace othello::cli {

using protocol::Status;

namespace {

/// Until the start, and unless the nameplate shows the same.
std::string seeding_text(const protocol::TournamentNews& news, const protocol::Placing& placing) {
  const bool is_news = news.status == Status::waiting && placing.rating &&
                       placing.rating != placing.player.rating(news.settings.terms.is_slow());
  return is_news ? fmt::format(", seeded at {}", placing.rating.value_or(0)) : "";
}

}  // namespace

std::string settings_text(const protocol::TournamentSettings& settings) {
  const std::string system =
      settings.system == protocol::System::swiss
          ? fmt::format("Swiss of {} round{}", settings.rounds, settings.rounds == 1 ? "" : "s")
          : fmt::format("{} robin",
                        settings.system == protocol::System::round_robin ? "Round" : "Double round");
  return fmt::format("{}{}, {}", system, settings.all_at_once ? " with all games at once" : "",
                     settings.is_over_the_board ? "on real boards" : terms_text(settings.terms));
}

std::string progress_text(const protocol::TournamentSummary& tournament) {
  switch (tournament.status) {
    case Status::waiting: return "waiting to start";
    case Status::playing:
      if (tournament.settings.all_at_once && tournament.round > 0) return "under way";
      return tournament.round == 0
                 ? "starting"
                 : fmt::format("round {} of {}", tournament.round, tournament.settings.rounds);
    case Status::finished: return "finished";
    case Status::aborted: break;
  }
  return "called off";
}

std::string heading_text(const protocol::TournamentNews& news, const Style& style) {
  return fmt::format("{} ({}): {}{}{}\n{}; directed by {}.\n", style.painted("1", style.safe(news.name)),
                     news.tournament.text(), progress_text(news), news.is_paused ? ", paused" : "",
                     news.takes_entries ? ", open for entries" : "", settings_text(news.settings),
                     style.nameplate(news.director));
}

std::string standings_text(const protocol::TournamentNews& news, const Style& style) {
  if (news.standings.empty()) return "Nobody has entered yet.\n";
  std::string text = style.painted("2", "  #  Points  Brightwell  Discs  Name") + "\n";
  for (const protocol::Placing& placing : news.standings) {
    text += fmt::format(
        "{:3}  {:6}  {:10}  {:5}  {}{}{}\n", placing.rank, placing.points, placing.quotient, placing.discs,
        style.nameplate(placing.player, news.settings.terms.is_slow()) + seeding_text(news, placing),
        placing.is_in_person && !news.settings.is_over_the_board ? ", in person" : "",
        placing.has_withdrawn ? ", withdrawn" : "");
  }
  return text;
}

std::string pairings_text(const protocol::TournamentNews& news, int round, const protocol::Pairings& pairings,
                          const Style& style) {
  std::map<protocol::PlayerId, std::string> names;
  for (const protocol::Placing& placing : news.standings)
    names[placing.player.id] = (placing.player.member ? "@" : "") + style.safe(placing.player.name);
  std::string text = style.painted("2", fmt::format("Round {}: board, Black v White", round)) + "\n";
  for (const auto& [board, black, white, game, score, is_forfeit] : pairings.boards) {
    const std::string_view pending = game ? "playing" : "no result yet";
    text += fmt::format("{:3}  {} v {}: {}{}{}\n", board, names[black], names[white],
                        score ? fmt::format("{}-{}", score->black, score->white) : std::string(pending),
                        is_forfeit ? " by forfeit" : "", game ? " (" + game->text() + ")" : "");
  }
  for (const protocol::PlayerId player : pairings.byes)
    text += fmt::format("     {} has a bye.\n", names[player]);
  return text;
}

std::string tournament_text(const protocol::TournamentNews& news, const Style& style) {
  std::string notes;
  for (const protocol::Player& player : news.invited)
    notes += fmt::format("{} is invited, and has not answered.\n", style.nameplate(player));
  if (const auto most = news.rounds_without_repeats)
    notes +=
        fmt::format("With {} players, pairings repeat after round {}. To play no more: start --rounds {}\n",
                    news.entrant_count, *most, *most);
  return heading_text(news, style) + "\n" + standings_text(news, style) + notes +
         (news.round > 0 && !news.settings.all_at_once
              ? "\n" + pairings_text(news, news.round, news.pairings, style)
              : "");
}

}  // namespace othello::cli
