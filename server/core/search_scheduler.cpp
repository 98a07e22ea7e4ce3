#include "server/core/search_scheduler.hpp"

#include <algorithm>

#include "engine/search/crew.hpp"
#include "engine/search/searcher.hpp"

namespace othello::core {
namespace {

/// Moves can keep every thread busy for ever. So a line that has stood this long goes first, for a short
/// turn.
constexpr Millis longest_standstill{1000};
constexpr Millis short_turn{300};
constexpr Millis deepening_turn{1000};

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

SearchScheduler::Line* SearchScheduler::overdue_line(Instant now) {
  Line* longest = nullptr;
  for (const Rank rank : {Rank::evaluation, Rank::review, Rank::deepening}) {
    Line& each = line(rank);
    if (!each.entries.empty() && (longest == nullptr || each.stands_since < longest->stands_since))
      longest = &each;
  }
  return longest != nullptr && now - longest->stands_since >= longest_standstill ? longest : nullptr;
}

void SearchScheduler::dispatch(Instant now) {
  if (Line* overdue = overdue_line(now);
      overdue != nullptr && has_free_thread() && !has_let_one_ahead_ && !is_a_move_in_a_hurry())
    start_next(*overdue, /*is_overdue=*/true, now);
  for (Line& each : lines_) {
    while (has_free_thread() && !each.entries.empty()) start_next(each, /*is_overdue=*/false, now);
  }
  while (has_free_thread() && start_helper()) {
  }
  tick(now);
}

/// Each search that waits stops one of a lower rank at most, beginning with the lowest.
void SearchScheduler::make_room(Instant now) {
  std::size_t freed = 0;
  const auto stop_for = [&freed](std::size_t wanting, Signals& signals) {
    if (wanting <= freed) return;
    signals.must_stop = true;
    ++freed;
  };
  std::size_t above = waiting();
  const bool is_reviewing = std::ranges::any_of(
      running_, [](const Running& running) { return running.entry.rank == Rank::review; });
  for (const Helper& helper : helpers_) {
    stop_for(above, *helper.signals);
    // It is of more use to the review, which will end.
    if (is_reviewing && helper.rank == Rank::deepening) helper.signals->must_stop = true;
  }
  for (const Rank rank : {Rank::deepening, Rank::review, Rank::evaluation}) {
    const std::size_t peers = line(rank).budgets.size();
    above -= peers;
    for (const Running& running : running_) {
      if (running.entry.rank != rank) continue;
      if (running.is_overdue && now - running.since < short_turn && !is_a_move_in_a_hurry()) continue;
      const bool has_had_its_turn = rank == Rank::deepening && now - running.since >= deepening_turn;
      stop_for(above + (has_had_its_turn ? peers : 0), *running.signals);
    }
  }
}

void SearchScheduler::tick(Instant now) {
  make_room(now);
  for (const Running& running : running_) {
    if (running.entry.rank == Rank::move && now - running.since >= time_for(running.entry))
      running.signals->must_stop = true;
  }
}

void SearchScheduler::start_next(Line& from, bool is_overdue, Instant now) {
  const Entry entry = from.pop(now);
  const auto search = entry.search.lock();
  if (!search) return;
  has_let_one_ahead_ = is_overdue;
  const auto running = running_.insert(running_.end(), {entry, now, is_overdue});
  Budget budget{.should_stop = [signals = running->signals, wanted = entry.search] {
    return signals->must_stop || wanted.expired();
  }};
  if (entry.rank == Rank::move) budget.time = time_for(entry);
  if (entry.rank >= Rank::review && workers_.size() > 1) running->crew = std::make_shared<search::Crew>();

  auto work = [work = search->work, signals = running->signals, crew = running->crew,
               budget](search::Searcher& searcher) {
    searcher.lead(crew.get());
    signals->has_result = work(searcher, budget);
    searcher.lead(nullptr);
    signals->has_ended = true;
    if (crew) crew->dismiss();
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

bool SearchScheduler::start_helper() {
  const Running* chosen = nullptr;
  std::pair<Rank, std::ptrdiff_t> least;
  for (const Running& running : running_) {
    if (!running.crew) continue;
    const std::pair claim(running.entry.rank, std::ranges::count(helpers_, running.crew, &Helper::crew));
    if (chosen == nullptr || claim < least) std::tie(chosen, least) = std::pair(&running, claim);
  }
  // One that is ending will soon be followed by another call.
  if (chosen == nullptr || chosen->signals->has_ended || chosen->signals->must_stop ||
      chosen->entry.search.expired())
    return false;

  const auto helper = helpers_.insert(helpers_.end(), {chosen->entry.rank, chosen->crew});
  auto work = [own = *helper, wanted = chosen->entry.search](search::Searcher& searcher) {
    searcher.help(*own.crew, [&] { return own.signals->must_stop || wanted.expired(); });
  };
  workers_.run(std::move(work), [this, helper] {
    helpers_.erase(helper);
    dispatch(monitor_.check().instant);
  });
  return true;
}

}  // namespace othello::core
