#include "server/services/clubs/club_pages.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <tuple>

#include "server/model/club/decide.hpp"

namespace othello::services {
namespace {

using protocol::ClubRole;

/// The club's own table: by rating, and then those without a rated game, the longest there first.
void add_people(const Tables& tables, const club::Club& club, protocol::ClubPage& page) {
  std::vector<accounts::Account> people = tables.accounts->tied_to(club.code);
  std::erase_if(people, [&](const accounts::Account& account) {
    return account.has_left() || !club.ties.contains(account.id);
  });
  std::ranges::sort(people, {}, [&](const accounts::Account& account) {
    const accounts::Strength strength = account.member ? account.member->live : accounts::Strength{};
    return std::tuple(strength.tally.games() == 0, -strength.rating.merit(), club.ties.at(account.id).since,
                      account.id);
  });
  for (accounts::Account& account : people) {
    const ClubRole role = club.role_of(account.id);
    const accounts::Strength& strength = account.as_member().live;
    if (role >= ClubRole::member) {
      page.members.push_back({account.profile(), role, /*is_online=*/false, strength.tally,
                              strength.rating.rounded_deviation()});
      if (strength.tally.games() > 0) page.members.back().rank = static_cast<int>(page.members.size());
    } else if (auto& list = role == ClubRole::applicant ? page.applicants : page.barred) {
      list->push_back(account.profile());
    }
  }
}

protocol::Player player_at(const Tables& tables, PlayerId id, const std::string& name) {
  return name.empty() ? tables.accounts->account_of({id}).profile() : protocol::Player{id, name};
}

/// Its coming event may have been moved, started early or called off.
protocol::SeriesNews series_news(const Tables& tables, const club::Club& club, club::Series weekly) {
  const Millis usual = club.start_of(weekly).time_since_epoch();
  protocol::SeriesNews news{weekly.code, weekly.name, usual};
  const auto coming = tables.tournaments->heading(weekly.coming);
  if (!coming) return news;
  news.next_at = coming->tournament.settings.starts_at.value_or(usual);
  if (coming->tournament.status == protocol::Status::waiting) return news;
  if (coming->tournament.status == protocol::Status::aborted) news.called_off_at = news.next_at;
  weekly.local_start += std::chrono::weeks(1);
  news.next_at = club.start_of(weekly).time_since_epoch();
  return news;
}

void add_events(const Tables& tables, const club::Club& club, int offset, protocol::ClubPage& page) {
  constexpr int most_coming = 50;
  constexpr int past_a_page = 20;
  constexpr std::size_t most_winners = 3;
  for (const tournament::Heading& heading :
       tables.tournaments->held_by(club.code, /*finished=*/false, most_coming, 0))
    page.coming.push_back(tables.summary_of(heading));
  for (const tournament::Heading& heading :
       tables.tournaments->held_by(club.code, /*finished=*/true, past_a_page + 1, offset)) {
    page.has_older = std::ssize(page.past) == past_a_page;
    if (page.has_older) break;
    protocol::ClubEvent& event = page.past.emplace_back(protocol::ClubEvent{tables.summary_of(heading)});
    for (const tournament::Place& place : tables.clubs->places_in(heading.tournament.code)) {
      if (place.rank == 1 && event.winners.size() < most_winners)
        event.winners.push_back(player_at(tables, place.player, place.name));
    }
  }
  for (const club::Series& weekly : club.series) page.series.push_back(series_news(tables, club, weekly));
}

}  // namespace

protocol::ClubNews club_page(const Tables& tables, const club::Club& club, PlayerId asker, int offset) {
  const tournament::Viewer viewer = tables.viewer(asker);
  protocol::ClubNews news{club.summary_for(asker)};
  if (!club.as_host().may_view(viewer)) return news;
  protocol::ClubPage page{club.time_zone, club.notice};
  if (!unless_organiser(club, {asker, viewer.is_admin})) {
    page.key = club.key;
    page.applicants = page.barred = std::vector<protocol::Player>();
  }
  add_people(tables, club, page);
  add_events(tables, club, offset, page);
  for (const club::Season& season : club.seasons)
    page.seasons.insert(page.seasons.begin(), {season.number, season.name});
  news.page = std::move(page);
  return news;
}

Outcome<protocol::SeasonNews> season_page(const Tables& tables, club::Club club, PlayerId asker, int number) {
  constexpr std::size_t most_shown = 200;
  if (!club.as_host().may_view(tables.viewer(asker))) return why::club_members_only();
  const club::Season* season = club.season(number);
  if (season == nullptr) return why::no_such_season();
  std::multimap<WallTime, tournament::Heading> by_date;
  for (const TournamentCode code : season->events) {
    const auto heading = tables.tournaments->heading(code);
    if (heading && heading->tournament.status != protocol::Status::aborted)
      by_date.emplace(heading->tournament.held_at(), *heading);
  }
  protocol::SeasonNews news{club.code, number, season->name, season->points, season->best};
  std::vector<club::EventPlaces> events;
  for (const auto& [date, heading] : by_date) {
    news.events.push_back(tables.summary_of(heading));
    events.push_back({heading.tournament.code, tables.clubs->places_in(heading.tournament.code)});
  }
  news.standings = season_standings(*season, events);
  if (news.standings.size() > most_shown) news.standings.resize(most_shown);
  for (protocol::SeasonPlacing& placing : news.standings)
    placing.player = player_at(tables, placing.player.id, placing.player.name);
  return news;
}

}  // namespace othello::services
