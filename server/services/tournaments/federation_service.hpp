#pragma once

#include <string>

#include "server/model/tournament/rating_file.hpp"
#include "server/services/tournaments/tournament_host.hpp"

namespace othello::services {

/// The federation's files: its list of players, and rating files in both directions.
class FederationService {
 public:
  /// A file that a member sends.
  struct Upload {
    PlayerId sender;
    std::string bytes;
    /// Empty unless they name it.
    std::string encoding;
  };

  FederationService(Core& core, TournamentHost& host, Workers& workers)
      : core_(core), host_(host), tasks_(core.monitor, workers) {}

  void handle(const protocol::FindEntrants& request, const Caller& caller, Moment now);
  void handle(const protocol::CheckRatingFile& request, const Caller& caller, Moment now);

  void load_list(Upload upload, const Requester& requester, Moment now,
                 const Done<protocol::LoadedList>& done);
  void import(Upload upload, const Requester& requester, Moment now,
              const Done<protocol::ImportedTournament>& done);
  void rating_file(TournamentCode code, PlayerId asker, const Requester& requester, Moment now,
                   const Done<tournament::RatingFile>& done);

 private:
  /// Reads the file on a worker, and has `keep` store what it holds.
  template <class Read, class Answer>
  void take(Upload upload, Outcome<Read> (*read)(std::string_view, const std::string&),
            const std::function<Outcome<Answer>(Tables&, Read)>& keep, const Requester& requester, Moment now,
            const Done<Answer>& done);

  Core& core_;
  TournamentHost& host_;
  WorkerTasks tasks_;
};

}  // namespace othello::services
