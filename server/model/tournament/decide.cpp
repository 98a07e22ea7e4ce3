#include "server/model/tournament/decide.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "server/model/tournament/checks.hpp"
#include "server/model/tournament/pairing.hpp"

namespace othello::tournament {

namespace {

using namespace std::chrono_literals;
using protocol::DirectorAction;
using protocol::System;

Objection start(Tournament& tournament, std::optional<int> rounds) {
  if (tournament.status != Status::waiting) return why::tournament_started();
  if (tournament.entrants.size() < 2) return why::too_few_entrants();
  if (rounds && tournament.settings.system != System::swiss) return why::round_robin_rounds_fixed();
  std::multimap<int, Entrant, std::greater<>> by_rating;
  for (const Entrant& entrant : tournament.entrants) by_rating.emplace(entrant.rating, entrant);
  tournament.entrants.clear();
  for (const auto& [rating, entrant] : by_rating) tournament.entrants.push_back(entrant);
  protocol::TournamentSettings& settings = tournament.settings;
  settings.rounds = settings.system == System::swiss
                        ? rounds.value_or(settings.rounds)
                        : round_robin_rounds(settings.system, static_cast<int>(by_rating.size()));
  // Repeated in the same order, Berger's tables give someone one colour three times across the turn.
  tournament.second_cycle_shift = 1;
  tournament.status = Status::playing;
  tournament.takes_entries = false;
  if (tournament.has_begun_all()) tournament.invited.clear();
  return std::nullopt;
}

/// Takes the board off its game, if that is still on.
void overrule(Tournament& tournament, const Board& board, ByColor<int> score = {}) {
  if (board.game && !board.score) tournament.pending_rulings.push_back({*board.game, score});
}

/// Both numbers count from 1.
Objection unless_decidable(const Tournament& tournament, int round, int number, const Context& context) {
  if (!tournament.has_round(round)) return why::no_such_round();
  const std::vector<Board>& boards = tournament.rounds[round - 1].boards;
  if (number < 1 || number > std::ssize(boards)) return why::no_such_board();
  const Board& board = boards[number - 1];
  for (const Color color : both_colors) {
    if (tournament.settings.terms.is_rated && board.game &&
        context.person_behind(tournament.entrants[board.players[color]]) == context.player.person())
      return why::ruling_on_own_game();
  }
  return std::nullopt;
}

bool has_changed(const Board& board, const std::optional<protocol::SeenBoard>& seen) {
  const auto differ = []<class T>(const std::optional<T>& is, const std::optional<T>& was) {
    return is != was;
  };
  return seen && (differ(board.game, seen->game) || differ(board.score, seen->score));
}

/// Looks at the last round before the present one in which they had no bye.
bool missed_the_game_before(const Tournament& tournament, Seed seed) {
  for (auto round = tournament.rounds.rbegin() + 1; round != tournament.rounds.rend(); ++round) {
    for (const Board& board : round->boards) {
      for (const Color color : both_colors) {
        if (board.players[color] == seed) return board.was_missed_by(color);
      }
    }
  }
  return false;
}

/// Call when a board of the present round gets its result.
void withdraw_absentees(Tournament& tournament, const Board& board) {
  // That spares later opponents a wait, and here there are none.
  if (tournament.is_all_at_once()) return;
  for (const Color color : both_colors) {
    const Seed seed = board.players[color];
    if (!has_ended(tournament.status) && board.was_missed_by(color) &&
        missed_the_game_before(tournament, seed))
      tournament.entrants[seed].has_withdrawn = true;
  }
}

void seat(const Tournament& tournament, Board& board, const Context& context) {
  const Entrant& black = tournament.entrants[board.players.black];
  const Entrant& white = tournament.entrants[board.players.white];
  // A board that has a result may have changed ratings already.
  const bool is_fresh = !std::exchange(board.score, std::nullopt);
  board.is_forfeit = false;
  if (tournament.settings.is_over_the_board || black.is_in_person() || white.is_in_person()) return;
  board.game = context.new_game({black.id, white.id},
                                is_fresh && context.person_behind(black) != context.person_behind(white));
}

}  // namespace

Tournament create(const protocol::CreateTournament& request, Color default_first, TournamentCode code,
                  PlayerId director, game::WallTime now) {
  const System system = request.system.value_or(System::swiss);
  return {.code = code,
          .name = request.name,
          .director = director,
          .settings = {.system = system,
                       .rounds = system == System::swiss ? request.rounds.value_or(5) : 0,
                       .terms = request.terms(default_first),
                       .is_public = request.is_public.value_or(false),
                       .has_chat = request.chat.value_or(true),
                       .takes_bots = request.bots.value_or(false),
                       .is_over_the_board = request.over_the_board.value_or(false),
                       .grace = request.clock && request.is_slow() ? request.clock->initial
                                                                   : request.grace.value_or(3min),
                       .rest = request.rest.value_or(15s),
                       .brightwell = request.brightwell.value_or(6),
                       .all_at_once = protocol::if_set(request.all_at_once.value_or(false))},
          .created_at = now};
}

Objection apply(Tournament& tournament, const protocol::DirectTournament& request, const Context& context) {
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  switch (request.action) {
    case DirectorAction::start: return start(tournament, request.rounds);
    case DirectorAction::finish: finish(tournament); break;
    case DirectorAction::pause:
    case DirectorAction::resume: tournament.is_paused = request.action == DirectorAction::pause; break;
    case DirectorAction::open_entries:
    case DirectorAction::close_entries:
      if (request.action == DirectorAction::open_entries && tournament.has_begun_all())
        return why::tournament_started();
      tournament.takes_entries = request.action == DirectorAction::open_entries;
      break;
  }
  return std::nullopt;
}

Objection apply(Tournament& tournament, const protocol::SetResult& request, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (auto refusal = unless_decidable(tournament, request.round, request.board, context)) return refusal;
  Board& board = tournament.rounds[request.round - 1].boards[request.board - 1];
  if (has_changed(board, request.seen) && board.score != request.score) return why::board_changed();
  overrule(tournament, board, request.score);
  board.is_forfeit &= board.score == request.score;
  board.score = request.score;
  if (request.round == std::ssize(tournament.rounds)) withdraw_absentees(tournament, board);
  return std::nullopt;
}

Objection apply(Tournament& tournament, const protocol::RestartBoard& request, const Context& context) {
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  if (auto refusal = unless_decidable(tournament, request.round, request.board, context)) return refusal;
  Board& board = tournament.rounds[request.round - 1].boards[request.board - 1];
  if (request.round != std::ssize(tournament.rounds) && !tournament.is_all_at_once())
    return why::restart_of_past_round();
  if (has_changed(board, request.seen)) return why::board_changed();
  for (const Color color : both_colors) {
    if (tournament.entrants[board.players[color]].has_withdrawn) return why::restart_after_withdrawal();
  }
  overrule(tournament, board);
  seat(tournament, board, context);
  return std::nullopt;
}

void finish(Tournament& tournament) {
  tournament.status = tournament.rounds.empty() ? Status::aborted : Status::finished;
  tournament.takes_entries = tournament.is_paused = false;
  tournament.invited.clear();
  for (Round& round : tournament.present_rounds()) {
    for (Board& board : round.boards) {
      if (tournament.settings.terms.is_rated && board.is_live()) continue;
      overrule(tournament, board);
      board.score = board.score.value_or(ByColor<int>{});
    }
  }
}

void begin_round(Tournament& tournament, Round round, const Context& context) {
  tournament.rounds.push_back(std::move(round));
  while (tournament.is_all_at_once() && std::ssize(tournament.rounds) < tournament.settings.rounds)
    tournament.rounds.push_back(pair_round_robin(tournament));
  for (Round& begun : tournament.present_rounds()) {
    // Nobody sits a round out, and a bye would be a point for everyone before the first move.
    if (tournament.is_all_at_once()) begun.byes.clear();
    for (Board& board : begun.boards) seat(tournament, board, context);
  }
}

void record_end(Tournament& tournament, const game::GameRecord& record) {
  std::erase_if(tournament.pending_rulings,
                [&](const PendingRuling& pending) { return pending.game == record.code; });
  for (Round& round : tournament.present_rounds()) {
    for (Board& board : round.boards) {
      if (!board.is_live() || board.game != record.code) continue;
      board.score = record.result ? record.result->score : ByColor<int>{};
      board.is_forfeit = record.result && record.result->reason == Reason::forfeit;
      withdraw_absentees(tournament, board);
    }
  }
}

}  // namespace othello::tournament
