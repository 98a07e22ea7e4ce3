#pragma once

#include <functional>
#include <optional>

#include "engine/rules/game.hpp"
#include "engine/search/dice.hpp"
#include "engine/search/searcher.hpp"

namespace othello::search {

/// The one move that wins with perfect play. Nothing if none does or several do, if there is hardly a choice,
/// or if it was stopped.
std::optional<Square> only_winning_move(Searcher& searcher, const Position& position,
                                        const std::function<bool()>& should_stop = {});

/// A plausible game from a random opening, played until that many squares are empty or it is over.
Game self_play(Searcher& searcher, Dice& dice, int empties);

}  // namespace othello::search
