#include "clients/cli/commands/arena_text.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/commands/tournament_text.hpp"

namespace othello::cli {
namespace {

using protocol::ArenaScore;
using protocol::Placing;

ArenaScore score_of(const Placing& placing) {
  return placing.arena.value_or(ArenaScore{});
}

bool is_league(const protocol::TournamentNews& news) {
  return news.settings.system == protocol::System::league;
}

std::string short_tally(const protocol::Tally& tally) {
  return fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses);
}

std::string league_rating(const ArenaScore& score) {
  return score.error ? fmt::format("{} +/- {}", score.performance, *score.error) : "none yet";
}

std::string points_text(double points) {
  return fmt::format("{} point{}", points, points == 1 ? "" : "s");
}

}  // namespace

std::string arena_standings_text(const protocol::TournamentNews& news, const Style& style) {
  std::string text = style.painted("2", is_league(news) ? "  #  Rating (95%)  Won-drawn-lost  Name"
                                                        : "  #  Points  Last results  Name") +
                     "\n";
  for (const Placing& placing : news.standings) {
    const ArenaScore score = score_of(placing);
    const std::string figures =
        is_league(news)
            ? fmt::format("{:12}  {:14}  @{}", league_rating(score),
                          short_tally(score.rated.value_or(protocol::Tally{})),
                          style.safe(placing.player.name))
            : fmt::format("{:6}  {:12}  {}", placing.points, fmt::format("{}", fmt::join(score.sheet, "")),
                          style.nameplate(placing.player));
    const bool is_on = news.status == protocol::Status::playing;
    const bool has_rank = placing.rank > 0 && news.status != protocol::Status::waiting;
    text += fmt::format("{:>3}  {}{}{}\n", has_rank ? std::to_string(placing.rank) : "-", figures,
                        is_on && score.streak ? ", on a streak" : "",
                        is_on ? fmt::format(", {}", word(score.state)) : "");
  }
  if (const auto more = news.entrant_count - std::ssize(news.standings); more > 0)
    text += fmt::format("     and {} more\n", more);
  return text;
}

std::string arena_progress_text(const protocol::TournamentNews& news, const Style& style) {
  const protocol::ArenaNews arena = news.arena.value_or(protocol::ArenaNews{});
  std::string text;
  for (const protocol::Player& player : arena.disqualified)
    text += fmt::format("{} is disqualified.\n", style.nameplate(player));
  for (const Placing& placing : news.standings) {
    if (news.status == protocol::Status::finished && placing.rank <= 3 && placing.points > 0)
      text += fmt::format("{} place: {}, with {}.\n",
                          std::array{"First", "Second", "Third"}.at(std::max(placing.rank, 1) - 1),
                          style.painted("1", style.nameplate(placing.player)), points_text(placing.points));
  }
  if (!news.pairings.boards.empty()) text += style.painted("2", "Top boards, Black v White") + "\n";
  Names names = names_in(news, style);
  for (const protocol::BoardNews& board : news.pairings.boards)
    text += fmt::format("  {}  {} v {}\n", board.game.value_or(protocol::GameCode()).text(),
                        names[board.black], names[board.white]);
  if (arena.ends_in) text += fmt::format("{} left.\n", clock_text(*arena.ends_in));
  return text.empty() ? text : "\n" + text;
}

std::string place_text(const protocol::TournamentNews& news, const Placing& own) {
  const ArenaScore score = score_of(own);
  if (own.rank == 0) return "No rank yet.";
  return fmt::format("Rank {} of {}, {}{}.", own.rank, std::max(news.entrant_count, own.rank),
                     is_league(news) ? "rated " + league_rating(score) : "with " + points_text(own.points),
                     score.streak && !has_ended(news.status) ? "; the next result counts double" : "");
}

std::string head_to_head_text(const std::vector<Placing>& standings, const Style& style) {
  // As many as fit 80 columns.
  const std::span<const Placing> shown =
      std::span(standings).first(std::min<std::size_t>(standings.size(), 6));
  if (std::ranges::none_of(shown,
                           [](const Placing& placing) { return score_of(placing).versus.has_value(); }))
    return {};
  std::string heading = "   ";
  std::string rows;
  int number = 0;
  bool has_unrated = false;
  for (const Placing& row : shown) {
    heading += fmt::format("{:>9}", ++number);
    rows += fmt::format("{:3}", number);
    const auto versus = score_of(row).versus.value_or(std::vector<protocol::Versus>());
    for (const Placing& column : shown) {
      const auto met = std::ranges::find(versus, column.player.id, &protocol::Versus::player);
      const bool is_unrated = met != versus.end() && met->unrated;
      const std::string cell = met == versus.end() ? "." : short_tally(met->tally);
      rows += fmt::format("{:>9}", is_unrated ? "(" + cell + ")" : cell);
      has_unrated |= is_unrated;
    }
    rows += fmt::format("  @{}\n", style.safe(row.player.name));
  }
  if (has_unrated) rows += "In brackets: between one owner's bots, which does not count for their ratings.\n";
  if (shown.size() < standings.size())
    rows += "These are the first six. For any bot: othello tournament show BOTSBOTS --player NAME\n";
  return "\n" + style.painted("2", "Head to head: the pairings that each row won, drew and lost") + "\n" +
         heading + "\n" + rows;
}

std::string scorecard_text(const protocol::Scorecard& card, const Style& style) {
  const ArenaScore score = score_of(card.placing);
  std::string text = fmt::format("{}: {}.\n", style.painted("1", style.nameplate(card.placing.player)),
                                 tally_text(score.tally));
  for (const protocol::Versus& versus : score.versus.value_or(std::vector<protocol::Versus>())) {
    const auto other = std::ranges::find(card.opponents, versus.player, &protocol::Player::id);
    if (other != card.opponents.end())
      text += fmt::format("  against @{}: {}{}\n", style.safe(other->name), tally_text(versus.tally),
                          versus.unrated ? " (one owner, so unrated)" : "");
  }
  for (const protocol::ScorecardLine& line : card.pairings) {
    std::vector<std::string> games;
    games.reserve(line.games.size());
    for (const auto& [game, color, discs] : line.games)
      games.push_back(fmt::format(
          "{} {} ({})", title(color),
          discs ? fmt::format("{}-{}", (*discs)[color], (*discs)[opponent(color)]) : "playing", game.text()));
    text += fmt::format("{:>3}  {}: {}\n", line.points ? fmt::format("+{}", *line.points) : "-",
                        style.nameplate(line.opponent), fmt::join(games, ", "));
  }
  return text;
}

}  // namespace othello::cli
