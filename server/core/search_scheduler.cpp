#include "server/core/search_scheduler.hpp"

#include <algorithm>

namespace othello::core {
namespace {

/// Moves can keep every thread busy for ever. So a line that has stood this long goes first, for a short
/// turn.
constexpr Millis longest_standstill{1000};
constexpr Millis short_turn{300};

}  // namespace

void SearchScheduler::Line::push(const Entry& entry, Instant now) {
  if (entries.empty()) stands_since = now;
  entries.push(entry.player, entry);
  budgets.insert(entry.budget);
}

SearchScheduler::Entry SearchScheduler::Line::pop(Instant now) {
  stands_since = now;
  Entry entry = entries.pop();
  budgets.erase(budgets.find(entry.budget));
  return entry;
}

SearchScheduler::Ticket SearchScheduler::submit(Search search, Instant now) {
  auto ticket = std::make_shared<const Search>(std::move(search));
  line(ticket->rank).push({ticket, ticket->rank, ticket->player, ticket->budget}, now);
  dispatch(now);
  return ticket;
}

std::size_t SearchScheduler::waiting() const {
  std::size_t count = 0;
  for (const Line& each : lines_) count += each.budgets.size();
  return count;
}

/// Other players count once however many games they have, so a player with many slows only those.
Millis SearchScheduler::time_for(const Entry& move) {
  const Line& moves = line(Rank::move);
  if (moves.entries.empty()) return move.budget;
  const auto rivals =
      static_cast<int>(moves.entries.keys() + std::max<std::size_t>(moves.entries.count(move.player), 1) - 1);
  const int rounds = 1 + ((rivals + workers_.size() - 1) / workers_.size());
  return std::min(move.budget, *moves.budgets.begin()) / rounds;
}

bool SearchScheduler::is_a_move_in_a_hurry() {
  const auto& budgets = line(Rank::move).budgets;
  return !budgets.empty() && *budgets.begin() < short_turn;
}

void SearchScheduler::dispatch(Instant now) {
  const auto can_start = [this](const Line& from) {
    return std::ssize(running_) < workers_.size() && !from.entries.empty();
  };
  for (const Rank rank : {Rank::evaluation, Rank::review}) {
    if (can_start(line(rank)) && now - line(rank).stands_since >= longest_standstill &&
        !is_a_move_in_a_hurry())
      start_next(line(rank), /*is_overdue=*/true, now);
  }
  for (Line& each : lines_) {
    while (can_start(each)) start_next(each, /*is_overdue=*/false, now);
  }
  tick(now);
}

void SearchScheduler::tick(Instant now) {
  const auto moves = std::ssize(line(Rank::move).budgets);
  auto urgent = moves + std::ssize(line(Rank::evaluation).budgets);
  auto very_urgent = moves;
  for (const Rank rank : {Rank::review, Rank::evaluation}) {
    for (const Running& running : running_) {
      if (running.entry.rank != rank || (rank == Rank::review ? urgent : very_urgent) <= 0) continue;
      if (running.is_overdue && now - running.since < short_turn && !is_a_move_in_a_hurry()) continue;
      running.signals->must_stop = true;
      --urgent;
      --very_urgent;
    }
  }
  for (const Running& running : running_) {
    if (running.entry.rank == Rank::move && now - running.since >= time_for(running.entry))
      running.signals->must_stop = true;
  }
}

void SearchScheduler::start_next(Line& from, bool is_overdue, Instant now) {
  const Entry entry = from.pop(now);
  const auto search = entry.search.lock();
  if (!search) return;
  const auto running = running_.insert(running_.end(), {entry, now, is_overdue});
  Budget budget{.should_stop = [signals = running->signals, wanted = entry.search] {
    return signals->must_stop || wanted.expired();
  }};
  if (entry.rank == Rank::move) budget.time = time_for(entry);

  auto work = [work = search->work, signals = running->signals, budget](search::Searcher& searcher) {
    signals->has_result = work(searcher, budget);
  };
  workers_.run(std::move(work), [this, running] {
    const Moment then = monitor_.check();
    const auto wanted = running->entry.search.lock();
    if (wanted && running->signals->has_result) {
      wanted->done(then);
    } else if (wanted) {
      line(running->entry.rank).push(running->entry, then.instant);
    }
    // Only now, so that what `done` submits takes its turn with the rest.
    running_.erase(running);
    dispatch(then.instant);
  });
}

}  // namespace othello::core
