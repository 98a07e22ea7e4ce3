#include "server/services/library/questions.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "engine/records/openings.hpp"
#include "server/model/library/orientation.hpp"
#include "server/services/library/collection.hpp"

namespace othello::services {
namespace {

using Hits = std::vector<library::Hit>;
using Field = library::Term::Field;

/// The games and colours of the player in question; nothing if the filter is about no player.
Outcome<std::optional<Hits>> seats_for(const protocol::GameFilter& filter, const Collection& games,
                                       const ports::Tables& tables, protocol::PlayerId asker) {
  if (!filter.player && !filter.color) return std::optional<Hits>();
  const auto seats_of = [&games](const std::string& name) {
    return games.naming(Field::player, library::words_of(name));
  };
  if (!filter.player) return std::optional(seats_of(asker.text()));
  if (filter.chosen_source() == protocol::GameSource::library) return std::optional(seats_of(*filter.player));
  const auto member = tables.accounts->member_meant(*filter.player);
  if (!member) return why::no_such_member(*filter.player);
  Hits seats = seats_of(member->id.text());
  // A game stays filed under the guest who played it.
  constexpr int most_guests = 20;
  for (const protocol::PlayerId guest : tables.accounts->adopted_by(member->id, most_guests))
    std::ranges::copy(seats_of(guest.text()), std::back_inserter(seats));
  std::ranges::sort(seats, {}, &library::Hit::game);
  return std::optional(seats);
}

/// Keeps the hits for which `others` has one of the same game that `fits` them.
void keep_shared(Hits& hits, const Hits& others, const auto& fits) {
  std::erase_if(hits, [&, next = others.begin()](const library::Hit& hit) mutable {
    while (next != others.end() && next->game < hit.game) ++next;
    for (auto other = next; other != others.end() && other->game == hit.game; ++other) {
      if (fits(hit, *other)) return false;
    }
    return true;
  });
}

void keep_years(Hits& hits, const protocol::GameFilter& filter) {
  if (!filter.from_year && !filter.to_year) return;
  std::erase_if(hits, [&](const library::Hit& hit) {
    return hit.year == 0 || hit.year < filter.from_year.value_or(0) ||
           hit.year > filter.to_year.value_or(hit.year);
  });
}

/// Newest first.
std::vector<library::FiledGame> page_of(Hits hits, const protocol::GameFilter& filter,
                                        const Collection& games) {
  const auto first = std::min<std::ptrdiff_t>(filter.offset.value_or(0), std::ssize(hits));
  const auto end = std::min(first + protocol::listed_games_a_page, std::ssize(hits));
  const auto age = [](const library::Hit& hit) { return std::pair(hit.year, hit.game); };
  std::ranges::nth_element(hits, hits.begin() + first, std::greater(), age);
  std::ranges::partial_sort(hits.begin() + first, hits.begin() + end, hits.end(), std::greater(), age);
  std::vector<library::FiledGame> page;
  for (auto index = first; index < end; ++index) {
    if (auto game = games.game(hits[index].game)) page.push_back(std::move(*game));
  }
  return page;
}

/// `side` is the question's colour for the side of the hit.
void count_in(protocol::ResultCounts& counts, const library::Hit& hit, Color side) {
  ++counts.games;
  if (hit.ending == library::Ending::win) ++counts.wins[side];
  if (hit.ending == library::Ending::loss) ++counts.wins[opponent(side)];
  if (hit.ending == library::Ending::draw) ++counts.draws;
}

}  // namespace

Outcome<protocol::Explorer> explore(const ports::Tables& tables, const protocol::Explore& request,
                                    protocol::PlayerId asker) {
  const Game line = request.line();
  const library::Canonical position(line.position());
  const Collection games(tables, request.chosen_source(), asker);
  const auto seats = seats_for(request, games, tables, asker);
  if (!seats) return seats.error();

  Hits hits = games.reaching(position);
  keep_years(hits, request);
  if (const std::optional<Hits>& wanted = *seats) {
    keep_shared(hits, *wanted, [&](const library::Hit& hit, const library::Hit& seat) {
      return !request.color || (seat.side() == hit.side()) == (request.color == position.side());
    });
  }

  protocol::Explorer answer{.total = games.size()};
  std::array<protocol::ResultCounts, library::Hit::no_move + 1> by_move{};
  for (const library::Hit& hit : hits) {
    count_in(answer.counts, hit, position.side());
    count_in(by_move.at(hit.move), hit, position.side());
  }
  for (int index = 0; index < Square::count; ++index) {
    if (by_move.at(index).games > 0)
      answer.moves.push_back({position.from_form(Square(index)), by_move.at(index)});
  }
  std::ranges::sort(answer.moves, {}, [](const protocol::ExploredMove& move) {
    return std::pair(-move.counts.games, move.square.index());
  });
  if (const std::string_view name = records::last_opening(line); !name.empty()) answer.opening = name;
  for (const library::FiledGame& game : page_of(std::move(hits), request, games))
    answer.list.push_back(library::seen_from(line, game, tables.listed(game)));
  return answer;
}

Outcome<protocol::LibraryGames> search_library(const ports::Tables& tables,
                                               const protocol::SearchLibrary& request,
                                               protocol::PlayerId asker) {
  const Collection games(tables, request.chosen_source(), asker);
  const auto seats = seats_for(request, games, tables, asker);
  if (!seats) return seats.error();

  Hits hits = request.event ? games.naming(Field::event, library::words_of(*request.event)) : games.all();
  keep_years(hits, request);
  if (const std::optional<Hits>& wanted = *seats) {
    keep_shared(hits, *wanted, [&](const library::Hit& /*game*/, const library::Hit& seat) {
      return seat.side() == request.color.value_or(seat.side());
    });
  }
  protocol::LibraryGames answer{.games = static_cast<int>(hits.size()), .total = games.size()};
  for (const library::FiledGame& game : page_of(std::move(hits), request, games))
    answer.list.push_back(tables.listed(game));
  return answer;
}

}  // namespace othello::services
