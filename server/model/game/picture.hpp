#pragma once

#include <string>

#include "engine/rules/game.hpp"

/// A game's board as it stands, with a dot on the last disc. It has no text, and so suits every language.
namespace othello::game {

/// In pixels.
inline constexpr int picture_side = 512;

std::string svg_of(const Game& game);
/// For the previews of links, since chat programs show no SVG.
std::string png_of(const Game& game);

}  // namespace othello::game
