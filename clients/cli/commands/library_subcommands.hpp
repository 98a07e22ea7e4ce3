#pragma once

#include <climits>
#include <optional>
#include <string>

#include "clients/cli/commands/flags.hpp"

namespace othello::cli {

/// The subcommands for the opening explorer and the library. It must outlive the parsing.
class LibrarySubcommands {
 public:
  LibrarySubcommands(CLI::App& app, Actions& actions) {
    CLI::App* explorer =
        app.add_subcommand("explore", "Show what has been played in a position, and by whom");
    add_choice_flags(
        *explorer, position_,
        explorer->add_option("MOVES", position_.source,
                             "Such as f5d6, or a file with a game or a position (default: the start)"));
    add_filter_to(*explorer);
    actions[explorer] = [this](const Invocation& how) { explore(how, position_, filter()); };

    CLI::App* library = app.add_subcommand("library", "Search games by player, event and year");
    add_filter_to(*library);
    library->add_option("--event", event_, "Words of the event's name, or their beginnings");
    actions[library] = [this](const Invocation& how) {
      protocol::SearchLibrary request{filter()};
      if (!event_.empty()) request.event = event_;
      search_library(how, request);
    };
  }

 private:
  void add_filter_to(CLI::App& command) {
    command.add_option("--source", source_, "The library (default), this site's public games, or your own")
        ->transform(CLI::IsMember({"library", "site", "own"}, CLI::ignore_case));
    command.add_option("--player", player_,
                       "Words of a name, or their beginnings; on this site, a member's name");
    command.add_option("--color,--colour", color_, "That player's colour, or else yours")
        ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
    command.add_option("--years", years_, "Such as 2019, 1990-1999 or 2010-");
    command.add_option("--page", page_, "Of the list of games, from 1")
        ->check(CLI::Range(1, INT_MAX / protocol::listed_games_a_page, "POSITIVE"));
  }

  protocol::GameFilter filter() const {
    protocol::GameFilter filter = games_of_years(years_);
    if (const auto source = protocol::from_word<protocol::GameSource>(source_)) filter.source = *source;
    if (const auto color = protocol::from_word<Color>(color_)) filter.color = *color;
    if (!player_.empty()) filter.player = player_;
    if (filter.color && !filter.player && filter.chosen_source() != protocol::GameSource::own)
      throw UsageError("--color needs --player or --source own");
    filter.offset = (page_ - 1) * protocol::listed_games_a_page;
    return filter;
  }

  GameChoice position_;
  std::string source_;
  std::string player_;
  std::string color_;
  std::string years_;
  std::string event_;
  int page_ = 1;
};

}  // namespace othello::cli
