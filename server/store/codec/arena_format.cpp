#include "server/store/codec/arena_format.hpp"

#include "server/store/codec/tournament_layout.hpp"

namespace othello::store {
namespace {

namespace arena = tournament::arena;

struct ArenaLayout : TournamentLayout {
  /// The league's counts grow for years.
  static constexpr std::uint64_t int_limit = 1'000'000'000;

  using TournamentLayout::fields;
  static constexpr auto choices(arena::Entry /*tag*/) {
    using enum arena::Entry;
    return std::array{active, paused, disqualified, gone};
  }

  static void fields(Is<arena::Competitor> auto& player, auto&& field) {
    field(1, player.id);
    field(2, player.person);
    field(3, player.name_key);
    field(4, player.rating);
    field(5, player.entry);
    field(6, player.points);
    field(7, player.tally);
    field(8, player.opponents_ratings);
    field(9, player.wins_running);
    field(10, player.has_drawn);
    field(11, player.color_balance);
    field(12, player.last_opponent);
    field(13, player.results);
    field(14, player.sheet);
    field(15, player.free_since);
    field(16, player.bouts_since_entry);
    field(17, player.meetings);
  }
  static void fields(Is<protocol::Tally> auto& tally, auto&& field) {
    field(1, tally.wins);
    field(2, tally.draws);
    field(3, tally.losses);
  }
  static void fields(Is<arena::Meeting> auto& meeting, auto&& field) {
    field(1, meeting.opponent);
    field(2, meeting.results);
    field(3, meeting.last_bout);
  }
  static void fields(Is<arena::Bout> auto& bout, auto&& field) {
    field(1, bout.number);
    field(2, bout.players);
    field(3, bout.opening);
    field(4, bout.legs);
    field(5, bout.is_over);
    field(6, bout.discs);
    field(7, bout.points);
  }
  static void fields(Is<arena::Leg> auto& leg, auto&& field) {
    field(1, leg.game);
    field(2, leg.score);
    field(3, leg.agreed_after);
  }
};

}  // namespace

std::string write_competitor(const arena::Competitor& competitor) {
  return sealed<ArenaLayout>(competitor);
}

arena::Competitor read_competitor(std::string_view bytes) {
  arena::Competitor competitor;
  unseal<ArenaLayout>(bytes, competitor);
  return competitor;
}

std::string write_bout(const arena::Bout& bout) {
  return sealed<ArenaLayout>(bout);
}

arena::Bout read_bout(std::string_view bytes) {
  arena::Bout bout;
  unseal<ArenaLayout>(bytes, bout);
  if (bout.legs.empty()) throw Damaged("a pairing has no game");
  return bout;
}

}  // namespace othello::store
