#pragma once

#include "server/services/tournaments/tournament_host.hpp"

namespace othello::runtime {

/// Takes the requests about tournaments, and looks up what they need before they go to one.
class TournamentService {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    Random& random;
    StoreTasks& store;
    TournamentHost& host;
    const Shards& shards;
  };

  explicit TournamentService(const Services& services) : with_(services) {}

  void handle(const protocol::CreateTournament& request, const Caller& caller, Moment now);
  void handle(const protocol::ListTournaments& request, const Caller& caller, Moment now);
  void handle(const protocol::AddEntrants& request, const Caller& caller, Moment now);
  template <std::derived_from<protocol::AboutTournament> Request>
  void handle(const Request& request, const Caller& caller, Moment now) {
    with_.host.submit(request.tournament, request, caller, now);
  }

 private:
  Services with_;
};

}  // namespace othello::runtime
