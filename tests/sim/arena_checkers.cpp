#include "tests/sim/arena_checkers.hpp"

#include <map>
#include <set>

namespace othello::sim {
namespace {

struct Sheet {
  int points = 0;
  int wins_running = 0;
  bool has_drawn = false;
  game::WallTime free_from;

  void add(int lead, int agreed_after) {
    const bool is_cheap = agreed_after < (has_drawn ? 50 : 20);
    const int for_a_draw = lead == 0 && !is_cheap ? 1 : 0;
    points += (lead > 0 ? 2 : for_a_draw) * (wins_running >= 2 ? 2 : 1);
    wins_running = lead > 0 ? wins_running + 1 : 0;
    if (lead >= 0) has_drawn = lead == 0;
  }
};

class ArenaAudit {
 public:
  ArenaAudit(const tournament::Tournament& event, Tally& tally) : event_(event), tally_(tally) {}

  void take(const std::vector<game::GameRecord>& legs) {
    const game::GameRecord& first = legs.front();
    const game::GameRecord& last = legs.back();
    if (legs.size() == 2 &&
        (last.players.black != first.players.white || last.game.at_ply(8) != first.game.at_ply(8)))
      throw Violation("the second game of a pairing is not the first with the colours swapped");
    std::map<protocol::PlayerId, int> leads;
    int agreed_after = 64;
    for (const game::GameRecord& leg : legs) {
      const ByColor<int> score = leg.result ? leg.result->score : ByColor<int>{};
      for (const Color color : both_colors)
        leads[leg.players[color].value()] += score[color] - score[opponent(color)];
      if (leg.result && leg.result->reason == Reason::agreement)
        agreed_after = std::min(agreed_after, leg.game.ply() - leg.opening_plies);
    }
    const bool is_whole = !event_.settings.is_paired() || legs.size() == 2 || !first.result ||
                          first.result->reason == Reason::forfeit;
    for (const auto& [player, lead] : leads) {
      Sheet& sheet = sheets_[player];
      if (first.created_at < std::exchange(sheet.free_from, last.updated_at))
        throw Violation("a player had two games at once in an arena");
      if (!is_whole) unsure_.insert(player);
      if (!first.result || event_.has_run_out(last.updated_at)) continue;
      if (sheet.wins_running >= 2) ++tally_["arena: doubled"];
      sheet.add(lead, agreed_after);
      ++tally_[legs.size() == 2 ? "arena: two games counted" : "arena: counted"];
    }
  }

  void check(const tournament::arena::Competitor& player) {
    if (!unsure_.contains(player.id) && sheets_[player.id].points != player.points)
      throw Violation("the points of " + player.id.text() + " in arena " + event_.code.text() +
                      " are not those of their games");
  }

 private:
  const tournament::Tournament& event_;
  Tally& tally_;
  std::map<protocol::PlayerId, Sheet> sheets_;
  /// Whether a lone first game counted depends on when the arena heard of its end.
  std::set<protocol::PlayerId> unsure_;
};

}  // namespace

void check_arenas(const Site& site, const Club& club, Tally& tally) {
  const std::vector<game::GameRecord> all_games = site.games().all_games();
  site.games().read([&](const ports::Tables& tables) {
    for (const protocol::TournamentCode code : club.arenas) {
      const auto event = tables.tournaments->find(code);
      if (!event) throw Violation("an arena that was seen is not stored");
      ArenaAudit audit(*event, tally);
      std::ptrdiff_t games = 0;
      for (const tournament::arena::Bout& bout : tables.arenas->bouts_after(code, 0, INT32_MAX)) {
        if (!bout.is_over) throw Violation("a pairing of an arena never ended");
        std::vector<game::GameRecord> legs;
        legs.reserve(bout.legs.size());
        for (const tournament::arena::Leg& leg : bout.legs)
          legs.push_back(tables.games->find(leg.game).value());
        games += std::ssize(legs);
        audit.take(legs);
      }
      if (games != std::ranges::count(all_games, code, &game::GameRecord::tournament))
        throw Violation("a game of an arena is in none of its pairings");
      const tournament::arena::Field field = tables.arenas->field_of(code);
      for (const tournament::arena::Competitor& player : field.competitors()) audit.check(player);
      if (std::ranges::count_if(field.competitors(), &tournament::arena::Competitor::is_listed) !=
          event->arena.entrants)
        throw Violation("an arena's heading miscounts its players");
    }
  });
}

}  // namespace othello::sim
