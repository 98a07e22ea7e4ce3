#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/model/club/club.hpp"

/// Readers throw `Damaged`.
namespace othello::store {

/// Without its ties.
std::string write_club(const club::Club& club);
club::Club read_club(std::string_view bytes);

std::string write_places(const std::vector<tournament::Place>& places);
std::vector<tournament::Place> read_places(std::string_view bytes);

}  // namespace othello::store
