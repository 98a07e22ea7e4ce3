#include "server/model/tournament/arena/field.hpp"

#include <utility>

namespace othello::tournament::arena {

void Field::apply(const Changes& changes) {
  for (const auto& [seat, competitor] : changes.competitors) {
    if (seat == std::ssize(competitors_)) {
      competitors_.push_back(competitor);
      games_.emplace_back();
    }
    // An heir takes a seat over.
    seats_.erase(std::exchange(competitors_.at(seat), competitor).id);
    seats_[competitor.id] = seat;
  }
  for (const auto& [number, bout] : changes.bouts) {
    for (const Leg& leg : bout.legs) bouts_.erase(leg.game);
    const auto game = bout.is_over ? std::nullopt : std::optional(bout.legs.back().game);
    if (game) bouts_[*game] = bout;
    for (const Color color : both_colors) games_.at(bout.players[color]) = game;
  }
}

std::optional<Seat> Field::seat_of(PlayerId player) const {
  const auto found = seats_.find(player);
  return found == seats_.end() ? std::nullopt : std::optional(found->second);
}

const Competitor& Edit::operator[](Seat seat) const {
  const auto changed = changes_.competitors.find(seat);
  return changed == changes_.competitors.end() ? field_[seat] : changed->second;
}

std::optional<Seat> Edit::seat_of(PlayerId player) const {
  for (const auto& [seat, competitor] : changes_.competitors) {
    if (competitor.id == player) return seat;
  }
  return field_.seat_of(player);
}

Seat Edit::add(Competitor competitor) {
  changes_.competitors[size_] = std::move(competitor);
  return size_++;
}

ArenaTotals Edit::totals(ArenaTotals before) const {
  ArenaTotals after = before;
  for (const auto& [seat, competitor] : changes_.competitors) {
    if (competitor.is_listed()) ++after.entrants;
    if (seat < std::ssize(field_.competitors()) && field_[seat].is_listed()) --after.entrants;
  }
  for (const auto& [number, bout] : changes_.bouts) {
    if (number > before.bouts) ++after.playing;
    if (bout.is_over) --after.playing;
    after.bouts = std::max(after.bouts, number);
  }
  return after;
}

}  // namespace othello::tournament::arena
