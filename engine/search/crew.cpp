#include "engine/search/crew.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "engine/search/tree.hpp"

namespace othello::search {

bool Split::is_needless() const {
  for (const Split* split = this; split != nullptr; split = split->parent) {
    if (split->is_over.load(std::memory_order_relaxed)) return true;
  }
  return false;
}

bool Split::lies_below(const Split& other) const {
  return parent != nullptr && (parent == &other || parent->lies_below(other));
}

Split* Crew::best_offer(const Split* above) const {
  Split* best = nullptr;
  for (Split* split : open_) {
    if (split->moves.size() == 0 || (best != nullptr && split->effort.depth <= best->effort.depth)) continue;
    if (!split->is_needless() && (above == nullptr || split->lies_below(*above))) best = split;
  }
  return best;
}

void Crew::search_a_move(Split& split, Tree& tree, Meter& meter, Lock& lock) {
  const Candidate move = split.moves.take_best();
  const int floor = std::max(split.alpha, split.best);
  ++split.busy;
  const Split* outer = std::exchange(meter.split, &split);
  lock.unlock();
  std::optional<int> score;
  try {
    score = tree.score_of(split, move, floor);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the caller asks the meter why
  }
  lock.lock();
  meter.split = outer;
  --split.busy;

  if (!score) {
    split.moves.add(move.square, move.flipped, move.promise);
  } else if (*score > split.best) {
    split.best = *score;
    split.best_move = move.square;
    if (split.best >= split.beta) split.is_over = true;
  }
  if (!score || (split.busy == 0 && (split.is_over || split.moves.size() == 0))) changed_.notify_all();
}

void Crew::wait(Meter& meter, Lock& lock) {
  if (!meter.should_stop) return changed_.wait(lock);
  // Nothing signals a reason to stop, so it is asked for.
  changed_.wait_for(lock, std::chrono::milliseconds(1));
  lock.unlock();
  meter.ask();
  lock.lock();
}

void Crew::share(Split& split, Tree& tree, Meter& meter) {
  split.parent = meter.split;
  Lock lock(mutex_);
  open_.push_back(&split);
  changed_.notify_all();
  while (true) {
    if (meter.must_stop()) split.is_over = true;
    Split* next = !split.is_over && split.moves.size() > 0 ? &split : nullptr;
    if (next == nullptr && split.busy == 0) break;
    if (next == nullptr) next = best_offer(&split);
    if (next != nullptr) {
      search_a_move(*next, tree, meter, lock);
    } else {
      wait(meter, lock);
    }
  }
  std::erase(open_, &split);
  lock.unlock();
  if (meter.must_stop()) throw Stopped{};
}

void Crew::help(Tree& tree, Meter& meter) {
  Lock lock(mutex_);
  ++helpers_;
  while (!is_dismissed_ && !meter.must_stop()) {
    if (Split* split = best_offer(nullptr)) {
      const std::uint64_t before = meter.nodes;
      search_a_move(*split, tree, meter, lock);
      helpers_nodes_ += meter.nodes - before;
    } else {
      wait(meter, lock);
    }
  }
  --helpers_;
}

void Crew::dismiss() {
  const Lock lock(mutex_);
  is_dismissed_ = true;
  changed_.notify_all();
}

}  // namespace othello::search
