#include "engine/search/meter.hpp"

#include "engine/search/crew.hpp"

namespace othello::search {

bool Meter::ask() {
  constexpr std::uint64_t interval = 2048;
  next_question = nodes + interval;
  was_told_to_stop = was_told_to_stop || (should_stop && should_stop());
  return must_stop();
}

bool Meter::must_stop() const {
  return was_told_to_stop || (split != nullptr && split->is_needless());
}

void Meter::ask_and_throw() {
  if (ask()) throw Stopped{};
}

}  // namespace othello::search
