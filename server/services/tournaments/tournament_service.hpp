#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <vector>

#include "server/core/sweep.hpp"
#include "server/services/tournaments/tournament_host.hpp"

namespace othello::services {

/// Takes the requests about tournaments, and looks up what they need before they go to one.
class TournamentService final : public Service {
 public:
  TournamentService(Core& core, TournamentHost& host)
      : Service(core),
        host_(host),
        called_off_(core, core.limits.game.unplayed, [](Tables& tables, WallTime before, int limit) {
          return tables.tournaments->delete_called_off(before, limit);
        }) {}

  void handle(const protocol::CreateTournament& request, const Caller& caller, Moment now);
  void handle(const protocol::ListTournaments& request, const Caller& caller, Moment now);
  void handle(const protocol::AddEntrants& request, const Caller& sender, Moment now);
  void handle(const protocol::SetStaff& request, const Caller& caller, Moment now);
  void handle(const protocol::DirectTournament& request, const Caller& caller, Moment now);
  void handle(const protocol::AskLog& request, const Caller& caller, Moment now);
  template <std::derived_from<protocol::AboutTournament> Request>
    requires std::constructible_from<TournamentHost::Command, Request>
  void handle(const Request& request, const Caller& caller, Moment now) {
    host_.submit(request.tournament, request, caller, now);
  }

  /// An arena with all of its standings.
  struct WholeArena {
    protocol::TournamentNews news;
    std::string csv;
  };

  /// For the protocol and for HTTP. `player` is 0 for someone unknown.
  void list(const protocol::ListTournaments& request, PlayerId player, Requester requester,
            Done<protocol::Tournaments> done);
  /// For HTTP: refuses whoever may not see the tournament. It gives nothing for one with rounds.
  void open(TournamentCode code, PlayerId player, Requester requester,
            const Done<std::optional<WholeArena>>& done);

  void tick(Moment now) override;

 private:
  /// The parts so far of a list that is too long for one message.
  struct PartialList {
    std::uint64_t session = 0;
    TournamentCode tournament;
    std::vector<protocol::RosterLine> entrants;
    Instant expiry;
  };

  /// Goes to the tournament with what `find` has looked up.
  template <class Command>
  void submit_after(std::function<Outcome<Command>(const Tables&)> find, TournamentCode code,
                    const Caller& caller);

  /// The whole list; nothing, with the request answered, if it is not whole yet.
  std::optional<std::vector<protocol::RosterLine>> gather(const protocol::AddEntrants& part,
                                                          const Caller& caller, Instant now);

  TournamentHost& host_;
  Sweep called_off_;
  /// Lists of entrants that wait their turn, by address.
  Places<std::string> lists_;
  /// One for each member at most, which bounds their memory.
  std::map<PlayerId, PartialList> partial_lists_;
};

}  // namespace othello::services
