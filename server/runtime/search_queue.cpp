#include "server/runtime/search_queue.hpp"

#include <algorithm>

namespace othello::runtime {

void SearchQueue::Line::push(const Entry& entry) {
  auto& own = entries[entry.player];
  if (own.empty()) players.push_back(entry.player);
  own.push_back(entry);
  budgets.insert(entry.budget);
}

SearchQueue::Entry SearchQueue::Line::pop() {
  const PlayerId player = players.front();
  players.pop_front();
  auto& own = entries.at(player);
  Entry entry = std::move(own.front());
  own.pop_front();
  own.empty() ? void(entries.erase(player)) : players.push_back(player);
  budgets.erase(budgets.find(entry.budget));
  return entry;
}

SearchQueue::Ticket SearchQueue::submit(Search search, Instant now) {
  auto ticket = std::make_shared<const Search>(std::move(search));
  line(ticket->rank).push({ticket, ticket->rank, ticket->player, ticket->budget});
  dispatch(now);
  return ticket;
}

std::size_t SearchQueue::waiting() const {
  std::size_t count = 0;
  for (const Line& each : lines_) count += each.budgets.size();
  return count;
}

/// Other players count once however many games they have, so a player with many slows only those.
Millis SearchQueue::time_for(const Entry& move) {
  const Line& moves = line(Rank::move);
  if (moves.players.empty()) return move.budget;
  const auto own = moves.entries.find(move.player);
  const auto rivals =
      std::ssize(moves.players) + (own != moves.entries.end() ? std::ssize(own->second) - 1 : 0);
  const auto rounds = 1 + ((rivals + workers_.size() - 1) / workers_.size());
  return std::min(move.budget, *moves.budgets.begin()) / rounds;
}

void SearchQueue::dispatch(Instant now) {
  for (Line& each : lines_) {
    while (std::ssize(running_) < workers_.size() && !each.players.empty()) {
      const Entry entry = each.pop();
      if (const auto search = entry.search.lock()) start(entry, *search, now);
    }
  }
  tick(now);
}

void SearchQueue::tick(Instant now) {
  const auto moves = std::ssize(line(Rank::move).budgets);
  auto urgent = moves + std::ssize(line(Rank::evaluation).budgets);
  auto very_urgent = moves;
  for (const Rank rank : {Rank::review, Rank::evaluation}) {
    for (const Running& running : running_) {
      if (running.entry.rank != rank || (rank == Rank::review ? urgent : very_urgent) <= 0) continue;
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

void SearchQueue::start(const Entry& entry, const Search& search, Instant now) {
  const auto running = running_.insert(running_.end(), {entry, now});
  Allowance allowance{.should_stop = [signals = running->signals, wanted = entry.search] {
    return signals->must_stop || wanted.expired();
  }};
  if (entry.rank == Rank::move) allowance.time = time_for(entry);

  auto work = [work = search.work, signals = running->signals, allowance](search::Searcher& searcher) {
    signals->has_result = work(searcher, allowance);
  };
  workers_.run(std::move(work), [this, running] {
    const Moment then = watchdog_.now();
    if (const auto wanted = running->entry.search.lock())
      running->signals->has_result ? wanted->done(then) : line(running->entry.rank).push(running->entry);
    // Only now, so that what `done` submits takes its turn with the rest.
    running_.erase(running);
    dispatch(then.instant);
  });
}

}  // namespace othello::runtime
