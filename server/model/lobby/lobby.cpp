#include "server/model/lobby/lobby.hpp"

#include <set>

namespace othello::lobby {

void Lobby::update(const game::Room& room) {
  const game::GameRecord& record = room.record();
  if (!record.is_public || record.terms.is_slow()) return;

  // Whoever accepts an open game expects to play now, so its creator has to be there.
  const bool is_open = record.status == protocol::Status::waiting &&
                       (room.is_present(Color::black) || room.is_present(Color::white));
  const bool is_live = record.status == protocol::Status::playing;
  const auto listed = listings_.find(record.code);
  if (listed != listings_.end() && (listed->second.is_live ? is_live : is_open)) {
    changed_ = true;
    return;
  }
  remove(record.code);
  if (!is_open && !is_live) return;
  listings_[record.code] = {is_live, ++arrivals_};
  shelf(is_live)[arrivals_] = record.code;
  changed_ = true;
}

void Lobby::remove(protocol::GameCode code) {
  const auto listed = listings_.find(code);
  if (listed == listings_.end()) return;
  shelf(listed->second.is_live).erase(listed->second.arrival);
  listings_.erase(listed);
  changed_ = true;
}

protocol::Lobby Lobby::view(const std::function<protocol::Summary(protocol::GameCode)>& summarise) {
  const auto newest = [&](const Listings& games, std::size_t count) {
    std::vector<protocol::Summary> summaries;
    for (const auto& [arrival, code] : games) {
      if (summaries.size() == count) break;
      summaries.push_back(summarise(code));
    }
    return summaries;
  };
  changed_ = false;
  return {newest(open_, open_shown), newest(live_, live_shown), static_cast<int>(open_.size()),
          static_cast<int>(live_.size())};
}

protocol::Lobby merged(std::span<const protocol::Lobby* const> parts) {
  // A game that is changing hands may be in two parts.
  std::set<protocol::GameCode> shown;
  const auto interleaved = [&](std::vector<protocol::Summary> protocol::Lobby::* list, std::size_t count) {
    std::vector<protocol::Summary> games;
    for (std::size_t place = 0; place < count; ++place) {
      for (const protocol::Lobby* part : parts) {
        const auto& own = part->*list;
        if (games.size() < count && place < own.size() && shown.insert(own[place].game).second)
          games.push_back(own[place]);
      }
    }
    return games;
  };
  protocol::Lobby whole{interleaved(&protocol::Lobby::open, Lobby::open_shown),
                        interleaved(&protocol::Lobby::live, Lobby::live_shown)};
  for (const protocol::Lobby* part : parts) {
    whole.open_total += part->open_total;
    whole.live_total += part->live_total;
  }
  return whole;
}

}  // namespace othello::lobby
