#pragma once

#include <memory>
#include <string_view>

#include "server/runtime/gateway.hpp"
#include "server/services/accounts/account_poller.hpp"
#include "server/services/accounts/departures.hpp"
#include "server/services/history/game_exporter.hpp"

namespace othello::runtime {

/// The whole server but for sockets and disks. It runs on one thread, and has no locks.
///
/// The stores and workers must drop their pending callbacks, or never run them, once it is destroyed.
class Runtime {
 public:
  /// How often `tick` is to be called: the most that a flag falls late.
  static constexpr Millis tick_interval{50};

  struct Config {
    Limits limits;
    protocol::Site site;
    accounts::SiteKey key{};
    /// For games with a balanced opening; empty for the engine's own.
    std::vector<Game> openings;
    accounts::HashCost hash_cost;
  };

  /// A server without neighbours loads the games that had deadlines. Throws if the store cannot be read.
  Runtime(Config config, const Time& time, Random& random, const Stores& stores, Workers& workers,
          Background& background, Cluster* neighbours = nullptr);

  /// `peer` must live until `close`.
  std::shared_ptr<Session> open(Peer& peer, Origin origin);
  /// Returns false if the connection is over its request rate, and had best be read more slowly.
  bool receive(const std::shared_ptr<Session>& session, std::string_view text);
  bool receive_binary(const std::shared_ptr<Session>& session);
  void close(Session& session);
  void look(GameCode code, Look look);
  void look(protocol::TournamentCode code, Answer<TournamentSnapshot> answer);
  void tick();
  /// Finds the bearer of `token`, if they are admitted to the site.
  void authenticate(const std::string& token, const Answer<PlayerId>& answer);
  ProfileService& ladder() { return ladder_; }
  GameExporter& archive() { return archive_; }
  const Gateway& gateway() const { return gateway_; }

  /// Whether moves can be stored.
  bool is_ready();
  /// For stopping: call it until it returns true. No commit is then in flight, and all shards are handed
  /// over.
  bool wind_down();

  const Limits& limits() const { return config_.limits; }
  const protocol::Site& site() const { return config_.site; }
  Statistics& statistics() { return statistics_; }
  std::size_t rooms_in_memory() const { return rooms_.size(); }
  std::size_t shards_held() const { return shards_.held().count(); }
  std::size_t searches_waiting() const { return searches_.waiting(); }
  std::size_t players_online() const { return sessions_.players_online(); }

 private:
  void dismiss(Session& session, Moment now, std::optional<Instant> lost_since = {});
  void show(const tournament::Profiles& players, Moment now);
  void sweep(Moment now);

  Config config_;
  Cluster* neighbours_;
  Shards shards_{neighbours_ == nullptr};
  GameReader& games_;
  GameExporter archive_{games_};
  Statistics statistics_;
  Sessions sessions_;
  GameNotifier notifier_;
  lobby::Lobby lobby_;
  OutageMonitor watchdog_;
  SearchScheduler searches_;
  FairPlay fair_play_;
  GameHost rooms_;
  AnalysisService analyst_;
  LobbyFeed lobby_feed_;
  AccountSync account_sync_;
  StoreTasks store_;
  SignIn sign_in_;
  AccountService own_account_;
  Administration administration_;
  ProfileService ladder_;
  GameFactory factory_;
  QuickPairing quick_pairing_;
  Challenges challenges_;
  TournamentHost tournaments_;
  TournamentService desk_;
  Departures departures_;
  Router router_;
  Resync resync_;
  Gateway gateway_;
  std::unique_ptr<AccountPoller> account_feed_;
  Instant next_sweep_;
  Instant next_chat_sweep_;
};

}  // namespace othello::runtime
