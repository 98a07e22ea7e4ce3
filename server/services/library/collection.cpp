#include "server/services/library/collection.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "engine/text/ascii.hpp"

namespace othello::services {

using library::Hit;

Collection::Collection(const ports::Tables& tables, protocol::GameSource source, protocol::PlayerId asker)
    : table_(*tables.library), source_(source) {
  if (source != protocol::GameSource::own) {
    segments_ = table_.segments(source);
    unindexed_ = table_.games(source, first_unindexed(), 2 * library::segment_games);
    return;
  }
  const auto records = tables.games->page({.player = asker, .finished = true, .limit = own_games});
  for (const game::GameRecord& record : std::views::reverse(records)) {
    if (record.both_have_moved()) unindexed_.push_back(library::FiledGame::of(record));
  }
}

std::optional<library::FiledGame> Collection::game(int number) const {
  if (number >= first_unindexed()) return unindexed_.at(number - first_unindexed());
  const auto found = table_.games(source_, number, 1);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Hit> Collection::all() const {
  std::vector<Hit> hits = table_.hits(source_, library::key_of_all(), segments_);
  for (int number = first_unindexed(); const library::FiledGame& each : unindexed_)
    hits.push_back(hit_of(each, number++));
  return hits;
}

std::vector<Hit> Collection::reaching(const library::Canonical& position) const {
  std::vector<Hit> hits = table_.hits(source_, key_of(position), segments_);
  for (int number = first_unindexed(); const library::FiledGame& each : unindexed_) {
    if (const auto hit = hit_in(each, number++, position)) hits.push_back(*hit);
  }
  return hits;
}

std::vector<Hit> Collection::with(const library::Term& term) const {
  std::vector<Hit> hits = table_.hits(source_, key_of(term), segments_);
  for (int number = first_unindexed(); const library::FiledGame& each : unindexed_)
    add_hits_in(hits, each, number++, term);
  return hits;
}

std::vector<Hit> Collection::naming(library::Term::Field field, std::string_view words) const {
  if (words.empty()) return {};
  const auto seat = [](const Hit& hit) { return std::pair(hit.game, hit.side()); };
  std::vector<Hit> hits;
  for (const bool is_prefix : {false, true}) {
    std::string_view rest = words;
    hits = with({field, take_until(rest, ' '), is_prefix});
    while (!rest.empty() && !hits.empty()) {
      std::vector<Hit> both;
      std::ranges::set_intersection(hits, with({field, take_until(rest, ' '), is_prefix}),
                                    std::back_inserter(both), {}, seat, seat);
      hits = std::move(both);
    }
    if (!hits.empty()) break;
  }
  return hits;
}

}  // namespace othello::services
