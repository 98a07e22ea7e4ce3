#pragma once

#include "tests/sim/official.hpp"

namespace othello::sim {

/// Throws `Violation` unless the stored games alone give each arena's points, by docs/arenas.md.
void check_arenas(const Site& site, const Club& club, Tally& tally);

}  // namespace othello::sim
