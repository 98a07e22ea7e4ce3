#pragma once

#include <optional>
#include <vector>

#include <experimental/propagate_const>

#include "server/ports/account_table.hpp"
#include "server/ports/arena_table.hpp"
#include "server/ports/challenge_table.hpp"
#include "server/ports/chat_table.hpp"
#include "server/ports/club_table.hpp"
#include "server/ports/fault_table.hpp"
#include "server/ports/game_table.hpp"
#include "server/ports/library_table.hpp"
#include "server/ports/login_table.hpp"
#include "server/ports/moderation_table.hpp"
#include "server/ports/personal_data.hpp"
#include "server/ports/push_table.hpp"
#include "server/ports/puzzle_table.hpp"
#include "server/ports/rating_table.hpp"
#include "server/ports/review_table.hpp"
#include "server/ports/site_table.hpp"
#include "server/ports/study_table.hpp"
#include "server/ports/tournament_table.hpp"
#include "server/ports/vacation_table.hpp"

namespace othello::ports {

/// All that is stored. The tables' functions block, so they run only on the store's threads, and they throw
/// if the store fails. Through a `const Tables&` they can only be read.
struct Tables {
  template <class Table>
  using Pointer = std::experimental::propagate_const<Table*>;

  Pointer<AccountTable> accounts;
  Pointer<ArenaTable> arenas;
  Pointer<ChallengeTable> challenges;
  Pointer<ChatTable> chat;
  Pointer<ClubTable> clubs;
  Pointer<FaultTable> faults;
  Pointer<GameTable> games;
  Pointer<LibraryTable> library;
  Pointer<LoginTable> logins;
  Pointer<ModerationTable> moderation;
  Pointer<PersonalData> personal_data;
  Pointer<PushTable> push;
  Pointer<PuzzleTable> puzzles;
  Pointer<RatingTable> ratings;
  Pointer<ReviewTable> reviews;
  Pointer<SiteTable> site;
  Pointer<StudyTable> studies;
  Pointer<TournamentTable> tournaments;
  Pointer<VacationTable> vacations;

  /// The games with their players' present names and their rating changes, but without chat.
  std::vector<game::NamedRecord> named(const std::vector<game::GameRecord>& records) const;
  /// The same for those of `codes` that exist, in that order.
  std::vector<game::NamedRecord> find_games(const std::vector<GameCode>& codes) const;
  /// The games in which it is the player's move, newest first.
  std::vector<game::GameRecord> waiting_for(PlayerId player) const;
  /// With the present names of this site's players.
  protocol::ListedGame listed(const library::FiledGame& game) const;
  /// For someone who has given a token, or has not.
  tournament::Viewer viewer(std::optional<PlayerId> player) const;
  bool may_view(const tournament::Heading& heading, const tournament::Viewer& viewer) const;
  /// One that the viewer may not see is refused as if there were none.
  Outcome<tournament::Heading> heading_for(TournamentCode code, const tournament::Viewer& viewer) const;
  /// With its director's present name.
  protocol::TournamentSummary summary_of(const tournament::Heading& heading) const;
  /// One game with its chat.
  std::optional<game::NamedRecord> find_room(GameCode code) const;
};

}  // namespace othello::ports
