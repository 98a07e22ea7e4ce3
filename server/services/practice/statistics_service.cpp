#include "server/services/practice/statistics_service.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <string_view>
#include <utility>

#include "engine/records/openings.hpp"
#include "server/model/library/filed_game.hpp"
#include "server/services/practice/own_games.hpp"

namespace othello::services {
namespace {

constexpr int games_with_results = 1000;
constexpr int games_with_losses = 100;

struct GatheredStatistics {
  protocol::PlayerStatistics statistics;
  std::vector<Game> unjudged;
};

void add_result(protocol::Tally& tally, std::optional<Color> winner, Color own) {
  if (!winner) {
    ++tally.draws;
  } else {
    ++(winner == own ? tally.wins : tally.losses);
  }
}

/// Each phase is twenty moves of a game from the usual start.
protocol::GameLosses losses_in(const game::GameRecord& record, const std::vector<search::Turn>& turns) {
  protocol::GameLosses losses{record.code, record.updated_at.time_since_epoch()};
  const std::array phases{&losses.opening, &losses.midgame, &losses.endgame};
  for (const search::Turn& turn : turns) {
    const int placed = library::discs_on(record.game.start().board) - 4 + turn.ply - 1;
    std::optional<int>& lost = *phases.at(std::clamp(placed / 20, 0, 2));
    lost = lost.value_or(0) + turn.lost;
  }
  return losses;
}

GatheredStatistics statistics_of(const Tables& tables, PlayerId player, const EngineGuard::Screen& screen) {
  GatheredStatistics found;
  protocol::PlayerStatistics& statistics = found.statistics;
  const std::vector<game::GameRecord> records = played_by(tables, player, games_with_results);
  std::map<std::string_view, ByColor<protocol::Tally>> openings;
  for (const game::GameRecord& record : records) {
    const Color own = record.seat_of(player).value_or(Color::black);
    const std::optional<Color> winner = record.result ? record.result->winner : std::nullopt;
    add_result(statistics.results[own], winner, own);
    add_result(openings[records::last_opening(record.game)][own], winner, own);
  }
  for (const auto& [name, results] : openings)
    statistics.openings.push_back({name.empty() ? std::nullopt : std::optional<std::string>(name), results});
  std::ranges::sort(statistics.openings, {}, [](const protocol::OpeningResults& opening) {
    return std::pair(-opening.results.black.games() - opening.results.white.games(), opening.name);
  });

  for (const game::GameRecord& record : std::views::take(records, games_with_losses)) {
    if (screen(record.game)) continue;
    if (const auto turns = judged_moves(tables, record, player)) {
      statistics.losses.insert(statistics.losses.begin(), losses_in(record, *turns));
    } else {
      found.unjudged.push_back(record.game);
    }
  }
  statistics.pending = static_cast<int>(found.unjudged.size());
  return found;
}

}  // namespace

void StatisticsService::handle(const protocol::AskStatistics& /*request*/, const Caller& caller,
                               Moment /*now*/) {
  const PlayerId player = caller.player().profile.id;
  core_.store.read<GatheredStatistics>(
      Lane::browse, caller.asking(),
      [player, has_engine = core_.site.review, screens = screens_](const Tables& tables) {
        return statistics_of(
            tables, player, has_engine ? screens(tables, player) : [](const Game& /*game*/) {
              return Objection(why::reviews_off());
            });
      },
      caller.then<GatheredStatistics>([this, caller, player](const GatheredStatistics& found, Moment now) {
        caller.answer(found.statistics);
        drafter_.make(player, found.unjudged, now);
      }));
}

}  // namespace othello::services
