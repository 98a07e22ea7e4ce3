#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"
#include "protocol/tournaments.hpp"

/// The messages about the federation's files. A remark has the form of an error, so that it is worded like
/// one.
namespace othello::protocol {

struct FindEntrants : AboutTournament {
  static constexpr std::string_view type = "find_entrants";
  std::string text;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("text", self.text);
  }
  void validate();
};

struct CheckRatingFile : AboutTournament {
  static constexpr std::string_view type = "rating_file";
};

struct ListSummary {
  int players = 0;
  Millis loaded_at{};

  static void fields(auto& self, auto&& field) {
    field("players", self.players);
    field("loaded_at", self.loaded_at);
  }
};

struct FoundEntrants {
  static constexpr std::string_view type = "found_entrants";
  TournamentCode tournament;
  /// Null if no director has loaded one.
  std::optional<ListSummary> list;
  std::vector<RosterLine> entrants;
  /// Of all who match.
  int total = 0;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("list", self.list);
    field("entrants", self.entrants);
    field("total", self.total);
  }
};

struct RatingFileNews {
  static constexpr std::string_view type = "rating_file";
  TournamentCode tournament;
  std::string name;
  std::vector<Error> missing;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("name", self.name);
    field("missing", self.missing);
  }
};

struct LoadedList {
  int players = 0;
  std::vector<Error> notes;

  static void fields(auto& self, auto&& field) {
    field("players", self.players);
    field("notes", self.notes);
  }
};

struct ImportedTournament {
  TournamentCode tournament;
  std::vector<Error> notes;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("notes", self.notes);
  }
};

std::string write(const LoadedList& list);
std::string write(const ImportedTournament& imported);

}  // namespace othello::protocol
