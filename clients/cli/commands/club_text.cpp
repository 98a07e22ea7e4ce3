#include "clients/cli/commands/club_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/commands/tournament_text.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

using protocol::ClubRole;

std::string section(std::string_view title, const std::string& lines, const Style& style) {
  return lines.empty() ? "" : "\n" + style.painted("2", title) + "\n" + lines;
}

std::string members_text(const protocol::ClubPage& page, const Style& style) {
  std::string text;
  for (const protocol::ClubMember& member : page.members)
    text += fmt::format(
        "{:>3}  {}{}{}{}\n", member.rank ? std::to_string(*member.rank) : "-", style.nameplate(member.player),
        member.role > ClubRole::member ? fmt::format(", {}", word(member.role)) : "",
        member.is_online ? ", online" : "", member.rank ? ": " + tally_text(member.tally) : "");
  return text;
}

std::string people_text(const protocol::Omittable<std::vector<protocol::Player>>& people,
                        const Style& style) {
  std::string text;
  for (const protocol::Player& player : people.value_or(std::vector<protocol::Player>()))
    text += "  " + style.nameplate(player) + "\n";
  return text;
}

std::string events_text(const protocol::ClubPage& page, const Style& style) {
  std::string coming;
  for (const protocol::TournamentSummary& event : page.coming) coming += summary_text(event, style);
  std::string weekly;
  for (const protocol::SeriesNews& series : page.series)
    weekly +=
        fmt::format("{}  {}: {}next on {}\n", series.series.text(), style.safe(series.name),
                    series.called_off_at ? "called off on " + date_text(*series.called_off_at) + "; " : "",
                    date_text(series.next_at));
  std::string past;
  for (const auto& [event, winners] : page.past) {
    std::vector<std::string> names;
    names.reserve(winners.size());
    for (const protocol::Player& winner : winners) names.push_back(style.nameplate(winner));
    past +=
        fmt::format("{}  {}  {}: {} entered{}{}\n", style.painted("1", event.tournament.text()),
                    date_text(event.settings.starts_at.value_or(event.created_at)), style.safe(event.name),
                    event.entrant_count, names.empty() ? "" : "; won by ", fmt::join(names, " and "));
  }
  if (page.has_older) past += "For older ones, add --all.\n";
  std::string seasons;
  for (const protocol::SeasonSummary& season : page.seasons)
    seasons += fmt::format("{:3}  {}\n", season.season, style.safe(season.name));
  return section("Coming events", coming, style) + section("Every week", weekly, style) +
         section("Past events", past, style) + section("Seasons", seasons, style);
}

}  // namespace

std::string club_line(const protocol::ClubSummary& club, const Style& style) {
  // In the orders of `ClubAccess` and `ClubRole`.
  constexpr std::array accesses{"open to all", "on request", "by link"};
  constexpr std::array roles{"",
                             "; you are barred",
                             "; you have asked to join",
                             "; you are a member",
                             "; you are an organiser",
                             "; you are its owner"};
  return fmt::format("{}  {}: {} member{}, {}{}{}\n", style.painted("1", club.club.text()),
                     style.safe(club.name), club.member_count, club.member_count == 1 ? "" : "s",
                     accesses.at(static_cast<std::size_t>(club.access)),
                     roles.at(static_cast<std::size_t>(club.role)),
                     club.requests > 0 ? fmt::format("; {} waiting to join", club.requests.value_or(0)) : "");
}

std::string club_text(const protocol::ClubNews& club, const std::string& site, const Style& style) {
  std::string text = club_line(club, style);
  if (!club.page) return text + "Only its members see more.\n";
  const protocol::ClubPage& page = *club.page;
  text += fmt::format("Time zone: {}. The times below are in yours.\n", style.safe(page.time_zone));
  if (page.key)
    text +=
        fmt::format("Whoever has this link can join: {}/c/{}#{}\n", site, club.club.text(), page.key->text());
  std::string notice;
  for (std::string_view rest = page.notice; !rest.empty();)
    notice += "  " + style.safe(take_until(rest, '\n')) + "\n";
  return text + section("Notice", notice, style) + section("Members", members_text(page, style), style) +
         section("Waiting to join (club accept, club decline)", people_text(page.applicants, style), style) +
         section("Barred", people_text(page.barred, style), style) + events_text(page, style);
}

std::string season_text(const protocol::SeasonNews& season, const Style& style) {
  const std::string text =
      fmt::format("{} (season {}): {} points for the first places; {}.\n",
                  style.painted("1", style.safe(season.name)), season.season, fmt::join(season.points, ", "),
                  season.best == 0 ? "every result counts"
                                   : fmt::format("the best {} of each player's results count", season.best));
  std::string events;
  for (const protocol::TournamentSummary& event : season.events) events += summary_text(event, style);
  std::string table;
  for (const protocol::SeasonPlacing& placing : season.standings) {
    std::vector<std::string> results;
    results.reserve(placing.results.size());
    for (const protocol::SeasonResult& result : placing.results)
      results.push_back(result.counts ? fmt::format("{}", result.points)
                                      : fmt::format("({})", result.points));
    table +=
        fmt::format("{:3}  {:6}  {}{}: {}\n", placing.rank, placing.points, placing.player.member ? "@" : "",
                    style.safe(placing.player.name), fmt::join(results, " "));
  }
  return text + section("Events", events, style) + section("  #  Points  Name", table, style) +
         (table.empty() ? "Nobody has a result yet.\n" : "");
}

}  // namespace othello::cli
