#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "protocol/directing.hpp"
#include "protocol/text.hpp"
#include "server/model/game/record.hpp"

namespace othello::tournament {

using game::GameCode;
using game::PlayerId;
using protocol::Status;
using protocol::TournamentCode;

/// Nobody's account. The ids before it are the computer's.
inline constexpr PlayerId league_director{9};

inline constexpr int most_own_rulings = 64;

/// A place in `Tournament::entrants`. From the start on, it never changes.
using Seed = int;

struct Entrant {
  PlayerId id;
  /// Only for one who plays at a real board and has no account; others' names come from theirs.
  std::string name;
  int rating = 0;
  bool has_withdrawn = false;
  protocol::Registration registration;
  /// What tells one without an account from a namesake; otherwise empty.
  std::string mark;
  /// With it, one without an account reports their results.
  std::optional<protocol::LinkKey> key;
  bool is_checked_in = false;
  /// The rounds in which they are not paired, in order.
  std::vector<int> sits_out;
  protocol::FinalsChoice choice;
  /// They withdrew when the last round was paired. Their opponents' quotients stand, or a loser could pick
  /// the champion by going home.
  bool missed_no_pairing = false;
  /// They direct it, or once did.
  bool has_directed = false;
  /// What a rating file credits them with, beyond the games and byes that it shows.
  int extra_half_points = 0;
  int extra_discs = 0;
  /// That file gave them their id as a newcomer.
  bool has_new_id = false;
  /// They were withdrawn for missing two rounds, and come back if one of those results is corrected.
  bool is_out_for_absence = false;
  /// How many lines of the log come from their own sitting out and coming back.
  int own_rulings = 0;

  bool is_in_person() const { return !name.empty(); }
  bool plays_in(int round) const { return !has_withdrawn && std::ranges::count(sits_out, round) == 0; }
  /// Without a name if they have an account.
  protocol::Player as_listed() const {
    return {id, mark.empty() ? name : protocol::fitted_name(name, " (" + mark + ")")};
  }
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
  /// Of a real board, such as "f5d6". The first tells who began.
  std::string moves;
  /// Black's discs, as each player at a real board has reported them.
  ByColor<std::optional<int>> reports;
  /// In a final of one game.
  std::optional<Color> draw_goes_to;
  /// A director has chosen this pair, so it stays when the rest are paired again.
  bool is_fixed = false;
  /// It is 0-0 only because the tournament was finished early.
  bool was_cut_short = false;
  /// Old rating files tell only who won, which is kept as 33-31, and not who had Black.
  bool lacks_discs = false;
  bool lacks_colors = false;
  /// It is a real board that counts for rating: both players were members, and no bots, when it was paired.
  bool is_rated = false;
  /// Of such a board: who entered its result, or had directed the tournament by then.
  ByColor<bool> by_director;
  /// Black's discs, as a director and their opponent have both reported them. No ruling changes that.
  std::optional<int> agreed;
  /// Of the second game of a pairing: the place of the first in its round. They share an opening.
  std::optional<int> return_of;
  std::int64_t opening = 0;

  std::optional<Color> seat_of(Seed seed) const {
    if (players.black == seed) return Color::black;
    return players.white == seed ? std::optional(Color::white) : std::nullopt;
  }
  /// A director can enter any result, so one in their favour needs the opponent's word too.
  bool is_unconfirmed() const {
    return was_played() &&
           std::ranges::any_of(both_colors, [this, discs = score.value_or(ByColor<int>{})](Color color) {
             return by_director[color] && discs[color] >= discs[opponent(color)] &&
                    reports[opponent(color)] != discs.black;
           });
  }
  bool was_played() const { return score && !is_forfeit && !is_unplayed(); }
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
  bool is_bye_fixed = false;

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

/// What an arena's heading says of its field.
struct ArenaTotals {
  int entrants = 0;
  std::int64_t bouts = 0;
  int playing = 0;
};

/// Where a player finished, for a club's seasons.
struct Place {
  int rank = 0;
  PlayerId player;
  /// These two are only of one without an account. The name has no mark.
  std::string name;
  protocol::Registration registration;
};

/// All that is stored of a tournament, but for an arena's field. An arena has no entrants or rounds here.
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
  std::vector<PlayerId> co_directors;
  /// Those co-directors who have made a change, and so have agreed to be one.
  std::vector<PlayerId> serving;
  std::vector<protocol::Scorer> scorers;
  /// The members of its club who have withdrawn before the start. Nobody else enters them again.
  std::vector<PlayerId> declined;
  /// Those who had not checked in by the start. They can still come as latecomers.
  std::vector<Entrant> absent;
  /// The next round, until it is published.
  std::optional<Round> draft;
  std::int64_t draft_revision = 0;
  /// What is not fixed in the draft has to be paired again.
  bool is_draft_stale = false;
  /// Best first, as they stood when the finals began. The finals are the rounds past `settings.rounds`.
  std::vector<Seed> finalists;
  std::optional<game::WallTime> started_at;
  /// When it was finished or called off. Undoing a finish keeps it. In an arena, a game that ended before
  /// counts, even if a slow disk or node tells of it afterwards.
  std::optional<game::WallTime> finished_at;
  /// The log itself is stored apart.
  std::int64_t log_size = 0;
  /// It was read from a rating file, whose ranking is the order of `entrants`.
  bool is_imported = false;
  /// Of that file's results, to know it when it comes again.
  std::int64_t import_checksum = 0;
  ArenaTotals arena;
  /// How often its set start has been put off, for want of players.
  int times_put_off = 0;

  const protocol::EventOptions& options() const { return settings.options; }
  bool is_directed_by(PlayerId player) const {
    return player == director || std::ranges::count(co_directors, player) > 0;
  }
  /// The director, the co-directors, and every player with an account.
  std::vector<PlayerId> accounts() const;
  /// As 2026-03-14: the one that its director has given, or else that of its start, in UTC.
  std::string first_day() const;
  int next_round() const { return static_cast<int>(rounds.size()) + 1; }
  bool is_in_finals() const { return std::ssize(rounds) > settings.rounds; }
  std::span<const Round> qualifying_rounds() const {
    return std::span(rounds).first(std::min<std::size_t>(rounds.size(), settings.rounds));
  }
  /// Counted from 1.
  bool has_round(int number) const { return number >= 1 && number <= std::ssize(rounds); }
  std::optional<Seed> seed_of(PlayerId player) const;
  /// An import that its director has deleted. The store keeps nothing of it.
  bool is_deleted() const { return is_imported && status == Status::aborted; }
  bool rates_real_boards() const { return settings.is_over_the_board && settings.terms.is_rated; }
  bool is_all_at_once() const { return settings.all_at_once.value_or(false); }
  /// Then nobody else can enter.
  bool has_begun_all() const { return is_all_at_once() && status != Status::waiting; }
  /// The rounds that are being played: the last one, or all if they began at once.
  std::span<const Round> present_rounds() const { return std::span(rounds).last(count_present_rounds()); }
  std::span<Round> present_rounds() { return std::span(rounds).last(count_present_rounds()); }
  std::size_t count_present_rounds() const { return is_all_at_once() || rounds.empty() ? rounds.size() : 1; }
  /// The games whose ends it waits for.
  std::vector<GameCode> awaited_games() const;
  bool has_all_results() const {
    return status == Status::playing && std::ranges::all_of(present_rounds(), &Round::is_complete);
  }
  /// A draft is put aside while a board of the round before it is played again.
  bool shows_draft() const { return draft && has_all_results(); }
  /// The next pairing, or the finish, needs only its time to come.
  bool is_between_rounds() const {
    return !settings.is_arena() && has_all_results() && (draft ? is_draft_stale : !is_paused);
  }
  /// Not after two void rounds running: it is deserted.
  bool has_more_rounds() const;
  /// It goes on by itself, so it must be in memory even if nobody follows it.
  bool is_running() const {
    if (settings.is_arena()) return arena.playing > 0 || (status == Status::playing && settings.duration);
    return is_between_rounds() || !awaited_games().empty();
  }
  /// When it will start by itself.
  std::optional<game::WallTime> set_start() const {
    if (status != Status::waiting || is_paused || !settings.starts_at) return std::nullopt;
    return game::WallTime(*settings.starts_at);
  }
  bool starts_by(game::WallTime time) const { return set_start().value_or(game::WallTime::max()) <= time; }
  game::WallTime held_at() const { return started_at.value_or(set_start().value_or(created_at)); }
  /// Of an arena that has started.
  std::optional<game::WallTime> ends_at() const {
    return started_at && settings.duration ? std::optional(*started_at + *settings.duration) : std::nullopt;
  }
  bool has_run_out(game::WallTime time) const { return time > ends_at().value_or(game::WallTime::max()); }
};

/// What lists show of a tournament.
struct Heading {
  /// Without its players, scorers, rulings, draft and rounds.
  Tournament tournament;
  int entrant_count = 0;
  int rounds_paired = 0;

  static Heading of(const Tournament& whole);
};

/// A tournament's `accounts()`, as they now are.
using Profiles = std::unordered_map<PlayerId, protocol::Player>;

/// Without a namesake's mark.
inline const std::string& name_of(const Profiles& profiles, const Entrant& entrant) {
  return entrant.is_in_person() ? entrant.name : profiles.at(entrant.id).name;
}

inline protocol::Player profile_of(const Profiles& profiles, const Entrant& entrant) {
  return entrant.is_in_person() ? entrant.as_listed() : profiles.at(entrant.id);
}

}  // namespace othello::tournament
