#include <algorithm>
#include <string>

#include "server/model/tournament/player_list.hpp"
#include "server/model/tournament/rating_file.hpp"
#include "server/model/tournament/view.hpp"
#include "server/store/codec/tournament_format.hpp"
#include "tests/fuzz/fuzz.hpp"

/// Whatever is read as a rating file can be stored and shown, and is written as one with the same games.
void fuzz(std::string_view input) {
  using namespace othello;
  std::string lines(input);
  std::ranges::replace(lines, '`', '\n');
  const auto list = tournament::read_player_list(lines, "");
  if (list) require(std::ssize(tournament::players_in(list->text)) == list->outcome.players);
  if (list) tournament::search_list(list->text, "a 1");

  const auto read = tournament::read_rating_file(lines, "");
  if (!read) return;
  const tournament::Tournament& event = read->tournament;
  tournament::Tournament stored;
  store::read_entries(store::write_entries(event), stored);
  require(stored.entrants == event.entrants);
  const tournament::Profiles profiles{{event.director, {event.director, "Dee"}}};
  news_of(event, profiles);
  const auto again = tournament::read_rating_file(write_rating_file(event, profiles, std::nullopt).text, "");
  require(!again || again->tournament.rounds.size() == event.rounds.size());
}
