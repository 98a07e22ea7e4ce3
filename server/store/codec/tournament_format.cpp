#include "server/store/codec/tournament_format.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "server/store/codec/tagged.hpp"

namespace othello::store {
namespace {

constexpr std::uint64_t tagged_format = 3;

template <class T, class Kind>
concept Is = std::is_same_v<std::remove_const_t<T>, Kind>;

/// A tag, and a value's place among its choices, are on disk: never change one, or use it again.
struct TournamentLayout {
  static constexpr auto choices(Color /*tag*/) { return std::array{Color::black, Color::white}; }
  static constexpr auto choices(protocol::Status /*tag*/) {
    using enum protocol::Status;
    return std::array{waiting, playing, finished, aborted};
  }
  static constexpr auto choices(protocol::System /*tag*/) {
    using enum protocol::System;
    return std::array{swiss, round_robin, double_round_robin};
  }

  static void fields(Is<tournament::Heading> auto& heading, auto&& field) {
    auto& tournament = heading.tournament;
    field(1, tournament.code);
    field(2, tournament.revision);
    field(3, tournament.name);
    field(4, tournament.director);
    field(5, tournament.settings);
    field(6, tournament.status);
    field(7, tournament.is_paused);
    field(8, tournament.takes_entries);
    field(9, tournament.created_at);
    field(10, tournament.second_cycle_shift);
    field(11, heading.entrant_count);
    field(12, heading.rounds_paired);
  }
  /// Its entries.
  static void fields(Is<tournament::Tournament> auto& tournament, auto&& field) {
    field(1, tournament.entrants);
    field(2, tournament.invited);
    field(3, tournament.pending_rulings);
  }
  static void fields(Is<tournament::Round> auto& round, auto&& field) {
    field(1, round.boards);
    field(2, round.byes);
  }

  static void fields(Is<protocol::TournamentSettings> auto& settings, auto&& field) {
    field(1, settings.system);
    field(2, settings.rounds);
    field(3, settings.terms);
    field(4, settings.is_public);
    field(5, settings.has_chat);
    field(6, settings.takes_bots);
    field(7, settings.is_over_the_board);
    field(8, settings.grace);
    field(9, settings.rest);
    field(10, settings.brightwell);
    field(11, settings.all_at_once);
  }
  static void fields(Is<protocol::Terms> auto& terms, auto&& field) {
    field(1, terms.first);
    field(2, terms.clock);
    field(3, terms.is_balanced);
    field(4, terms.is_rated);
  }
  static void fields(Is<protocol::TimeControl> auto& control, auto&& field) {
    field(1, control.initial);
    field(2, control.increment);
    field(3, control.per_move);
  }
  static void fields(Is<tournament::Entrant> auto& entrant, auto&& field) {
    field(1, entrant.id);
    field(2, entrant.name);
    field(3, entrant.rating);
    field(4, entrant.has_withdrawn);
  }
  static void fields(Is<tournament::PendingRuling> auto& ruling, auto&& field) {
    field(1, ruling.game);
    field(2, ruling.score);
  }
  static void fields(Is<tournament::Board> auto& board, auto&& field) {
    field(1, board.players);
    field(2, board.game);
    field(3, board.score);
    field(4, board.is_forfeit);
  }
  static void fields(Is<ByColor<int>> auto& pair, auto&& field) {
    field(1, pair.black);
    field(2, pair.white);
  }
};

std::string sealed(const auto& value) {
  std::string bytes;
  append_checked(bytes, [&](Output& out) {
    out.number(tagged_format);
    out.text(Tagged<TournamentLayout>::write(value));
  });
  return bytes;
}

void unseal(std::string_view bytes, auto& value) {
  Input in = checked(bytes);
  if (in.number() != tagged_format) throw Damaged("a tournament's record is in an unknown format");
  Tagged<TournamentLayout>::read(in.text(), value);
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
}

std::string write_round(const tournament::Round& round) {
  return sealed(round);
}

tournament::Round read_round(std::string_view bytes, std::size_t entrants) {
  tournament::Round round;
  unseal(bytes, round);
  const auto is_entrant = [entrants](tournament::Seed seed) { return std::cmp_less(seed, entrants); };
  const auto has_entrants = [&](const tournament::Board& board) {
    return is_entrant(board.players.black) && is_entrant(board.players.white);
  };
  if (!std::ranges::all_of(round.byes, is_entrant) || !std::ranges::all_of(round.boards, has_entrants))
    throw Damaged("a round names a player who has not entered");
  return round;
}

}  // namespace othello::store
