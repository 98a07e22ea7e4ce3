#include "engine/records/problem.hpp"

#include <fmt/format.h>

namespace othello::records {

bool Problem::is_undecodable() const {
  return cause.reason == cause::undecodable.reason || cause.reason == cause::not_text.reason;
}

std::string Problem::text() const {
  if (game == 0) return cause.text();
  return fmt::format("game {}{}{}: {}", game, line > 0 ? fmt::format(" (line {})", line) : "",
                     move > 0 ? fmt::format(", move {}", move) : "", cause.text());
}

std::string Note::text() const {
  return line > 0 ? fmt::format("line {}: {}", line, cause.text()) : cause.text();
}

void Notes::add(int line, Cause cause) {
  constexpr std::size_t most = 100;
  Note note{line, std::move(cause)};
  if (said_.size() > most || !said_.insert(note.text()).second) return;
  fresh_.push_back(said_.size() > most ? Note{0, cause::more_notes()} : std::move(note));
}

}  // namespace othello::records
