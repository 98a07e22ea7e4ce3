#include "server/model/tournament/arena/view.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/text/table.hpp"
#include "server/model/tournament/view.hpp"

namespace othello::tournament::arena {

Ranking::Ranking(const Tournament& tournament, const Field& field)
    : standings(arena_format(tournament).rank(field)), places(field.competitors().size()) {
  for (int place = 0; place < std::ssize(standings); ++place) places[standings[place].seat] = place;
}

protocol::Placing View::placing_at(Seat seat) const {
  using enum protocol::ArenaState;
  const Competitor& player = field[seat];
  const std::optional<int> place = ranking.places.at(seat);
  const Standing line = place ? ranking.standings[*place] : Standing{};
  protocol::ArenaScore score{paused,         player.tally, line.performance,
                             player.results, player.sheet, protocol::if_set(player.is_on_streak()),
                             line.error,     line.rated};
  if (player.entry == Entry::active)
    score.state = seat < std::ssize(present) && present[seat] ? waiting : away;
  if (field.game_of(seat)) score.state = playing;
  return {.rank = line.rank,
          .player = profiles.at(player.id),
          .has_withdrawn = player.entry != Entry::active,
          .points = 1.0 * player.points,
          .rating = player.rating > 0 ? std::optional(player.rating) : std::nullopt,
          .arena = score};
}

protocol::Versus View::versus_of(Seat seat, const Meeting& meeting) const {
  const std::optional<int> place = ranking.places.at(seat);
  const Competitor& other = field[meeting.opponent];
  const bool is_unrated =
      place && !ranking.standings[*place].counts_siblings && other.person == field[seat].person;
  return {other.id, tally_of(meeting), protocol::if_set(is_unrated)};
}

std::vector<protocol::Placing> View::placings(int offset, int count, bool has_versus) const {
  const auto is_shown = [&](Seat seat) {
    const int place = ranking.places[seat].value_or(-1);
    return place >= offset && place - offset < count;
  };
  std::vector<protocol::Placing> shown;
  for (int place = offset; place < std::ssize(ranking.standings) && place - offset < count; ++place) {
    const Seat seat = ranking.standings[place].seat;
    std::vector<protocol::Versus> versus;
    for (const Meeting& meeting : field[seat].meetings) {
      if (has_versus && is_shown(meeting.opponent)) versus.push_back(versus_of(seat, meeting));
    }
    if (auto& score = shown.emplace_back(placing_at(seat)).arena)
      score->versus = protocol::if_any(std::move(versus));
  }
  return shown;
}

/// Those of the best placed players who are playing.
void View::add_boards(protocol::TournamentNews& news, protocol::ArenaNews& arena) const {
  constexpr std::size_t most_boards = 8;
  std::set<GameCode> shown;
  for (const Standing& line : ranking.standings) {
    const auto game = field.game_of(line.seat);
    if (!game || !shown.insert(*game).second) continue;
    const Bout& bout = field.bouts().at(*game);
    const auto player_as = [&](Color color) {
      return field[bout.players[Bout::color_in(bout.legs.size() - 1, color)]].id;
    };
    news.pairings.boards.push_back(
        {static_cast<int>(shown.size()), player_as(Color::black), player_as(Color::white), game});
    for (const Color color : both_colors) arena.players.push_back(profiles.at(player_as(color)));
    if (shown.size() == most_boards) return;
  }
}

protocol::TournamentNews View::news(game::WallTime now, bool has_everyone) const {
  constexpr int leaders = 20;
  protocol::TournamentNews news{summary_of(Heading::of(tournament), profiles.at(tournament.director)),
                                tournament.is_paused, tournament.takes_entries};
  news.standings = placings(0, has_everyone ? protocol::most_in_an_arena : leaders, has_everyone);
  news.co_directors = co_directors_of(tournament, profiles);
  protocol::ArenaNews arena{.pairings = tournament.arena.bouts, .playing = tournament.arena.playing};
  if (const auto end = tournament.ends_at(); end && tournament.status == Status::playing)
    arena.ends_in = std::max(*end - now, game::Millis{});
  if (tournament.status == Status::playing) add_boards(news, arena);
  for (Seat seat = static_cast<Seat>(field.competitors().size()) - 1; seat >= 0; --seat) {
    if (field[seat].entry == Entry::disqualified && std::ssize(arena.disqualified) < leaders)
      arena.disqualified.push_back(profiles.at(field[seat].id));
  }
  news.arena = std::move(arena);
  news.starts_in = time_to_start(tournament, now);
  return news;
}

protocol::StandingsNews View::page(int offset) const {
  constexpr int a_page = 25;
  return {tournament.code, offset, static_cast<int>(ranking.standings.size()),
          placings(offset, a_page, /*has_versus=*/true)};
}

protocol::ArenaPlace View::place_of(Seat seat) const {
  return {tournament.code, placing_at(seat), field.game_of(seat)};
}

protocol::Scorecard View::scorecard_of(Seat seat) const {
  protocol::Scorecard card{tournament.code, placing_at(seat)};
  std::vector<protocol::Versus> versus;
  for (const Meeting& meeting : field[seat].meetings) {
    versus.push_back(versus_of(seat, meeting));
    card.opponents.push_back(profiles.at(field[meeting.opponent].id));
  }
  if (auto& score = card.placing.arena) score->versus = protocol::if_any(std::move(versus));
  return card;
}

std::string View::csv() const {
  // Without the byte-order mark, Excel reads a local code page.
  std::string text = "\xEF\xBB\xBFRank,Name,Points,Performance,Wins,Draws,Losses,Account\r\n";
  for (const Standing& line : ranking.standings) {
    const Competitor& player = field[line.seat];
    const protocol::Player& profile = profiles.at(player.id);
    text += fmt::format("{},{},{},{},{},{},{},{}\r\n", line.rank, text_cell(profile.name), player.points,
                        line.performance, player.tally.wins, player.tally.draws, player.tally.losses,
                        text_cell(profile.member ? "@" + profile.name : ""));
  }
  return text;
}

std::vector<Place> places_in(const Tournament& tournament, const Field& field) {
  std::vector<Place> places;
  for (const Standing& line : arena_format(tournament).rank(field)) {
    if (field[line.seat].tally.games() > 0) places.push_back({line.rank, field[line.seat].id});
  }
  return places;
}

protocol::ScorecardLine line_of(const Bout& bout, Seat own, const protocol::Player& opponent) {
  const Color first = bout.players.black == own ? Color::black : Color::white;
  protocol::ScorecardLine line{opponent};
  for (const Leg& leg : bout.legs)
    line.games.push_back({leg.game, Bout::color_in(line.games.size(), first), leg.score});
  if (bout.points) line.points = (*bout.points)[first];
  return line;
}

}  // namespace othello::tournament::arena
