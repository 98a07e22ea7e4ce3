#pragma once

#include <vector>

#include "server/model/tournament/decide.hpp"
#include "server/model/tournament/formats/format.hpp"

/// What requests and results do to an arena. Each changes a copy of its heading, and `context.field`.
namespace othello::tournament::arena {

// arena/entries.cpp
[[nodiscard]] Objection decide(Tournament& tournament, const protocol::Enter& request,
                               const Context& context);
/// Withdrawing oneself is a pause, and withdrawing another disqualifies them.
[[nodiscard]] Objection decide(Tournament& tournament, const protocol::Withdraw& request,
                               const Context& context);
[[nodiscard]] Objection decide(Tournament& tournament, const Admit& request, const Context& context);
[[nodiscard]] Objection decide(Tournament& tournament, const Depart& request, const Context& context);
/// Whether that would change the leaver's place. `has_heir` is whether there is one, without a place.
bool is_due(const Tournament& tournament, const Competitor& leaver, bool has_heir);
void let_go(const Tournament& tournament, Edit& field, Seat seat, Entry entry);

// arena/directing.cpp
[[nodiscard]] Objection decide(Tournament& tournament, const protocol::DirectTournament& request,
                               const Context& context);
[[nodiscard]] Objection decide(Tournament& tournament, const protocol::ChangeTournament& request,
                               const Context& context);
[[nodiscard]] Objection decide(Tournament& tournament, const Appoint& request, const Context& context);

/// Any other is about rounds or boards.
[[nodiscard]] Objection decide(Tournament& /*tournament*/, const auto& /*request*/,
                               const Context& /*context*/) {
  return why::not_in_arena();
}

// arena/bouts.cpp
void begin_bouts(const Tournament& tournament, const ArenaFormat::Pairs& pairs, const Context& context);
/// Takes in the end of a game that is on.
void take_end(const Tournament& tournament, const game::GameRecord& record, const Context& context);

}  // namespace othello::tournament::arena
