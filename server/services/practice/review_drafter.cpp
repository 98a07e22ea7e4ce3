#include "server/services/practice/review_drafter.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/search/review.hpp"

namespace othello::services {

void ReviewDrafter::make(PlayerId player, std::vector<Game> games, Moment now) {
  constexpr std::size_t games_a_job = 20;
  constexpr std::size_t players_at_once = 4;
  if (!core_.site.review || jobs_.size() >= players_at_once || jobs_.contains(player)) return;
  games.resize(std::min(games.size(), games_a_job));
  std::ranges::reverse(games);
  jobs_[player].games = std::move(games);
  go_on(player, now);
}

void ReviewDrafter::go_on(PlayerId player, Moment now) {
  Job& job = jobs_.at(player);
  if (job.games.empty()) {
    jobs_.erase(player);
    return;
  }
  const Game game = job.games.back();
  job.games.pop_back();
  const auto found = std::make_shared<std::vector<search::Judgement>>();
  auto work = [found, game](search::Searcher& searcher, const SearchScheduler::Budget& budget) {
    return search::draft(searcher, game, *found, budget.should_stop);
  };
  auto done = [this, player, game, found](Moment then) {
    const auto save = [game,
                       review = StoredReview{*found, then.wall, StoredReview::only_a_draft}](Tables& tables) {
      tables.reviews->save(game, review);
      return true;
    };
    core_.store.write<bool>({}, save, then, [this, player](const Outcome<bool>& saved, Moment later) {
      if (!saved) jobs_.at(player).games.clear();
      go_on(player, later);
    });
  };
  job.ticket = core_.searches.submit({.rank = SearchScheduler::Rank::review,
                                      .player = player,
                                      .work = std::move(work),
                                      .done = std::move(done)},
                                     now.instant);
}

}  // namespace othello::services
