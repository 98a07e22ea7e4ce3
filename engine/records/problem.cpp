#include "engine/records/problem.hpp"

#include <fmt/format.h>

#include "engine/text/unicode.hpp"

namespace othello::records {

std::string Problem::text() const {
  if (game == 0) return cause;
  return fmt::format("game {}{}{}: {}", game, line > 0 ? fmt::format(" (line {})", line) : "",
                     move > 0 ? fmt::format(", move {}", move) : "", cause);
}

void Notes::add(const std::string& note) {
  constexpr std::size_t most = 100;
  if (said_.size() > most || !said_.insert(note).second) return;
  fresh_.push_back(said_.size() > most ? "there are more such notes, which are not shown" : note);
}

void Notes::add(int line, std::string_view note) {
  add(fmt::format("line {}: {}", line, note));
}

void Notes::add_unused(int line, std::string_view text, std::string_view kind) {
  add(line, fmt::format("{} looks like a {}, but is not used", quote(text), kind));
}

}  // namespace othello::records
