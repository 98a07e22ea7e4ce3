#pragma once

#include <string>
#include <string_view>

#include "server/model/tournament/tournament.hpp"
#include "server/store/codec/bytes.hpp"

/// A tournament's bytes on disk: a heading, which is all that lists read, its entries, and a record for each
/// round. Readers throw `Damaged`.
namespace othello::store {

std::string write_heading(const tournament::Tournament& tournament);
tournament::Heading read_heading(std::string_view bytes);

/// The entrants, the invitations and the pending rulings.
std::string write_entries(const tournament::Tournament& tournament);
void read_entries(std::string_view bytes, tournament::Tournament& tournament);

std::string write_round(const tournament::Round& round);
tournament::Round read_round(std::string_view bytes, std::size_t entrants);

std::string write_ruling(const protocol::Ruling& ruling);
protocol::Ruling read_ruling(std::string_view bytes);

}  // namespace othello::store
