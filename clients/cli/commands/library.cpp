// The subcommands that ask the opening explorer and search the library.

#include <string>
#include <vector>

#include <fmt/format.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/terminal/arguments.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

std::string games_in_words(int count) {
  return fmt::format("{} game{}", count, count == 1 ? "" : "s");
}

std::string found_in_words(int found, int total, const protocol::GameFilter& filter) {
  using enum protocol::GameSource;
  const protocol::GameSource source = filter.chosen_source();
  if (total == 0 && source == library)
    return "The library is empty: whoever runs the server fills it. Try --source site or --source own.\n";
  const char* const elsewhere = source == site ? "played here in public" : "of yours";
  return fmt::format("{} of {} {}.\n", found, games_in_words(total),
                     source == library ? "in the library" : elsewhere);
}

std::string explored_moves_text(const std::vector<protocol::ExploredMove>& moves) {
  std::string text = moves.empty() ? "" : "\nMove    Games  Black wins  Draws  White wins\n";
  for (const auto& [square, counts] : moves) {
    const int decided = counts.wins.black + counts.draws + counts.wins.white;
    const auto share = [decided](int count) {
      return decided == 0 ? "-" : fmt::format("{:.0f}%", 100.0 * count / decided);
    };
    text += fmt::format("{:4} {:8} {:>11} {:>6} {:>11}\n", square.text(), counts.games,
                        share(counts.wins.black), share(counts.draws), share(counts.wins.white));
  }
  return text;
}

/// Each with what `replay` and `review` take.
std::string listed_games_text(const Invocation& how, const std::vector<protocol::ListedGame>& list, int found,
                              const protocol::GameFilter& filter) {
  std::string text;
  for (const protocol::ListedGame& game : list) {
    text += fmt::format("\n{} (Black) v {} (White)", how.style.safe(game.names.black.value_or("?")),
                        how.style.safe(game.names.white.value_or("?")));
    if (game.result) text += fmt::format(", {}-{}", game.result->score.black, game.result->score.white);
    if (game.result && (game.result->reason == Reason::resignation || game.result->reason == Reason::timeout))
      text += fmt::format(" ({})", word(game.result->reason));
    if (game.event) text += ", " + how.style.safe(*game.event);
    if (game.year) text += fmt::format(", {}", *game.year);
    if (game.game) text += ", game " + game.game->text();
    if (game.swapped) text += ", played with the other colours";
    text += fmt::format("\n  {}{}\n", game.position ? game.position->text() + "; " : "", game.moves);
  }
  const int offset = filter.offset.value_or(0);
  const int pages = (found + protocol::listed_games_a_page - 1) / protocol::listed_games_a_page;
  const int page = (offset / protocol::listed_games_a_page) + 1;
  if (page < pages)
    text += fmt::format("\nPage {} of {}, newest first. Go on with --page {}.\n", page, pages, page + 1);
  if (page > pages && found > 0) text += fmt::format("\nThe last page is {}.\n", pages);
  return text;
}

}  // namespace

protocol::GameFilter games_of_years(const std::string& years) {
  std::string_view last = years;
  const bool is_range = is_any_of(last, '-');
  const std::string_view first = is_range ? take_until(last, '-') : last;
  const auto read = [&years](std::string_view text, protocol::Omittable<int>& year) {
    if (text.empty()) return;
    if (text.size() != 4 || leading(text, is_digit) != text)
      throw UsageError(fmt::format("--years must be like 2019, 1990-1999 or 2010-, not '{}'", years));
    year = number_in<int>(text).value_or(0);
  };
  protocol::GameFilter filter;
  read(first, filter.from_year);
  read(last, filter.to_year);
  return filter;
}

void explore(const Invocation& how, const GameChoice& choice, const protocol::GameFilter& filter) {
  Game line(Position::standard(Color::black));
  if (!choice.source.empty()) line = load_game(choice).game;
  line = line.at_ply(choice.ply.value_or(line.ply()));
  const auto found =
      signed_in(how.identity)
          ->query<protocol::Explorer>(protocol::Explore{filter, line.transcript(), line.start()});
  // The moves come last, where a long list cannot push them off the screen.
  const std::string games = listed_games_text(how, found.list, found.counts.games, filter);
  how.report(
      found,
      fmt::format("{}{}{} {}{}", games.empty() ? "" : games.substr(1) + "\n",
                  found.opening ? how.style.safe(*found.opening) + ". " : "",
                  line.is_over() ? "The game is over." : fmt::format("{} to move.", title(line.turn())),
                  found_in_words(found.counts.games, found.total, filter), explored_moves_text(found.moves)));
}

void search_library(const Invocation& how, const protocol::SearchLibrary& request) {
  const auto found = signed_in(how.identity)->query<protocol::LibraryGames>(request);
  how.report(found, found_in_words(found.games, found.total, request) +
                        listed_games_text(how, found.list, found.games, request));
}

}  // namespace othello::cli
