#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "clients/cli/commands/arena_text.hpp"

namespace othello::cli {

/// A bot's place in a tournament, as the server last told of it.
class BotEntry {
 public:
  void take(const protocol::TournamentNews& news, protocol::PlayerId self) {
    news_ = news;
    if (news.arena) return;
    has_board_ = false;
    for (const protocol::BoardNews& board : news.pairings.boards) {
      if (!board.is_live_for(self)) continue;
      add_board(board.game.value_or(protocol::GameCode()));
      has_board_ = true;
    }
  }
  void take(const protocol::ArenaPlace& place) {
    has_board_ = place.game.has_value();
    if (place.game) add_board(*place.game);
    own_ = place.placing;
  }
  void add_board(protocol::GameCode game) { boards_.insert(game); }

  /// Its games that may have yet to be joined.
  std::set<protocol::GameCode> take_boards() { return std::exchange(boards_, {}); }
  /// A rated game is played out after the finish, and a pairing after a pause.
  bool has_board() const { return has_board_; }
  bool is_in_arena() const { return own_ && !has_ended(news_.status); }
  bool is_paused() const { return own_ && own_->has_withdrawn; }

  /// A line on how it stands, after each pairing.
  std::optional<std::string> take_report() {
    const int games = own_ && own_->arena ? own_->arena->tally.games() : 0;
    if (!own_ || std::exchange(reported_, games) == games) return std::nullopt;
    return place_text(news_, *own_);
  }

 private:
  protocol::TournamentNews news_;
  std::optional<protocol::Placing> own_;
  std::set<protocol::GameCode> boards_;
  bool has_board_ = false;
  int reported_ = 0;
};

}  // namespace othello::cli
