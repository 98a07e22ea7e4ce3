#include "server/runtime/runtime.hpp"

#include "engine/search/balanced.hpp"

namespace othello::runtime {
namespace {

constexpr std::chrono::minutes sweep_interval{1};
constexpr std::chrono::hours chat_sweep_interval{1};
constexpr int games_a_sweep = 1000;
constexpr Millis feed_interval{250};
/// Only `othello-server admin` changes accounts behind such a server's back.
constexpr Millis feed_interval_alone{10'000};

}  // namespace

Runtime::Runtime(Config config, const Time& time, Random& random, const Stores& stores, Workers& workers,
                 Background& background, Cluster* neighbours)
    : config_(std::move(config)),
      neighbours_(neighbours),
      games_(stores.games),
      sessions_(config_.limits, statistics_),
      notifier_(
          {sessions_, neighbours,
           [this](protocol::TournamentCode code, GameCode game) { tournaments_.on_game_ended(code, game); }}),
      watchdog_(config_.limits, time, stores.writer, statistics_, neighbours,
                [this](Interruption interruption, Moment now) { rooms_.interrupt(interruption, now); }),
      searches_(workers, watchdog_),
      fair_play_({stores.games, watchdog_, [this](GameCode code) { return rooms_.find(code); }}),
      rooms_({config_.limits, config_.site, stores.games, watchdog_, random, sessions_, lobby_, statistics_,
              searches_, config_.openings, notifier_, fair_play_, shards_, neighbours}),
      analyst_({config_.limits, fair_play_, stores.reviews, watchdog_, searches_, rooms_}),
      lobby_feed_(lobby_, rooms_),
      account_sync_({config_.site, sessions_,
                     [this](const tournament::Profiles& players, Moment now) { show(players, now); },
                     [this](Session& session, Moment now) { dismiss(session, now); },
                     [this](PlayerId leaver) { departures_.on_leaver(leaver); }, neighbours}),
      store_(
          {config_.limits, config_.hash_cost, stores.players, watchdog_, background, random, account_sync_}),
      sign_in_({config_.limits, config_.site, config_.key, stores.games, stores.players, watchdog_, random,
                sessions_, account_sync_, store_, neighbours}),
      own_account_({config_.limits, random, store_}),
      administration_({config_.site, sessions_, account_sync_, store_}),
      ladder_({stores.games, sessions_, store_, watchdog_, neighbours}),
      factory_({watchdog_, random, rooms_}),
      quick_pairing_({config_.limits, config_.site, watchdog_, factory_, shards_}),
      challenges_({config_.limits, config_.site, random, sessions_, factory_}),
      tournaments_({config_.limits, stores.games, watchdog_, background, store_, rooms_, statistics_,
                    notifier_, shards_, neighbours}),
      desk_({config_.limits, config_.site, random, store_, tournaments_, shards_}),
      departures_({stores.players, watchdog_, store_, rooms_, tournaments_, shards_}),
      router_(
          {config_.limits,
           config_.site,
           stores.games,
           sign_in_,
           rooms_,
           lobby_feed_,
           challenges_,
           neighbours,
           {sign_in_, analyst_, own_account_, administration_, ladder_, quick_pairing_, challenges_, desk_}}),
      resync_({stores.games, stores.players, watchdog_, sessions_, shards_, rooms_, account_sync_}),
      gateway_({config_.limits, watchdog_, shards_, sessions_, router_, rooms_, tournaments_, quick_pairing_,
                challenges_, account_sync_, lobby_feed_, notifier_, resync_,
                [this](Session& session, Moment now, std::optional<Instant> lost_since) {
                  dismiss(session, now, lost_since);
                }}) {
  const StoredSite site = stores.players.load_site();
  config_.site.is_closed = site.is_closed;
  if (config_.openings.empty()) config_.openings = search::balanced_openings();
  const GameReader::Games ticking = neighbours == nullptr ? games_.ticking() : GameReader::Games();
  const Moment now = watchdog_.now();
  for (const game::NamedRecord& stored : ticking) rooms_.resume(stored, now);
  account_feed_ = std::make_unique<AccountPoller>(
      AccountPoller::Services{config_.site, store_, account_sync_,
                              neighbours == nullptr ? feed_interval_alone : feed_interval},
      site.last_change, now.instant);
  next_sweep_ = now.instant + sweep_interval;
}

bool Runtime::is_ready() {
  const Instant now = watchdog_.now().instant;
  return watchdog_.is_ready(now) && (neighbours_ == nullptr || neighbours_->is_ready(now));
}

bool Runtime::wind_down() {
  return (neighbours_ == nullptr || neighbours_->leave(watchdog_.now())) && watchdog_.is_idle();
}

std::shared_ptr<Session> Runtime::open(Peer& peer, Origin origin) {
  return sessions_.open(peer, std::move(origin));
}

bool Runtime::receive(const std::shared_ptr<Session>& session, std::string_view text) {
  const Moment now = watchdog_.now();
  return router_.receive(session, {protocol::read_client_message(text, config_.limits.message_depth), now});
}

bool Runtime::receive_binary(const std::shared_ptr<Session>& session) {
  const Moment now = watchdog_.now();
  protocol::Refusal refusal = why::not_text();
  return router_.receive(session, {protocol::Unreadable{std::move(refusal)}, now});
}

void Runtime::close(Session& session) {
  dismiss(session, watchdog_.now());
}

void Runtime::dismiss(Session& session, Moment now, std::optional<Instant> lost_since) {
  if (neighbours_ != nullptr) neighbours_->on_close(session);
  sessions_.close(session);
  quick_pairing_.dismiss(session);
  challenges_.dismiss(session);
  tournaments_.dismiss(session);
  lobby_feed_.remove(session);
  analyst_.dismiss(session);
  rooms_.dismiss(session, now, lost_since);
}

void Runtime::look(GameCode code, Look look) {
  const Moment now = watchdog_.now();
  rooms_.submit(code, {std::move(look), {.arrival = now}}, now);
}

void Runtime::look(protocol::TournamentCode code, Answer<TournamentSnapshot> answer) {
  const Moment now = watchdog_.now();
  tournaments_.submit(code, TournamentHost::Look{std::move(answer)}, {.arrival = now}, now);
}

void Runtime::show(const tournament::Profiles& players, Moment now) {
  rooms_.show(players, now);
  tournaments_.show(players);
}

void Runtime::authenticate(const std::string& token, const Answer<PlayerId>& answer) {
  sign_in_.authenticate(
      token, watchdog_.now(), [answer](const protocol::Refusal& refusal, Moment /*now*/) { answer(refusal); },
      [answer](const StoredPlayer& stored, Moment /*now*/) { answer(stored.account.id); });
}

void Runtime::tick() {
  const Moment now = watchdog_.now();
  watchdog_.tick(now.instant);
  if (neighbours_ != nullptr) neighbours_->tick(now);
  resync_.tick(now.instant);
  account_feed_->tick(now.instant);
  rooms_.wake_due(now);
  searches_.tick(now.instant);
  lobby_feed_.tick(now.instant);
  quick_pairing_.tick(now);
  challenges_.tick(now.instant);
  tournaments_.tick(now);
  departures_.tick(now.instant);
  if (now.instant >= next_sweep_) sweep(now);
}

/// Idle games are not in memory, so the store names them and their rooms decide.
void Runtime::sweep(Moment now) {
  next_sweep_ = now.instant + sweep_interval;
  sign_in_.forget_expired(now.instant);
  const auto certain = watchdog_.certain_time(now.instant);
  if (!certain) return;
  const game::Policy& policy = config_.limits.game;
  if (now.instant >= next_chat_sweep_ && watchdog_.can_commit()) {
    next_chat_sweep_ = now.instant + chat_sweep_interval;
    watchdog_.commit({.forgets_chat_before = *certain - policy.chat}, now.instant,
                     [](Committed /*outcome*/, Moment /*then*/) {});
  }
  games_.idle({*certain - policy.unjoined, *certain - policy.deserted, games_a_sweep},
              [this, expire = Expire{*certain}](const std::optional<std::vector<GameCode>>& codes) {
                if (!codes) return;
                const Moment then = watchdog_.now();
                for (const GameCode code : *codes) {
                  if (shards_.has(Topic::of(code))) rooms_.submit(code, {expire, {.arrival = then}}, then);
                }
              });
}

}  // namespace othello::runtime
