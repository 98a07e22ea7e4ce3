#include "tests/sim/checkers.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <set>
#include <utility>
#include <variant>

#include "tests/support/games.hpp"

namespace othello::sim {
namespace {

using namespace std::chrono_literals;
using protocol::State;
using protocol::Status;

constexpr Millis most_lag_refund = 1s;

Violation violation(const char* promise, const State& state) {
  return Violation{std::string(promise) + ": " + protocol::write(state)};
}

void require(bool condition, const char* promise, const State& state) {
  if (!condition) throw violation(promise, state);
}

/// The endings that count, by docs/members.md and docs/tournaments.md.
bool was_played_for(Reason reason) {
  constexpr std::array endings{Reason::wipeout, Reason::board_full,  Reason::blocked,  Reason::resignation,
                               Reason::timeout, Reason::abandonment, Reason::agreement};
  return std::ranges::count(endings, reason) == 1;
}

void count_game(protocol::Tally& tally, Color color, std::optional<Color> winner) {
  tally.wins += winner == color ? 1 : 0;
  tally.losses += winner == opponent(color) ? 1 : 0;
  tally.draws += winner ? 0 : 1;
}

void check_tally(const ports::Tables& tables, protocol::PlayerId player, bool is_slow,
                 const protocol::Tally& earned) {
  const auto account = tables.accounts->find(player);
  const protocol::Tally kept =
      account && account->member
          ? account->member->in(is_slow ? accounts::Pool::slow : accounts::Pool::live).tally
          : protocol::Tally{};
  if (kept.wins != earned.wins || kept.draws != earned.draws || kept.losses != earned.losses)
    throw Violation("the wins, draws and losses of " + player.text() + " are not those of their rated games");
}

}  // namespace

protocol::RequestId Ledger::on_request(Instant now) {
  return {unanswered_.emplace(std::to_string(++requests_), now).first->first};
}

void Ledger::on_sent(const protocol::ServerMessage& message) {
  if (const auto* state = std::get_if<State>(&message))
    require(std::exchange(versions_[state->game], state->version) <= state->version,
            "a connection saw a version go back", *state);
  std::visit(
      [&](const auto& body) {
        if constexpr (requires { body.id; }) {
          const std::optional<protocol::RequestId> id = body.id;
          if (id && unanswered_.erase(id->json) == 0)
            throw Violation("a second reply: " + protocol::write(message));
        }
      },
      message);
}

void Ledger::check_answered(Instant asked_before) const {
  for (const auto& [id, asked] : unanswered_) {
    if (asked < asked_before) throw Violation("request " + id + " got no reply");
  }
}

void Checkers::on_sent(const protocol::ServerMessage& message, Instant now) {
  if (const auto* room = std::get_if<protocol::Room>(&message)) games_[room->game].settings = room->settings;
  if (const auto* error = std::get_if<protocol::Error>(&message))
    ++tally["refused: " + std::string(word(error->code))];
  if (const auto* room = std::get_if<protocol::Room>(&message)) {
    if (room->rematch) ++tally["rematch"];
    if (room->first_move) ++tally["paired"];
  }
  const auto* state = std::get_if<State>(&message);
  if (state == nullptr) return;

  History& history = games_[state->game];
  check_stored(*state);
  check_one_history(*state);
  if (history.state) {
    if (is_cluster_ && state->version < history.state->version) return;
    check_versions(*history.state, *state);
    check_ends_once(*history.state, *state);
    if (state->version == history.state->version) return;
    if (history.settings.is_slow()) {
      ++tally["slow state"];
    } else if (is_cluster_) {
      check_flag(*state);
    } else {
      check_clocks(history, *state);
    }
    if (state->ply < history.state->ply) ++tally["takeback"];
  }
  const bool have_both_moved = check_legal(history.settings, *state);
  if (state->passed) ++tally["pass"];
  if (state->result) ++tally["ended: " + std::string(protocol::word(state->result->reason))];
  // If nobody was following when the turn began, its start is not known here.
  const game::GameRecord& record = *stored_.find(state->game);
  const bool is_fresh = state->clock && state->clock->running && record.version == state->version &&
                        state->clock->left == record.clock.left;
  history = {history.settings, *state, now, {}, {}, is_fresh && have_both_moved};
}

void Checkers::on_move_arrived(protocol::GameCode game, std::int64_t version, Instant now) {
  History& history = games_[game];
  if (!history.state || history.state->version != version) return;
  if (!history.first_move) history.first_move = now;
  history.last_move = now;
}

/// Returns whether both sides have moved.
bool Checkers::check_legal(const protocol::Settings& settings, const State& state) {
  Replay& replay = replays_[state.game];
  const Position start = settings.position.value_or(Position::standard(settings.first));
  if (replay.start != start || !state.moves.starts_with(replay.moves)) {
    replay = {start, {start.board.text(), start.turn == Color::black ? 'X' : 'O'}};
    replay.referee.pass_if_stuck();
  }
  testing::NaiveGame& referee = replay.referee;
  for (std::size_t at = replay.moves.size(); at < state.moves.size(); at += 2) {
    replay.movers.insert(referee.turn);
    require(referee.play(testing::square(state.moves.substr(at, 2)).index()), "a move is illegal", state);
    referee.pass_if_stuck();
  }
  replay.moves = state.moves;
  require(state.board.text() == referee.board, "the board is not what the moves give", state);
  const std::vector<int> legal = referee.legal(referee.turn);
  require(!legal.empty() || state.status == Status::finished, "the game goes on with no move left", state);
  if (state.status == Status::playing) {
    require(state.turn == (referee.turn == 'X' ? Color::black : Color::white), "the wrong side is on turn",
            state);
    require(testing::indexes(state.legal) == legal, "the legal moves are wrong", state);
  }
  return replay.movers.size() == 2;
}

void Checkers::check_stored(const State& state) const {
  const game::GameRecord* record = stored_.find(state.game);
  if (record == nullptr || record->version < state.version)
    throw violation("a state that was seen is not stored", state);
  if (record->version > state.version) return;
  require(record->game.transcript() == state.moves && record->status == state.status &&
              record->result == state.result,
          "what was seen differs from what is stored", state);
}

void Checkers::check_nothing_is_lost() const {
  for (const auto& [code, history] : games_) {
    if (history.state) check_stored(*history.state);
  }
}

void Checkers::check_ratings() {
  stored_.read(
      [this, games = stored_.all_games()](const ports::Tables& tables) { check_ratings(games, tables); });
}

void Checkers::check_ratings(const std::vector<game::GameRecord>& games, const ports::Tables& tables) {
  std::map<std::pair<protocol::PlayerId, bool>, protocol::Tally> earned;
  for (const game::GameRecord& record : games) {
    const bool is_meant = record.terms.clock && marks_rated(record.terms.clock->initial);
    const bool counts = is_meant && record.result && was_played_for(record.result->reason);
    if (counts != tables.ratings->changes_of(record).has_value())
      throw Violation("game " + record.code.text() + (counts ? " changed no rating" : " changed a rating"));
    if (is_meant && record.result) ++tally[counts ? "rated" : "rated, but forfeited"];
    for (const Color color : both_colors) {
      if (!record.players[color]) continue;
      protocol::Tally& own =
          earned[{record.players[color].value(), record.terms.clock && record.terms.clock->initial >= 1h}];
      if (counts) count_game(own, color, record.result.value().winner);
    }
  }
  for (const auto& [who, own] : earned) check_tally(tables, who.first, who.second, own);
}

void Checkers::check_versions(const State& before, const State& state) {
  require(state.version >= before.version, "a version went back", state);
  const bool is_same = state.moves == before.moves && state.status == before.status;
  if (state.version != before.version + 1) return;
  require(!is_same, "a version grew without a change", state);
  const bool is_move = state.ply == before.ply + 1 && state.moves.starts_with(before.moves);
  require(is_move || before.moves.starts_with(state.moves), "history was rewritten", state);
}

void Checkers::check_one_history(const State& state) {
  const std::pair content{state.moves, state.status};
  require(contents_.try_emplace({state.game, state.version}, content).first->second == content,
          "one version has two contents", state);
}

void Checkers::check_flag(const State& state) {
  if (!state.result || state.result->reason != Reason::timeout) return;
  const Instant fell = testing::FakeTime::instant_of(stored_.find(state.game)->updated_at);
  // It takes a second to notice an outage.
  for (const Downtime& outage : outages_)
    require(fell < outage.from + 1300ms || fell > outage.until, "a flag fell during an outage", state);
  ++tally["flag checked"];
}

void Checkers::check_ends_once(const State& before, const State& state) {
  require(state.result.has_value() == (state.status == Status::finished), "result and status disagree",
          state);
  if (!protocol::has_ended(before.status)) return;
  require(state.version == before.version && state.result == before.result, "a game changed after its end",
          state);
}

void Checkers::check_clocks(const History& history, const State& state) {
  const State& before = history.state.value();
  const game::GameRecord& record = *stored_.find(state.game);
  if (!history.was_ticking || record.version != before.version + 1 || state.ply < before.ply) return;
  // The state may be sent long after the change, with the next turn under way.
  const Instant now = testing::FakeTime::instant_of(record.updated_at);
  const Color mover = before.turn.value();
  const ByColor<Millis> had = before.clock.value().left;
  const ByColor<Millis> has = record.clock.left;
  const bool is_calm = !was_disturbed(history.sent, now);
  for (const Color color : both_colors) {
    const Millis shown = state.clock.value().left[color];
    require(state.turn == color ? shown <= has[color] : shown == has[color], "a clock is not shown as stored",
            state);
  }
  require(has[opponent(mover)] == had[opponent(mover)], "the waiting player's clock moved", state);

  if (state.result && state.result->reason == Reason::timeout) {
    require(uptime(history.sent, now) >= had[mover], "a flag fell early, or for time the server was down",
            state);
    require(!is_calm || now - history.sent <= had[mover] + most_lag_refund + 200ms, "a flag fell late",
            state);
  } else if (state.ply > before.ply && history.first_move && history.last_move) {
    const Millis charged = had[mover] + history.settings.clock.value().increment.value() - has[mover];
    require(charged >= 0ms, "a move gained more than its increment", state);
    require(charged <= uptime(history.sent, *history.last_move), "a move was overcharged", state);
    require(!is_calm || charged + most_lag_refund + 1ms >= *history.first_move - history.sent,
            "a move was undercharged", state);
    ++tally[is_calm ? "clock checked" : "clock checked across downtime"];
  }
}

void Checkers::on_crash(Instant now) {
  check_nothing_is_lost();
  // The next process knows nothing of the last one's troubles.
  for (Downtime& down : downtimes_) down.until = std::min(down.until, now);
}

Duration Checkers::uptime(Instant from, Instant until) const {
  std::vector<Downtime> sorted = downtimes_;
  std::ranges::sort(sorted, {}, &Downtime::from);
  Duration total{};
  for (const Downtime& down : sorted) {
    if (down.from >= until || down.until <= down.from) continue;
    total += std::max(down.from - from, Duration{});
    from = std::max(from, down.until);
  }
  return total + (from < until ? until - from : Duration{});
}

bool Checkers::was_disturbed(Instant from, Instant until) const {
  // A hanging commit is noticed after a second, and then refunded from its start.
  return std::ranges::any_of(downtimes_, [&](const Downtime& down) {
    return down.from - 2s <= until && down.until + down.aftermath >= from;
  });
}

}  // namespace othello::sim
