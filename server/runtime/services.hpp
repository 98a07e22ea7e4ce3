#pragma once

#include <tuple>

#include "server/runtime/runtime.hpp"
#include "server/services/accounts/account_poller.hpp"
#include "server/services/accounts/administration.hpp"
#include "server/services/accounts/adoption.hpp"
#include "server/services/accounts/player_resync.hpp"
#include "server/services/accounts/sign_in.hpp"
#include "server/services/accounts/vacations.hpp"
#include "server/services/analysis/evaluation_service.hpp"
#include "server/services/analysis/review_service.hpp"
#include "server/services/clubs/club_service.hpp"
#include "server/services/games/game_factory.hpp"
#include "server/services/games/game_sweeper.hpp"
#include "server/services/games/lobby_feed.hpp"
#include "server/services/games/slow_sweeper.hpp"
#include "server/services/history/history_service.hpp"
#include "server/services/history/importer.hpp"
#include "server/services/library/library_service.hpp"
#include "server/services/library/site_filer.hpp"
#include "server/services/matchmaking/challenges.hpp"
#include "server/services/matchmaking/quick_pairing.hpp"
#include "server/services/notifications/outbox.hpp"
#include "server/services/notifications/subscriptions.hpp"
#include "server/services/practice/puzzle_service.hpp"
#include "server/services/practice/statistics_service.hpp"
#include "server/services/reports/report_service.hpp"
#include "server/services/site/site_service.hpp"
#include "server/services/studies/study_service.hpp"
#include "server/services/tournaments/federation_service.hpp"
#include "server/services/tournaments/tournament_service.hpp"

namespace othello::runtime {

/// Every service, with what it is handed. Their hooks are called in this order.
struct Services final : services::GameEndListener, services::GameRequests {
  Services(Core& shared, const Runtime::Config& config, const Runtime::Ports& ports)
      : core(shared),
        node(ports.node),
        games(core, config.openings, *this),
        tournaments(core, games, ports.pairing),
        federation(core, tournaments, ports.importing),
        passwords(core, ports.hashing, config.hash_cost),
        sign_in(core, config.key, account_sync, passwords, accounts),
        adoption(core, config.key, account_sync, departures),
        importer(core, ports.importing),
        subscriptions(core, ports.notifier),
        outbox(core, ports.notifier, challenges),
        studies(core, ports.importing) {}

  /// Each takes the requests for which it has a `handle`. A request that none takes does not compile.
  auto handlers() {
    return std::tie(games, lobby, tournament_service, federation, quick_pairing, challenges, reviews,
                    evaluations, accounts, adoption, administration, history, vacations, subscriptions,
                    library, puzzles, statistics, clubs, reports);
  }

  /// Games and tournaments need each other, so one of the two has to go through here.
  void on_game_ended(TournamentCode tournament, GameCode game) override {
    tournaments.on_game_ended(tournament, game);
  }

  void pass_on(const protocol::Join& request, const Caller& caller, Moment now) override {
    if (!node.forward(request, policy_of(request).runs, caller)) games.handle(request, caller, now);
  }
  void pass_on(const protocol::Create& request, const Caller& caller, Moment now) override {
    if (!node.forward(request, policy_of(request).runs, caller)) games.handle(request, caller, now);
  }

  Core& core;
  Node& node;
  services::GameHost games;
  services::GameFactory game_factory{core, games};
  services::GameSweeper game_sweeper{core, games};
  services::SlowSweeper slow_sweeper{core, games};
  services::LobbyFeed lobby{core, games};

  services::TournamentHost tournaments;
  services::TournamentService tournament_service{core, tournaments};
  services::FederationService federation;
  services::ClubService clubs{core};

  services::SlowSeeks slow_seeks{core, *this};
  services::QuickPairing quick_pairing{core, game_factory, slow_seeks};
  services::SlowChallenges slow_challenges{core, game_factory};
  services::Challenges challenges{core, game_factory, slow_challenges};

  services::Askers askers{core, games.fair_play};
  services::ReviewService reviews{core, games, games.fair_play, askers};
  services::EvaluationService evaluations{core, askers};

  services::Departures departures{core, games, tournaments};
  services::AccountSync account_sync{core, departures};
  services::AccountPoller account_poller{core, account_sync};
  services::PlayerResync player_resync{core, account_sync};
  services::Passwords passwords;
  services::AccountService accounts{core, account_sync, passwords};
  services::Administration administration{core, account_sync, passwords};
  services::VacationService vacations{core, account_sync};
  services::SignIn sign_in;
  services::Adoption adoption;

  services::HistoryService history{core};
  services::GameExporter exporter{core};
  services::Importer importer;
  services::Subscriptions subscriptions;
  services::Outbox outbox;

  services::LibraryService library{core, games.fair_play};
  services::SiteFiler site_filer{core};
  services::ReviewDrafter drafter{core};
  services::PuzzleService puzzles{core, games.fair_play, drafter};
  services::StatisticsService statistics{core, games.fair_play, drafter};
  services::StudyService studies;
  services::ReportService reports{core};
  services::SiteService site{core};
};

}  // namespace othello::runtime
