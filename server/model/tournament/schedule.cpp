// A start at a set time.

#include <chrono>

#include "server/model/tournament/decide.hpp"

namespace othello::tournament {

Objection set_start(Tournament& tournament, game::Millis date, game::WallTime now) {
  if (tournament.status != Status::waiting) return why::tournament_started();
  const game::Millis today = now.time_since_epoch();
  // A client's clock may be a little off.
  const bool is_in_range = date > today - std::chrono::minutes(1) && date < today + std::chrono::days(366);
  if (date != game::Millis{} && !is_in_range) return why::start_out_of_range();
  tournament.settings.starts_at = date == game::Millis{} ? std::nullopt : std::optional(date);
  tournament.times_put_off = 0;
  return std::nullopt;
}

void start_on_time(Tournament& tournament, const Context& context) {
  constexpr int most_delays = 6;
  // The server was down, and those who came for it have gone.
  const bool is_missed =
      tournament.starts_by(context.now - std::chrono::hours(1)) && !tournament.settings.terms.is_slow();
  if (const bool was_open = tournament.takes_entries;
      !is_missed && !start(tournament, std::nullopt, context)) {
    // No director need be there to let latecomers in.
    tournament.takes_entries = was_open && !tournament.has_begun_all();
  } else if (!is_missed && tournament.times_put_off < most_delays) {
    ++tournament.times_put_off;
    tournament.settings.starts_at = (context.now + std::chrono::minutes(5)).time_since_epoch();
  } else {
    finish(tournament, context);
  }
}

}  // namespace othello::tournament
