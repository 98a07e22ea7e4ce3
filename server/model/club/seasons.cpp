#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>

#include "protocol/names.hpp"
#include "server/model/club/decide.hpp"

namespace othello::club {
namespace {

constexpr int most_seasons = 40;

/// To two decimals, so that equal totals compare as equal.
double rounded(double points) {
  return std::round(points * 100) / 100;
}

/// Players who are tied share the points of the places that they take up.
double points_for(const Season& season, int rank, int tied) {
  double sum = 0;
  for (int place = rank; place < rank + tied && place <= std::ssize(season.points); ++place)
    sum += season.points[place - 1];
  return rounded(sum / tied);
}

void add_up(protocol::SeasonPlacing& placing, int best) {
  std::vector<protocol::SeasonResult*> by_points;
  by_points.reserve(placing.results.size());
  for (protocol::SeasonResult& result : placing.results) by_points.push_back(&result);
  std::ranges::stable_sort(by_points, std::greater{}, &protocol::SeasonResult::points);
  if (best > 0 && std::ssize(by_points) > best) by_points.resize(best);
  for (protocol::SeasonResult* result : by_points) {
    result->counts = true;
    placing.points = rounded(placing.points + result->points);
  }
}

/// A weekly event's repeats follow its coming one, into a season and out of it.
Objection change_events(Club& club, Season& season, const protocol::SetSeason& request) {
  const std::vector<TournamentCode> added = request.add.value_or(std::vector<TournamentCode>());
  const std::vector<TournamentCode> dropped = request.drop.value_or(std::vector<TournamentCode>());
  std::erase_if(season.events, [&](TournamentCode event) { return std::ranges::count(dropped, event) > 0; });
  for (const TournamentCode event : added) {
    if (auto refusal = add_event(season, event)) return refusal;
  }
  for (Series& weekly : club.series) {
    if (weekly.season == season.number && std::ranges::count(dropped, weekly.coming) > 0)
      weekly.season.reset();
    if (std::ranges::count(added, weekly.coming) > 0) weekly.season = season.number;
  }
  return std::nullopt;
}

}  // namespace

Objection add_event(Season& season, TournamentCode event) {
  if (std::ranges::count(season.events, event) > 0) return std::nullopt;
  if (std::ssize(season.events) >= protocol::most_season_events)
    return why::season_full(protocol::most_season_events);
  season.events.push_back(event);
  return std::nullopt;
}

Objection apply(Club& club, const protocol::SetSeason& request, const Actor& actor) {
  if (auto refusal = unless_organiser(club, actor)) return refusal;
  for (const Season& other : club.seasons) {
    if (request.name && other.number != request.season &&
        protocol::name_key(other.name) == protocol::name_key(*request.name))
      return why::season_name_taken(other.name);
  }
  if (!request.season) {
    if (std::ssize(club.seasons) >= most_seasons) return why::too_many_seasons(most_seasons);
    // As in the European Grand Prix.
    club.seasons.push_back(
        {.number = ++club.seasons_made, .points = {200, 140, 90, 60, 40, 30, 20, 15, 10, 5}, .best = 4});
  }
  Season* season = club.season(request.season.value_or(club.seasons_made));
  if (season == nullptr) return why::no_such_season();
  season->name = request.name.value_or(season->name);
  season->points = request.points.value_or(season->points);
  season->best = request.best.value_or(season->best);
  return change_events(club, *season, request);
}

Objection apply(Club& club, const protocol::DeleteSeason& request, const Actor& actor) {
  if (auto refusal = unless_organiser(club, actor)) return refusal;
  std::erase_if(club.seasons, [&](const Season& season) { return season.number == request.season; });
  return std::nullopt;
}

std::vector<protocol::SeasonPlacing> season_standings(const Season& season,
                                                      const std::vector<EventPlaces>& events) {
  // A player at a real board has a new id in each event, and is known by name. Namesakes are two people if
  // what was entered about them differs.
  std::map<std::string, std::vector<protocol::Registration>> namesakes;
  const auto key_of = [&namesakes](const tournament::Place& place) {
    const std::string name = protocol::person_key(place.name);
    std::vector<protocol::Registration>& known = namesakes[name];
    std::size_t index = 0;
    while (index < known.size() && known[index].differs_from(place.registration)) ++index;
    if (index == known.size()) known.emplace_back();
    known[index].update(place.registration);
    return std::pair(name, index);
  };
  std::map<std::pair<std::string, std::size_t>, protocol::SeasonPlacing> by_player;
  for (const auto& [event, places] : events) {
    for (const tournament::Place& place : places) {
      const bool is_in_person = !place.name.empty();
      const auto key = is_in_person ? key_of(place) : std::pair("@" + place.player.text(), std::size_t{0});
      protocol::SeasonPlacing& placing = by_player[key];
      placing.player = {place.player, place.name};
      if (key.second > 0)
        placing.player.name = protocol::fitted_name(place.name, " (" + std::to_string(key.second + 1) + ")");
      placing.is_in_person = is_in_person;
      const auto tied = static_cast<int>(std::ranges::count(places, place.rank, &tournament::Place::rank));
      placing.results.push_back({event, place.rank, points_for(season, place.rank, tied)});
    }
  }
  std::vector<protocol::SeasonPlacing> standings;
  standings.reserve(by_player.size());
  for (auto& [key, placing] : by_player) add_up(standings.emplace_back(std::move(placing)), season.best);
  std::ranges::stable_sort(standings, std::greater{}, &protocol::SeasonPlacing::points);
  for (int place = 0; place < std::ssize(standings); ++place) {
    const bool is_tied = place > 0 && standings[place].points == standings[place - 1].points;
    standings[place].rank = is_tied ? standings[place - 1].rank : place + 1;
  }
  return standings;
}

}  // namespace othello::club
