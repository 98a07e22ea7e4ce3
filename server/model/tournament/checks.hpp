#pragma once

#include "server/model/tournament/decide.hpp"

/// Each throws `protocol::Refusal`.
namespace othello::tournament {

inline void allow_if(bool condition, const char* otherwise) {
  if (!condition) throw protocol::Refusal{protocol::ErrorCode::not_allowed, otherwise};
}

inline void require_director(const Tournament& tournament, const Context& context) {
  if (context.player.id != tournament.director && !context.is_admin)
    throw protocol::Refusal{protocol::ErrorCode::forbidden, "only the tournament's director can do that"};
}

inline void require_unfinished(const Tournament& tournament) {
  allow_if(!has_ended(tournament.status), "the tournament is over");
}

}  // namespace othello::tournament
