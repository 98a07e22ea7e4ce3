#pragma once

#include <concepts>

#include "server/services/tournaments/tournament_host.hpp"

namespace othello::services {

/// Takes the requests about tournaments, and looks up what they need before they go to one.
class TournamentService final : public Service {
 public:
  TournamentService(Core& core, TournamentHost& host) : Service(core), host_(host) {}

  void handle(const protocol::CreateTournament& request, const Caller& caller, Moment now);
  void handle(const protocol::ListTournaments& request, const Caller& caller, Moment now);
  void handle(const protocol::AddEntrants& request, const Caller& sender, Moment now);
  template <std::derived_from<protocol::AboutTournament> Request>
  void handle(const Request& request, const Caller& caller, Moment now) {
    host_.submit(request.tournament, request, caller, now);
  }

 private:
  TournamentHost& host_;
  /// Lists of entrants that wait their turn, by address.
  Places<std::string> lists_;
};

}  // namespace othello::services
