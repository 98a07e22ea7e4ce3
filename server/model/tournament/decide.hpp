#pragma once

#include <functional>
#include <vector>

#include "server/model/tournament/arena/field.hpp"
#include "server/model/tournament/host_club.hpp"

/// What requests do to a tournament. Each changes a copy, which its host stores before anyone sees it, or
/// throws away if the request is refused.
namespace othello::tournament {

using protocol::RulingKind;

struct Context {
  protocol::Player player;
  bool is_admin = false;
  /// Gives a new game between two entrants. It is stored together with the tournament. Games with one
  /// `opening` begin alike, and 0 leaves that to chance.
  std::function<GameCode(const ByColor<PlayerId>&, bool may_be_rated, std::int64_t opening)> new_game;
  /// Of everyone in the tournament who has an account.
  const Profiles& profiles;
  /// Adds a line to the log, and fills in its time and who asked.
  std::function<void(protocol::Ruling)> note;
  std::function<std::uint64_t()> random;
  game::WallTime now;
  /// Both are empty unless it is an arena, or a club's.
  arena::Edit& field;
  const HostClub& club;

  protocol::LinkKey new_key() const { return protocol::LinkKey(random()); }
  std::int64_t any_opening() const { return static_cast<std::int64_t>(random() >> 33U) + 1; }
  bool is_organiser(PlayerId id) const { return club.has(id, protocol::ClubRole::organiser); }
  bool is_own(const protocol::Player& other) const {
    return other.id == player.id || other.person() == player.id;
  }
  /// Joining a club lets its organisers enter one in its events.
  bool organises(PlayerId member) const { return is_organiser(player.id) && club.has(member); }
  PlayerId person_behind(const Entrant& entrant) const {
    return entrant.is_in_person() ? entrant.id : profiles.at(entrant.id).person();
  }
};

/// An `add_entrants` whose members have been looked up.
struct Admit {
  struct Newcomer {
    Entrant entrant;
    protocol::Player profile;
    /// The director gave the entrant's rating.
    bool has_rating = false;
    /// They hide the director, and so get no invitation.
    bool shuns_director = false;
  };
  std::vector<Newcomer> newcomers;
  bool reinstates = false;
};

/// Takes a player who is deleted, banned or adopted out of a tournament, as an entrant and as its director.
struct Depart {
  PlayerId leaver;
  /// Takes the place of an adopted guest, unless they have one of their own.
  std::optional<protocol::Player> heir;
};

/// A `set_staff` for a co-director, who has been looked up.
struct Appoint {
  protocol::Player member;
  bool removes = false;
};

/// Undoes the finish.
struct Reopen {
  /// Those of its players and co-directors who have been deleted, banned or adopted since.
  std::vector<PlayerId> leavers;
};

Outcome<Tournament> create(const protocol::CreateTournament& request, Color default_first,
                           TournamentCode code, PlayerId director, game::WallTime now);

/// Follows each of the changes below: it brings up to date whatever depends on several things, or refuses.
[[nodiscard]] Objection settle(const Tournament& before, Tournament& after, const Context& context);

// decide.cpp: the settings, the start, the rounds and the finish.
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::ChangeTournament& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::DirectTournament& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const Reopen& request, const Context& context);
/// If it refuses, it has changed nothing.
[[nodiscard]] Objection start(Tournament& tournament, std::optional<int> rounds, const Context& context);
/// Takes the next round as it has been paired: as the draft, or else to begin it.
void take_pairing(Tournament& tournament, Round round, const Context& context);
/// Adds the round, and the rest if all begin at once, with a game for each board that is not a real one.
void begin_round(Tournament& tournament, Round round, const Context& context);
/// Boards without a result score nothing, except that rated games are played out. Before the first round,
/// this calls it off.
void finish(Tournament& tournament, const Context& context);

// schedule.cpp
/// `date` 0 leaves the start to a director.
[[nodiscard]] Objection set_start(Tournament& tournament, game::Millis date, game::WallTime now);
/// Call once its time has come. It may put the start off, or call the tournament off.
void start_on_time(Tournament& tournament, const Context& context);

// paired_games.cpp
void add_return_games(Tournament& tournament, const Context& context);

// entries.cpp: who takes part.
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::Enter& request, const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::Withdraw& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const Admit& request, const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const Depart& request, const Context& context);
/// Whether that would change anything. It needs no rounds.
bool is_due(const Tournament& tournament, const Depart& request);
/// Lets in one of the absent.
[[nodiscard]] Objection admit_late(Tournament& tournament, PlayerId player, const Context& context);
/// As an entrant, an invited player and an absent one.
void drop_player(Tournament& tournament, PlayerId player, const Context& context);
void take_out(Tournament& tournament, Seed seed);

// entrants.cpp: what is known of each.
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::EditEntrant& request,
                              const Context& context);
/// Gives namesakes their marks.
void tell_apart(Tournament& tournament, const Profiles& profiles);

// drafts.cpp
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::EditDraft& request,
                              const Context& context);
/// Whether the next round would be paired otherwise than before.
bool changes_pairing(const Tournament& before, const Tournament& after);

// staff.cpp
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::SetStaff& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const Appoint& request, const Context& context);

// results.cpp: what happens at a board.
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::SetResult& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::ReportResult& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::SetMoves& request,
                              const Context& context);
[[nodiscard]] Objection apply(Tournament& tournament, const protocol::RestartBoard& request,
                              const Context& context);
/// Starts the board afresh, with a game unless it is a real one.
void seat(const Tournament& tournament, Board& board, const Context& context);
/// Takes the board off its game, if that is still on.
void overrule(Tournament& tournament, const Board& board, ByColor<int> score = {});
/// Takes in the end of one of its awaited games.
void record_end(Tournament& tournament, const game::GameRecord& record, const Context& context);

}  // namespace othello::tournament
