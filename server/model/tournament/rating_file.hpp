#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"
#include "server/model/tournament/tournament.hpp"

/// The .ELO files from which the World Othello Federation makes its ratings. docs/federation.md has the
/// format.
namespace othello::tournament {

struct RatingFile {
  /// As 20260314_Spring_Open.ELO, and all ASCII.
  std::string name;
  /// What is missing is also in it, as comments before the players.
  std::string text;
  std::vector<protocol::Error> missing;
};

/// `list` is a stored list of the federation's players.
RatingFile write_rating_file(const Tournament& tournament, const Profiles& profiles,
                             const std::optional<std::string>& list);

struct ReadTournament {
  /// Finished. It has no code or director yet, its entrants no ids, and `created_at` is its date if it has
  /// one.
  Tournament tournament;
  std::vector<protocol::Error> notes;
};

Outcome<ReadTournament> read_rating_file(std::string_view bytes, const std::string& encoding);

}  // namespace othello::tournament
