#pragma once

#include "server/ports/tables.hpp"
#include "server/store/sql/sql_accounts.hpp"
#include "server/store/sql/sql_arenas.hpp"
#include "server/store/sql/sql_challenges.hpp"
#include "server/store/sql/sql_chat.hpp"
#include "server/store/sql/sql_clubs.hpp"
#include "server/store/sql/sql_faults.hpp"
#include "server/store/sql/sql_games.hpp"
#include "server/store/sql/sql_library.hpp"
#include "server/store/sql/sql_logins.hpp"
#include "server/store/sql/sql_moderation.hpp"
#include "server/store/sql/sql_personal_data.hpp"
#include "server/store/sql/sql_push.hpp"
#include "server/store/sql/sql_puzzles.hpp"
#include "server/store/sql/sql_ratings.hpp"
#include "server/store/sql/sql_reviews.hpp"
#include "server/store/sql/sql_site.hpp"
#include "server/store/sql/sql_studies.hpp"
#include "server/store/sql/sql_tournaments.hpp"
#include "server/store/sql/sql_vacations.hpp"

namespace othello::store {

/// Every table on one connection. It holds only references, so make one where it is needed.
class SqlTables {
 public:
  SqlTables(Sql& sql, const JournalCache& journal_cache) : sql_(sql), games_(sql, journal_cache) {}
  SqlTables(const SqlTables&) = delete;
  SqlTables& operator=(const SqlTables&) = delete;
  ~SqlTables() = default;

 private:
  Sql& sql_;
  SqlAccounts accounts_{sql_};
  SqlArenas arenas_{sql_};
  SqlChallenges challenges_{sql_};
  SqlChat chat_{sql_};
  SqlClubs clubs_{sql_};
  SqlFaults faults_{sql_};
  SqlGames games_;
  SqlLibrary library_{sql_};
  SqlLogins logins_{sql_};
  SqlModeration moderation_{sql_};
  SqlPersonalData personal_data_{sql_};
  SqlPush push_{sql_};
  SqlPuzzles puzzles_{sql_};
  SqlRatings ratings_{sql_};
  SqlReviews reviews_{sql_};
  SqlSite site_{sql_};
  SqlStudies studies_{sql_};
  SqlTournaments tournaments_{sql_};
  SqlVacations vacations_{sql_};

 public:
  ports::Tables all{&accounts_, &arenas_, &challenges_, &chat_,          &clubs_,    &faults_,  &games_,
                    &library_,  &logins_, &moderation_, &personal_data_, &push_,     &puzzles_, &ratings_,
                    &reviews_,  &site_,   &studies_,    &tournaments_,   &vacations_};
};

}  // namespace othello::store
