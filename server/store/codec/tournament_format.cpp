#include "server/store/codec/tournament_format.hpp"

#include <algorithm>
#include <utility>

#include "server/store/codec/tournament_layout.hpp"

namespace othello::store {
namespace {

bool has_only_entrants(const tournament::Round& round, std::size_t entrants) {
  const auto is_entrant = [entrants](tournament::Seed seed) { return std::cmp_less(seed, entrants); };
  const auto has_entrants = [&](const tournament::Board& board) {
    return is_entrant(board.players.black) && is_entrant(board.players.white);
  };
  return std::ranges::all_of(round.byes, is_entrant) && std::ranges::all_of(round.boards, has_entrants);
}

}  // namespace

std::string write_heading(const tournament::Tournament& tournament) {
  return sealed(tournament::Heading::of(tournament));
}

tournament::Heading read_heading(std::string_view bytes) {
  tournament::Heading heading;
  unseal(bytes, heading);
  return heading;
}

std::string write_entries(const tournament::Tournament& tournament) {
  return sealed(tournament);
}

void read_entries(std::string_view bytes, tournament::Tournament& tournament) {
  unseal(bytes, tournament);
  if (std::ssize(tournament.entrants) > protocol::most_entrants)
    throw Damaged("a tournament has too many entrants");
  const std::size_t entrants = tournament.entrants.size();
  if (!has_only_entrants(tournament.draft.value_or(tournament::Round{}), entrants) ||
      !has_only_entrants({.byes = tournament.finalists}, entrants))
    throw Damaged("a draft or the finals name a player who has not entered");
}

std::string write_round(const tournament::Round& round) {
  return sealed(round);
}

tournament::Round read_round(std::string_view bytes, std::size_t entrants) {
  tournament::Round round;
  unseal(bytes, round);
  for (int index = 0; index < std::ssize(round.boards); ++index) {
    if (round.boards[index].return_of >= index) throw Damaged("a second game comes before the first");
  }
  if (!has_only_entrants(round, entrants)) throw Damaged("a round names a player who has not entered");
  return round;
}

std::string write_ruling(const protocol::Ruling& ruling) {
  return sealed(ruling);
}

protocol::Ruling read_ruling(std::string_view bytes) {
  protocol::Ruling ruling;
  unseal(bytes, ruling);
  return ruling;
}

}  // namespace othello::store
