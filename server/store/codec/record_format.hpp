#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/game/record.hpp"
#include "server/store/codec/bytes.hpp"

/// A game's bytes on disk; docs/storage.md gives the layout. Records carry their length, so they can be
/// joined.
namespace othello::store {

void append_record(std::string& bytes, const game::GameRecord& record);

/// Takes the first record off `bytes`. Throws `Damaged` unless it is whole and a legal game.
game::GameRecord take_record(std::string_view& bytes);

std::string review_key(const Game& game);
std::string write_review(std::span<const search::Judgement> judgements);
/// Throws `Damaged`.
std::vector<search::Judgement> read_review(std::string_view bytes, int plies);

}  // namespace othello::store
