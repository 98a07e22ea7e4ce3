#pragma once

#include <string>
#include <string_view>

#include "server/model/tournament/tournament_table.hpp"
#include "server/store/codec/bytes.hpp"

/// A tournament's bytes on disk: one record for each round, and one for the rest. Readers throw `Damaged`.
namespace othello::store {

std::string write_heading(const tournament::Tournament& tournament);
tournament::Heading read_heading(std::string_view bytes);

std::string write_round(const tournament::Round& round);
tournament::Round read_round(std::string_view bytes, std::size_t entrants);

}  // namespace othello::store
