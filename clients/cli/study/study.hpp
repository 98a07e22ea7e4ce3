#pragma once

#include <vector>

#include "clients/cli/connection/client.hpp"
#include "clients/cli/play/view.hpp"
#include "clients/cli/study/game_files.hpp"
#include "engine/search/searcher.hpp"

/// What replaying, reviewing and retrying a game share.
namespace othello::cli {

struct Study {
  records::Record record;
  /// Of the last moves: all of them in a review, and none in a replay.
  std::vector<search::Turn> turns;
  /// The seats that this user held.
  ByColor<bool> is_own;
};

/// For the engine on this computer, which uses all of its processors.
search::Searcher::Options local_engine();

/// Without turns. The game must be finished, if it is a server's.
Study unreviewed(const Identity& identity, protocol::GameCode code);
Study unreviewed(const Identity& identity, const GameChoice& choice);

/// The server reviews its own games, and this computer all others. Both show their progress.
Study review_of(const Identity& identity, protocol::GameCode code);
Study review_of(const Identity& identity, const GameChoice& choice);

/// `game`, which is the record's so far or a variation of it, as if a server had told of it.
View view_of(const records::Record& record, const Game& game);

/// The board, and what the last move did.
std::string picture(const View& view, const Style& style);

}  // namespace othello::cli
