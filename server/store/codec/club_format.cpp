#include "server/store/codec/club_format.hpp"

#include "server/store/codec/tournament_layout.hpp"

namespace othello::store {
namespace {

struct ClubLayout : TournamentLayout {
  static constexpr std::uint64_t int_limit = 1'000'000'000;

  using TournamentLayout::choices;
  using TournamentLayout::fields;
  static constexpr auto choices(protocol::ClubAccess /*tag*/) {
    using enum protocol::ClubAccess;
    return std::array{open, request, link};
  }

  static void fields(Is<club::Club> auto& club, auto&& field) {
    field(1, club.code);
    field(2, club.name);
    field(3, club.access);
    field(4, club.time_zone);
    field(5, club.notice);
    field(6, club.key);
    field(7, club.is_deleted);
    field(8, club.series);
    field(9, club.seasons);
    field(10, club.seasons_made);
  }
  static void fields(Is<club::Series> auto& weekly, auto&& field) {
    field(1, weekly.code);
    field(2, weekly.name);
    field(3, weekly.director);
    field(4, weekly.settings);
    field(5, weekly.local_start);
    field(6, weekly.coming);
    field(7, weekly.last);
    field(8, weekly.idle_weeks);
    field(9, weekly.season);
  }
  static void fields(Is<club::Season> auto& season, auto&& field) {
    field(1, season.number);
    field(2, season.name);
    field(3, season.points);
    field(4, season.best);
    field(5, season.events);
  }
  static void fields(Is<tournament::Place> auto& place, auto&& field) {
    field(1, place.rank);
    field(2, place.player);
    field(3, place.name);
    if_any(field, 4, place.registration);
  }
  static void fields(Is<std::vector<tournament::Place>> auto& places, auto&& field) { field(1, places); }
};

}  // namespace

std::string write_club(const club::Club& club) {
  return sealed<ClubLayout>(club);
}

club::Club read_club(std::string_view bytes) {
  club::Club club;
  unseal<ClubLayout>(bytes, club);
  return club;
}

std::string write_places(const std::vector<tournament::Place>& places) {
  return sealed<ClubLayout>(places);
}

std::vector<tournament::Place> read_places(std::string_view bytes) {
  std::vector<tournament::Place> places;
  unseal<ClubLayout>(bytes, places);
  return places;
}

}  // namespace othello::store
