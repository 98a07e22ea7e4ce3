#pragma once

#include "server/model/library/filed_game.hpp"

namespace othello::library {

/// `listed`, which is `game`, with its board and colours turned so that it passes through the position that
/// `line` has reached.
protocol::ListedGame seen_from(const Game& line, const FiledGame& game, protocol::ListedGame listed);

}  // namespace othello::library
