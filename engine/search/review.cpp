#include "engine/search/review.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace othello::search {
namespace {

/// The node limits are far above what real games need, and bound the cost of a position made up to be slow.
Limits limits_for(int empties, Care care) {
  if (care == Care::draft) return {empties <= 16 ? Effort{empties} : Effort{8, Confidence::p73}, 10'000'000};
  if (empties <= reviewed_exactly) return {{empties}, 2'000'000'000};
  if (empties <= reviewed_exactly + 2) return {{empties, Confidence::p95}, 200'000'000};
  if (empties <= reviewed_exactly + 4) return {{empties, Confidence::p87}, 200'000'000};
  return {{20, Confidence::p87}, 30'000'000};
}

int empties_before(const Game& game, int ply) {
  return Node::of(game.start()).empties() - ply;
}

/// An estimate is a few discs off, so a smaller lead is no lead.
constexpr int clear_lead = 4;

bool changes_the_lead(const Turn& turn) {
  if (turn.is_exact) return turn.changes_the_result();
  return turn.lost >= clear_lead &&
         outcome(turn.score_after() / clear_lead) < outcome(turn.score / clear_lead);
}

int seen_by(Color side, const Turn& turn, int score) {
  return turn.color == side ? score : -score;
}

/// Null if the loser was behind from the start, or is not behind at the end.
Turn* decisive_move(std::span<Turn> turns, Color loser) {
  if (seen_by(loser, turns.back(), turns.back().score_after()) >= 0) return nullptr;
  const auto is_level = [loser](const Turn& turn) {
    return seen_by(loser, turn, turn.score) >= 0 || seen_by(loser, turn, turn.score_after()) >= 0;
  };
  const auto is_slip = [loser](const Turn& turn) { return turn.color == loser && turn.lost > 0; };
  const auto last_level = std::ranges::find_if(turns.rbegin(), turns.rend(), is_level);
  if (last_level == turns.rend()) return nullptr;

  // Estimates also sink between moves, as the search sees further. Then the nearest slip stands for it.
  const auto later = std::ranges::find_if(last_level.base() - 1, turns.end(), is_slip);
  if (later != turns.end()) return &*later;
  const auto earlier = std::ranges::find_if(last_level, turns.rend(), is_slip);
  return earlier != turns.rend() ? &*earlier : nullptr;
}

void mark_largest_losses(std::span<Turn> turns, Color loser) {
  constexpr int most_losses = 3;
  std::multimap<int, Turn*, std::greater<>> by_loss;
  for (Turn& turn : turns) {
    if (turn.color == loser && turn.lost > 0) by_loss.emplace(turn.lost, &turn);
  }
  for (int rank = 0; const auto& [lost, turn] : by_loss) {
    if (rank == most_losses || (rank > 0 && lost < clear_lead)) break;
    turn->is_turning_point = true;
    ++rank;
  }
}

}  // namespace

Judgement judgement_of(const Position& position, Square played, const Verdict& verdict) {
  const Node node = Node::of(position);
  const bool is_as_good = node.after(played).is_image_of(node.after(verdict.moves.front().square));
  const int lost = is_as_good ? 0 : verdict.score - verdict.moves.back().score;
  return {lost == 0 ? played : verdict.moves.front().square, verdict.score, lost, verdict.is_exact};
}

std::optional<Judgement> judge(Searcher& searcher, const Game& game, int ply, Care care,
                               const std::function<bool()>& should_stop, std::optional<Millis> time) {
  const Position position = game.at_ply(ply).position();
  const Square played = game.moves()[ply];
  Limits limits = limits_for(empties_before(game, ply), care);
  limits.time = time;
  limits.should_stop = should_stop;
  const Verdict verdict = searcher.compare(position, played, limits);
  if (should_stop && should_stop()) return std::nullopt;
  return judgement_of(position, played, verdict);
}

std::vector<Turn> turns_of(const Game& game, std::span<const Judgement> last,
                           const Circumstances& circumstances) {
  std::vector<Turn> turns;
  int ply = game.ply() - static_cast<int>(last.size());
  for (const Judgement& judgement : last) {
    Turn turn{judgement, ply + 1, game.mover(ply), game.moves()[ply]};
    turn.is_drawn = ply++ < circumstances.opening_plies;
    if (turn.is_drawn) {
      turn.best = turn.played;
      turn.score -= std::exchange(turn.lost, 0);
    }
    turn.is_turning_point = changes_the_lead(turn);
    turns.push_back(turn);
  }
  if (turns.empty() || std::ssize(turns) < game.ply()) return turns;

  const Turn& end = turns.back();
  if (!circumstances.winner && end.score_after() == 0) return turns;
  const Color leader = end.score_after() > 0 ? end.color : opponent(end.color);
  const Color loser = opponent(circumstances.winner.value_or(leader));
  mark_largest_losses(turns, loser);
  // Whoever is behind in an unfinished or agreed game has not lost it.
  if (Turn* decisive = circumstances.winner || game.is_over() ? decisive_move(turns, loser) : nullptr)
    decisive->is_decisive = decisive->is_turning_point = true;
  return turns;
}

std::vector<Turn> review(Searcher& searcher, const Game& game, const Circumstances& circumstances,
                         const std::function<void(int)>& report) {
  std::vector<Judgement> judgements(game.ply());
  for (int ply = game.ply() - 1; ply >= 0; --ply) {
    judgements[ply] = judge(searcher, game, ply, Care::review).value_or(Judgement{});
    report(game.ply() - ply);
  }
  return turns_of(game, judgements, circumstances);
}

bool draft(Searcher& searcher, const Game& game, std::vector<Judgement>& last,
           const std::function<bool()>& should_stop) {
  for (int ply = game.ply() - static_cast<int>(last.size()) - 1; ply >= 0; --ply) {
    const auto judgement = judge(searcher, game, ply, Care::draft, should_stop);
    if (!judgement) return false;
    last.insert(last.begin(), *judgement);
  }
  return true;
}

bool is_puzzle(const Game& game, const Turn& turn) {
  return turn.changes_the_result() && empties_before(game, turn.ply - 1) <= puzzle_empties;
}

std::vector<Turn> review_endgame(Searcher& searcher, const Game& game, const Circumstances& circumstances) {
  std::vector<Judgement> last;
  for (int ply = game.ply() - 1; ply >= 0 && empties_before(game, ply) <= puzzle_empties; --ply)
    last.insert(last.begin(), judge(searcher, game, ply, Care::review).value_or(Judgement{}));
  return turns_of(game, last, circumstances);
}

std::vector<MoveScore> agreeing_with(const Turn& turn, const Values& found) {
  std::vector<MoveScore> values = found.moves;
  if (found.is_exact || turn.is_drawn || values.empty()) return values;
  const int top = values.front().score;
  const auto best = std::ranges::find(values, turn.best, &MoveScore::square);
  if (best != values.end()) std::rotate(values.begin(), best, best + 1);
  const int of_best = values.front().score;
  for (auto& [square, score] : values) {
    const int other = score == of_best ? 0 : std::max(top - score, 1);
    score = std::max(turn.score - (square == turn.played ? turn.lost : other), -Square::count);
  }
  sort_by_score(values);
  return values;
}

}  // namespace othello::search
