#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "protocol/tournaments.hpp"
#include "server/model/game/record.hpp"

namespace othello::tournament {

using game::GameCode;
using game::PlayerId;
using protocol::Status;
using protocol::TournamentCode;

/// A place in `Tournament::entrants`. From the start on, it never changes.
using Seed = int;

struct Entrant {
  PlayerId id;
  /// Only for one who plays at a real board and has no account; others' names come from theirs.
  std::string name;
  int rating = 0;
  bool has_withdrawn = false;

  bool is_in_person() const { return !name.empty(); }
  bool operator==(const Entrant&) const = default;
};

struct Board {
  ByColor<Seed> players;
  /// None at a real board.
  std::optional<GameCode> game;
  /// The official score; 0-0 if neither came.
  std::optional<ByColor<int>> score;
  /// The loser did not make a first move.
  bool is_forfeit = false;

  bool is_live() const { return game && !score; }
  bool is_unplayed() const { return score == ByColor<int>{}; }
  bool was_missed_by(Color color) const {
    return score && (*score)[color] == 0 && (is_forfeit || is_unplayed());
  }
  bool operator==(const Board&) const = default;
};

struct Round {
  std::vector<Board> boards;
  std::vector<Seed> byes;

  bool is_complete() const {
    return std::ranges::all_of(boards, [](const Board& board) { return board.score.has_value(); });
  }
  /// Nobody played, so it does not count, and neither do its byes.
  bool is_void() const { return !boards.empty() && std::ranges::all_of(boards, &Board::is_unplayed); }
  bool operator==(const Round&) const = default;
};

/// A game that the director has overruled, kept until it is seen to have ended.
struct PendingRuling {
  GameCode game;
  /// 0-0 aborts it.
  ByColor<int> score;

  bool operator==(const PendingRuling&) const = default;
};

/// All that is stored of a tournament.
struct Tournament {
  TournamentCode code;
  /// Counts writes, from 1.
  std::int64_t revision = 1;
  std::string name;
  PlayerId director;
  /// A round robin's `rounds` are 0 until the start.
  protocol::TournamentSettings settings;
  Status status = Status::waiting;
  bool is_paused = false;
  bool takes_entries = true;
  game::WallTime created_at;
  /// From the start on, by rating, with late entries last.
  std::vector<Entrant> entrants;
  std::vector<Round> rounds;
  std::vector<PendingRuling> pending_rulings;
  /// Members whom the director has added or called back, and who have not answered.
  std::vector<Entrant> invited;
  /// How many tables further on a double round robin's second cycle begins. It is fixed at the start.
  int second_cycle_shift = 0;

  /// Counted from 1.
  bool has_round(int number) const { return number >= 1 && number <= std::ssize(rounds); }
  std::optional<Seed> seed_of(PlayerId player) const;
  std::vector<Seed> active() const;
  bool is_all_at_once() const { return settings.all_at_once.value_or(false); }
  /// Then nobody else can enter.
  bool has_begun_all() const { return is_all_at_once() && status != Status::waiting; }
  /// The rounds that are being played: the last one, or all if they began at once.
  std::span<const Round> present_rounds() const { return std::span(rounds).last(count_present_rounds()); }
  std::span<Round> present_rounds() { return std::span(rounds).last(count_present_rounds()); }
  std::size_t count_present_rounds() const { return is_all_at_once() || rounds.empty() ? rounds.size() : 1; }
  /// The games whose ends it waits for.
  std::vector<GameCode> awaited_games() const;
  /// The next round, or the finish, needs only its time to come.
  bool is_between_rounds() const {
    return status == Status::playing && !is_paused &&
           std::ranges::all_of(present_rounds(), &Round::is_complete);
  }
  /// Not after two void rounds running: it is deserted.
  bool has_more_rounds() const;
  /// It goes on by itself, so it must be in memory even if nobody follows it.
  bool is_running() const { return is_between_rounds() || !awaited_games().empty(); }
};

/// What lists show of a tournament.
struct Heading {
  /// Without its entrants, invitations, rulings and rounds.
  Tournament tournament;
  int entrant_count = 0;
  int rounds_paired = 0;

  static Heading of(const Tournament& whole);
};

/// A tournament's director, and its entrants who have accounts, as they now are.
using Profiles = std::unordered_map<PlayerId, protocol::Player>;

}  // namespace othello::tournament
