#include "server/core/search_scheduler.hpp"

#include <algorithm>

namespace othello::runtime {
namespace {

/// Moves can keep every thread busy for ever. So a line that has stood this long goes first, for a short
/// turn.
constexpr Millis longest_standstill{1000};
constexpr Millis short_turn{300};

}  // namespace

void SearchScheduler::Line::push(const Entry& entry, Instant now) {
  if (players.empty()) stands_since = now;
  auto& own = entries[entry.player];
  if (own.empty()) players.push_back(entry.player);
  own.push_back(entry);
  budgets.insert(entry.budget);
}

SearchScheduler::Entry SearchScheduler::Line::pop(Instant now) {
  stands_since = now;
  const PlayerId player = players.front();
  players.pop_front();
  auto& own = entries.at(player);
  Entry entry = std::move(own.front());
  own.pop_front();
  own.empty() ? void(entries.erase(player)) : players.push_back(player);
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
  if (moves.players.empty()) return move.budget;
  const auto own = moves.entries.find(move.player);
  const auto rivals =
      std::ssize(moves.players) + (own != moves.entries.end() ? std::ssize(own->second) - 1 : 0);
  const auto rounds = 1 + ((rivals + workers_.size() - 1) / workers_.size());
  return std::min(move.budget, *moves.budgets.begin()) / rounds;
}

bool SearchScheduler::is_a_move_in_a_hurry() {
  const auto& budgets = line(Rank::move).budgets;
  return !budgets.empty() && *budgets.begin() < short_turn;
}

void SearchScheduler::dispatch(Instant now) {
  const auto can_start = [this](const Line& from) {
    return std::ssize(running_) < workers_.size() && !from.players.empty();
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
  Allowance allowance{.should_stop = [signals = running->signals, wanted = entry.search] {
    return signals->must_stop || wanted.expired();
  }};
  if (entry.rank == Rank::move) allowance.time = time_for(entry);

  auto work = [work = search->work, signals = running->signals, allowance](search::Searcher& searcher) {
    signals->has_result = work(searcher, allowance);
  };
  workers_.run(std::move(work), [this, running] {
    const Moment then = watchdog_.now();
    if (const auto wanted = running->entry.search.lock())
      running->signals->has_result ? wanted->done(then)
                                   : line(running->entry.rank).push(running->entry, then.instant);
    // Only now, so that what `done` submits takes its turn with the rest.
    running_.erase(running);
    dispatch(then.instant);
  });
}

}  // namespace othello::runtime
