#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "server/model/tournament/checks.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {
namespace {

bool is_real(const Tournament& tournament, const Board& board) {
  return tournament.settings.is_over_the_board || tournament.entrants[board.players.black].is_in_person() ||
         tournament.entrants[board.players.white].is_in_person();
}

/// Both numbers count from 1.
Outcome<Board*> board_at(Tournament& tournament, int round, int number) {
  if (!tournament.has_round(round)) return why::no_such_round();
  std::vector<Board>& boards = tournament.rounds[round - 1].boards;
  if (number < 1 || number > std::ssize(boards)) return why::no_such_board();
  return &boards[number - 1];
}

/// The board that a request is about, and the scorer who sends it, if it is not a director.
struct Decidable {
  Board* board = nullptr;
  std::optional<protocol::Scorer> scorer;
};

Outcome<Decidable> decidable(Tournament& tournament, int round, int number,
                             const std::optional<protocol::LinkKey>& key, const Context& context) {
  const auto scorer = std::ranges::find(tournament.scorers, key, &protocol::Scorer::key);
  if (key && scorer == tournament.scorers.end())
    return std::ranges::count(tournament.entrants, key, &Entrant::key) > 0 ? why::directors_only()
                                                                           : why::wrong_key();
  if (auto refusal = key ? std::nullopt : unless_director(tournament, context)) return *refusal;
  const auto board = board_at(tournament, round, number);
  if (!board) return board.error();
  if (auto refusal = unless_impartial(tournament, **board, context)) return *refusal;
  if (!key) return Decidable{*board};
  if (has_ended(tournament.status)) return why::tournament_over();
  if ((*board)->game || (round != std::ssize(tournament.rounds) && !tournament.is_all_at_once()))
    return why::scorers_limits();
  return Decidable{*board, *scorer};
}

protocol::Ruling ruling_on(const Tournament& tournament, RulingKind kind, int round, int number,
                           const std::optional<protocol::Scorer>& scorer = {}) {
  const Board& board = tournament.rounds[round - 1].boards[number - 1];
  protocol::Ruling ruling{kind,
                          {tournament.entrants[board.players.black].as_listed(),
                           tournament.entrants[board.players.white].as_listed()},
                          round,
                          number};
  if (scorer) ruling.by_scorer = scorer->name;
  return ruling;
}

bool has_changed(const Board& board, const std::optional<protocol::SeenBoard>& seen) {
  const auto differ = []<class T>(const std::optional<T>& is, const std::optional<T>& was) {
    return is != was;
  };
  return seen && (differ(board.game, seen->game) || differ(board.score, seen->score));
}

/// Moves that stop before the end agree with any score.
Objection unless_moves_agree(const Board& board, ByColor<int> score) {
  const auto result = protocol::game_of(board.moves, std::nullopt).result();
  if (!result || result->score == score) return std::nullopt;
  if (board.lacks_discs && (result->score.black <=> result->score.white) == (score.black <=> score.white))
    return std::nullopt;
  return why::moves_end_otherwise(result->score.black, result->score.white);
}

bool reports_agree(const Board& board) {
  return board.reports.black && board.reports.black == board.reports.white;
}

void note_agreement(const Tournament& tournament, Board& board) {
  const auto can_rule = [&](Color color) {
    return board.by_director[color] || tournament.entrants[board.players[color]].has_directed;
  };
  if (board.is_rated && reports_agree(board) && std::ranges::any_of(both_colors, can_rule))
    board.agreed = board.reports.black;
}

/// For the rating: who could have chosen the result. Entering one's own is also reporting it.
void note_interests(const Tournament& tournament, Board& board, ByColor<int> score, const Context& context) {
  if (!board.is_rated) return;
  const bool was_agreed = reports_agree(board);
  for (const Color color : both_colors) {
    const Entrant& player = tournament.entrants[board.players[color]];
    const bool is_sender = player.id == context.player.person();
    board.by_director[color] = player.has_directed || is_sender;
    if (is_sender && !was_agreed && board.was_played()) board.reports[color] = score.black;
  }
  note_agreement(tournament, board);
}

/// The order after the rounds, down to the last finalist.
std::vector<Seed> order_of_qualifying(const Tournament& tournament) {
  std::vector<Seed> order;
  auto left = std::ssize(tournament.finalists);
  for (const Total& total :
       tournament.is_in_finals() ? standings_before_finals(tournament) : std::vector<Total>()) {
    if (left == 0) break;
    order.push_back(total.seed);
    left -= std::ranges::count(tournament.finalists, total.seed);
  }
  return order;
}

/// Looks at the last round before the present one in which they had no bye.
bool missed_the_game_before(const Tournament& tournament, Seed seed) {
  for (auto round = tournament.rounds.rbegin() + 1; round != tournament.rounds.rend(); ++round) {
    for (const Board& board : round->boards) {
      if (const auto color = board.seat_of(seed)) return board.was_missed_by(*color);
    }
  }
  return false;
}

/// Call when a board of the present round gets its result.
void withdraw_absentees(Tournament& tournament, const Board& board, const Context& context) {
  // It spares later opponents a wait, and in these cases there are none.
  if (tournament.is_all_at_once() || tournament.is_in_finals() || has_ended(tournament.status) ||
      board.return_of)
    return;
  for (const Color color : both_colors) {
    const Seed seed = board.players[color];
    Entrant& entrant = tournament.entrants[seed];
    if (entrant.has_withdrawn || !board.was_missed_by(color) || !missed_the_game_before(tournament, seed))
      continue;
    entrant.has_withdrawn = entrant.is_out_for_absence = true;
    context.note({RulingKind::absent, {entrant.as_listed()}});
  }
}

bool missed_the_last_two(const Tournament& tournament, Seed seed) {
  int missed = 0;
  for (const Round& round : tournament.rounds) {
    for (const Board& board : round.boards) {
      if (const auto color = board.return_of ? std::nullopt : board.seat_of(seed))
        missed = board.was_missed_by(*color) ? missed + 1 : 0;
    }
  }
  return missed >= 2;
}

/// Call when a board's result is corrected or cleared.
void reinstate_absentees(Tournament& tournament, const Board& board, const Context& context) {
  if (tournament.is_in_finals()) return;
  for (const Color color : both_colors) {
    Entrant& entrant = tournament.entrants[board.players[color]];
    if (!entrant.is_out_for_absence || missed_the_last_two(tournament, board.players[color])) continue;
    entrant.has_withdrawn = false;
    context.note({RulingKind::reinstate, {entrant.as_listed()}});
  }
}

}  // namespace

void overrule(Tournament& tournament, const Board& board, ByColor<int> score) {
  if (board.game && !board.score) tournament.pending_rulings.push_back({*board.game, score});
}

void seat(const Tournament& tournament, Board& board, const Context& context) {
  const Entrant& black = tournament.entrants[board.players.black];
  const Entrant& white = tournament.entrants[board.players.white];
  // A board that has a result may have changed ratings already.
  const bool is_fresh = !board.score;
  board = {.players = board.players,
           .draw_goes_to = board.draw_goes_to,
           .is_fixed = board.is_fixed,
           .is_rated = board.is_rated,
           .agreed = board.agreed,
           .return_of = board.return_of,
           .opening = board.opening};
  if (is_real(tournament, board)) return;
  if (tournament.settings.is_paired() && board.opening == 0) board.opening = context.any_opening();
  board.game = context.new_game({black.id, white.id},
                                is_fresh && context.person_behind(black) != context.person_behind(white),
                                board.opening);
}

Objection apply(Tournament& tournament, const protocol::SetResult& request, const Context& context) {
  const auto found = decidable(tournament, request.round, request.board, request.key, context);
  if (!found) return found.error();
  Board& board = *found->board;
  const bool is_same = board.score == request.score;
  if (has_changed(board, request.seen) && !is_same) return why::board_changed();
  const bool is_forfeit = request.forfeit.value_or(board.is_forfeit && is_same);
  if (is_same && is_forfeit == board.is_forfeit && !board.lacks_discs && !board.was_cut_short)
    return std::nullopt;
  board.lacks_discs = board.was_cut_short = false;
  if (auto refusal = request.anyway.value_or(false) ? std::nullopt : unless_moves_agree(board, request.score))
    return refusal;

  protocol::Ruling ruling =
      ruling_on(tournament, RulingKind::result, request.round, request.board, found->scorer);
  ruling.score = request.score;
  ruling.was = board.score;
  ruling.forfeit = protocol::if_set(is_forfeit);
  context.note(std::move(ruling));
  overrule(tournament, board, request.score);
  const std::vector<Seed> qualified = order_of_qualifying(tournament);
  board.is_forfeit = is_forfeit;
  board.score = request.score;
  if (!request.anyway.value_or(false) && order_of_qualifying(tournament) != qualified)
    return why::finalists_would_differ();
  note_interests(tournament, board, request.score, context);
  reinstate_absentees(tournament, board, context);
  if (request.round == std::ssize(tournament.rounds)) withdraw_absentees(tournament, board, context);
  return std::nullopt;
}

/// Once a board has its result, a report only confirms or disputes that.
Objection apply(Tournament& tournament, const protocol::ReportResult& request, const Context& context) {
  const auto found = board_at(tournament, request.round, request.board);
  if (!found) return found.error();
  Board& board = **found;
  if (board.game) return why::not_a_real_board();
  const auto is_sender = [&](Color color) {
    const Entrant& entrant = tournament.entrants[board.players[color]];
    return request.key ? entrant.key == *request.key : entrant.id == context.player.id;
  };
  const auto* const own = std::ranges::find_if(both_colors, is_sender);
  if (own == both_colors.end()) return why::not_your_board();
  std::optional<int>& report = board.reports[*own];
  // A confirmation may have changed ratings, and is not taken back.
  if (board.score && report == board.score->black && report != request.score.black)
    return why::result_confirmed();
  report = request.score.black;
  note_agreement(tournament, board);
  if (board.score) return std::nullopt;
  if (auto refusal = unless_moves_agree(board, request.score)) return refusal;
  if (!reports_agree(board)) return std::nullopt;
  board.score = request.score;
  protocol::Ruling ruling = ruling_on(tournament, RulingKind::agreed, request.round, request.board);
  ruling.score = request.score;
  context.note(std::move(ruling));
  return std::nullopt;
}

Objection apply(Tournament& tournament, const protocol::SetMoves& request, const Context& context) {
  const auto found = decidable(tournament, request.round, request.board, request.key, context);
  if (!found) return found.error();
  if (const auto& scorer = found->scorer; scorer && !scorer->relays) return why::scorer_cannot_relay();
  Board& board = *found->board;
  if (board.game) return why::not_a_real_board();
  if (board.moves == request.moves) return std::nullopt;
  if (request.seen && *request.seen != board.moves) return why::moves_changed();
  board.moves = request.moves;
  const Game played = protocol::game_of(board.moves, std::nullopt);
  if (board.score && !request.anyway.value_or(false)) {
    if (auto refusal = unless_moves_agree(board, *board.score)) return refusal;
    if (!request.seen && played.ply() > 0 && !played.is_over()) return why::moves_unfinished(played.ply());
  }
  if (!request.seen)
    context.note(ruling_on(tournament, RulingKind::moves, request.round, request.board, found->scorer));
  return std::nullopt;
}

Objection apply(Tournament& tournament, const protocol::RestartBoard& request, const Context& context) {
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  const auto found = decidable(tournament, request.round, request.board, std::nullopt, context);
  if (!found) return found.error();
  Board& board = *found->board;
  if (request.round != std::ssize(tournament.rounds) && !tournament.is_all_at_once())
    return why::restart_of_past_round();
  if (has_changed(board, request.seen)) return why::board_changed();
  for (const Color color : both_colors) {
    // At a real board it only clears the result, as undoing the round needs.
    if (!is_real(tournament, board) && tournament.entrants[board.players[color]].has_withdrawn)
      return why::restart_after_withdrawal();
  }
  protocol::Ruling ruling = ruling_on(tournament, RulingKind::restart, request.round, request.board);
  ruling.was = board.score;
  context.note(std::move(ruling));
  overrule(tournament, board);
  note_agreement(tournament, board);
  seat(tournament, board, context);
  reinstate_absentees(tournament, board, context);
  return std::nullopt;
}

void record_end(Tournament& tournament, const game::GameRecord& record, const Context& context) {
  std::erase_if(tournament.pending_rulings,
                [&](const PendingRuling& pending) { return pending.game == record.code; });
  for (Round& round : tournament.present_rounds()) {
    for (Board& board : round.boards) {
      if (!board.is_live() || board.game != record.code) continue;
      board.score = record.result ? record.result->score : ByColor<int>{};
      board.is_forfeit = record.result && record.result->reason == Reason::forfeit;
      board.was_cut_short = !record.result && has_ended(tournament.status);
      withdraw_absentees(tournament, board, context);
    }
  }
}

}  // namespace othello::tournament
