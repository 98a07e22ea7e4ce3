#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "server/model/tournament/checks.hpp"
#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/pairing.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {
namespace {

using protocol::DraftAction;

/// Where a player is in a round. `board` is null for a bye.
struct DraftSeat {
  Board* board = nullptr;
  Seed* player = nullptr;
};

std::optional<DraftSeat> seat_in(Round& round, Seed seed) {
  for (Board& board : round.boards) {
    if (const auto color = board.seat_of(seed)) return DraftSeat{&board, &board.players[*color]};
  }
  const auto bye = std::ranges::find(round.byes, seed);
  if (bye == round.byes.end()) return std::nullopt;
  return DraftSeat{nullptr, &*bye};
}

Outcome<std::vector<DraftSeat>> seats_of(const Tournament& tournament, Round& draft,
                                         const std::vector<PlayerId>& players, const Context& context) {
  std::vector<DraftSeat> seats;
  for (const PlayerId player : players) {
    const auto seed = tournament.seed_of(player);
    if (!seed) return why::not_entered();
    const auto seat = seat_in(draft, *seed);
    if (!seat) return why::not_in_draft(profile_of(context.profiles, tournament.entrants[*seed]).name);
    seats.push_back(*seat);
  }
  return seats;
}

void set_fixed(Round& draft, const std::vector<DraftSeat>& seats, bool is_fixed) {
  for (const DraftSeat& seat : seats)
    (seat.board != nullptr ? seat.board->is_fixed : draft.is_bye_fixed) = is_fixed;
}

/// Returns whether the rest are to be paired again. Until then, the draft may have a player twice.
Outcome<bool> rearrange(Round& draft, DraftAction action, const std::vector<DraftSeat>& seats) {
  if (action == DraftAction::swap) {
    std::swap(*seats[0].player, *seats[1].player);
    set_fixed(draft, seats, true);
    return false;
  }
  set_fixed(draft, seats, false);
  if (action == DraftAction::pair) {
    draft.boards.push_back({.players = {*seats[0].player, *seats[1].player}, .is_fixed = true});
  } else if (action == DraftAction::bye) {
    if (draft.byes.empty()) return why::no_bye();
    draft.byes.front() = *seats[0].player;
    draft.is_bye_fixed = true;
  } else if (seats.empty()) {
    draft = {};
  }
  return true;
}

/// All that a Swiss round's pairing depends on and that can change while it is a draft.
auto basis_of(const Tournament& tournament) {
  std::vector<std::tuple<Seed, int, std::string>> players;
  for (const Total& total : totals_of(tournament)) {
    const Entrant& entrant = tournament.entrants[total.seed];
    if (entrant.plays_in(tournament.next_round()))
      players.emplace_back(total.seed, total.half_points, group_of(tournament, entrant));
  }
  return players;
}

}  // namespace

bool changes_pairing(const Tournament& before, const Tournament& after) {
  if (before.rounds.size() != after.rounds.size() || before.settings.rounds != after.settings.rounds ||
      before.has_more_rounds() != after.has_more_rounds())
    return true;
  if (std::ssize(after.rounds) >= after.settings.rounds) return pair_finals(before) != pair_finals(after);
  return basis_of(before) != basis_of(after);
}

Objection apply(Tournament& tournament, const protocol::EditDraft& request, const Context& context) {
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  if (!tournament.draft || !tournament.shows_draft()) return why::no_draft();
  if (tournament.is_draft_stale ||
      request.revision.value_or(tournament.draft_revision) != tournament.draft_revision)
    return why::draft_changed();
  Round& draft = *tournament.draft;
  if (request.action == DraftAction::publish) {
    const bool is_edited = draft.is_bye_fixed || std::ranges::any_of(draft.boards, &Board::is_fixed);
    context.note({.kind = is_edited ? RulingKind::publish_edited : RulingKind::publish,
                  .round = tournament.next_round()});
    tournament.is_paused = false;
    begin_round(tournament, draft, context);
    return std::nullopt;
  }

  if (tournament.next_round() > tournament.settings.rounds) return why::finals_by_choice();
  const auto seats = seats_of(tournament, draft, request.players.value_or(std::vector<PlayerId>()), context);
  if (!seats) return seats.error();
  const bool swaps_colors = request.action == DraftAction::swap && seats->front().board != nullptr &&
                            seats->front().board == seats->back().board;
  if (round_format(tournament).is_scheduled() && !swaps_colors && request.action != DraftAction::release)
    return why::pairs_are_scheduled();
  const auto needs_pairing = rearrange(draft, request.action, *seats);
  if (!needs_pairing) return needs_pairing.error();
  tournament.is_draft_stale = *needs_pairing;
  return std::nullopt;
}

}  // namespace othello::tournament
