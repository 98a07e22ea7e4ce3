#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "server/model/tournament/tournament.hpp"

/// The knock-out after the rounds. Its bracket is not stored: it follows from the finalists and the boards.
namespace othello::tournament {

struct Match {
  /// How many are left: 8, 4 or 2.
  int stage = 0;
  bool is_for_third = false;
  int best_of = 1;
  /// By their places after the rounds. Each is empty until it is known.
  std::optional<Seed> higher;
  std::optional<Seed> lower;
  std::vector<protocol::MatchNews::Game> games;
  std::optional<Seed> winner;

  std::optional<Seed> loser() const {
    if (!winner) return std::nullopt;
    return winner == higher ? lower : higher;
  }
};

/// The settings that shape the bracket.
inline std::tuple<int, int, bool> finals_format(const Tournament& tournament) {
  const protocol::EventOptions& options = tournament.options();
  return {options.finalists(), options.best_of.value_or(1), options.third_place.value_or(false)};
}

/// Those who play the finals, best first. There are none until the rounds have all their results.
std::vector<Seed> qualifiers_of(const Tournament& tournament);

/// Stage by stage, with the match for third place last.
std::vector<Match> bracket_of(const Tournament& tournament);
/// Whether each board of the finals is a game of the bracket.
bool fits_its_bracket(const Tournament& tournament);

/// The next game of each open match of the earliest stage; none once all are decided. One against a player
/// who has withdrawn comes with its result.
Round pair_finals(const Tournament& tournament);
bool is_walkover(const Tournament& tournament, const Board& board);
/// Has the real boards of the present final round follow their players' choices, unless they have begun.
void apply_choices(Tournament& tournament);

/// The finalists, by how far they have come.
std::vector<Seed> finals_ranking(const Tournament& tournament);

}  // namespace othello::tournament
