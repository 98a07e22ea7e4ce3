#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "engine/records/record.hpp"

/// The values of PGN's Termination and FEN tags, for its reader and its writer.
namespace othello::records {

inline constexpr auto terminations = std::to_array<std::pair<Reason, std::string_view>>({
    {Reason::resignation, "resignation"},
    {Reason::timeout, "time forfeit"},
    {Reason::abandonment, "abandoned"},
    {Reason::agreement, "agreement"},
    {Reason::forfeit, "forfeit"},
    {Reason::adjudication, "adjudication"},
});

/// Edax's spelling: row 8 first, p for Black, P for White. Throws `Broken`.
Position read_fen(std::string_view fen);
std::string fen_of(const Position& position);

}  // namespace othello::records
