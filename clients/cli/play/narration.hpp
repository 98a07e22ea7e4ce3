#pragma once

#include <string>

#include "clients/cli/play/view.hpp"

/// A game in plain sentences, each on a line of its own.
namespace othello::cli {

/// What happened on the board since `before`: every move and pass, also those whose state never came, then
/// the result or whose turn it is. Without `before`, only how things stand.
std::string narrate_state(const protocol::State* before, const View& view, const Style& style);

/// Who came or went, and what is offered, paused or counting down.
std::string narrate_room(const protocol::Room& before, const View& view, const Style& style);

std::string narrate_offer_end(const protocol::OfferEnded& news, const View& view);

/// The player's conditional moves: "If c4, then e3."
std::string narrate_lines(const std::vector<std::string>& lines, const View& view);
std::string narrate_chat(const protocol::ChatLine& line, const Style& style);

/// The moves so far, numbered, with the passes.
std::string move_list(const View& view);

}  // namespace othello::cli
