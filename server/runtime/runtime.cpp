#include "server/runtime/runtime.hpp"

#include "engine/search/balanced.hpp"

namespace othello::runtime {
namespace {

constexpr std::chrono::minutes sweep_interval{1};
constexpr int games_a_sweep = 1000;

}  // namespace

Runtime::Runtime(Config config, const Time& time, Random& random, const Stores& stores, Workers& workers,
                 Background& background)
    : config_(std::move(config)),
      games_(stores.games),
      sessions_(config_.limits, statistics_),
      watchdog_(config_.limits, time, stores.writer, statistics_,
                [this](Interruption interruption, Moment now) { rooms_.interrupt(interruption, now); }),
      searches_(workers, watchdog_),
      rooms_({config_.limits, config_.site.first, stores.games, watchdog_, random, sessions_, lobby_,
              statistics_, searches_, config_.openings,
              [this](const game::GameRecord& record) { tournaments_.on_game_ended(record); }}),
      analyst_({config_.limits, stores.reviews, watchdog_, searches_, rooms_}),
      lobby_feed_(lobby_, rooms_),
      roster_({config_.site, sessions_,
               [this](const protocol::Player& player, Moment now) { show(player, now); },
               [this](Session& session, Moment now) { dismiss(session, now); }}),
      clerk_({config_.limits, config_.hash_cost, stores.players, watchdog_, background, random, roster_}),
      identities_({config_.limits, config_.site, config_.key, stores.players, watchdog_, random, sessions_,
                   roster_, clerk_}),
      own_account_({config_.limits, random, clerk_}),
      administration_({config_.site, sessions_, roster_, clerk_}),
      ladder_({stores.games, sessions_, clerk_}),
      starter_({watchdog_, random, rooms_}),
      quick_pairing_({config_.limits, config_.site, watchdog_, starter_}),
      challenges_({config_.limits, config_.site, random, sessions_, starter_}),
      tournaments_({config_.limits, stores.games, watchdog_, background, clerk_, rooms_, statistics_}),
      desk_({config_.limits, config_.site, random, clerk_, tournaments_}),
      router_({config_.limits,
               config_.site,
               stores.games,
               identities_,
               rooms_,
               lobby_feed_,
               challenges_,
               {identities_, analyst_, own_account_, administration_, ladder_, quick_pairing_, challenges_,
                desk_}}) {
  config_.site.is_closed = stores.players.is_closed();
  if (config_.openings.empty()) config_.openings = search::balanced_openings();
  const GameReader::Games ticking = games_.ticking();
  const Moment now = watchdog_.now();
  for (const game::NamedRecord& stored : ticking) rooms_.resume(stored, now);
  next_sweep_ = now.instant + sweep_interval;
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
  protocol::Refusal refusal{protocol::ErrorCode::bad_message, "send JSON in text messages, not binary ones"};
  return router_.receive(session, {protocol::Unreadable{std::move(refusal)}, now});
}

void Runtime::close(Session& session) {
  dismiss(session, watchdog_.now());
}

void Runtime::dismiss(Session& session, Moment now) {
  sessions_.close(session);
  quick_pairing_.dismiss(session);
  challenges_.dismiss(session);
  tournaments_.dismiss(session);
  lobby_feed_.remove(session);
  analyst_.dismiss(session);
  rooms_.dismiss(session, now);
}

void Runtime::look(GameCode code, Look look) {
  const Moment now = watchdog_.now();
  rooms_.submit(code, {std::move(look), {.arrival = now}}, now);
}

void Runtime::look(protocol::TournamentCode code, Answer<TournamentSnapshot> answer) {
  const Moment now = watchdog_.now();
  tournaments_.submit(code, TournamentHost::Look{std::move(answer)}, {.arrival = now}, now);
}

void Runtime::show(const protocol::Player& player, Moment now) {
  rooms_.show(player, now);
  tournaments_.show(player);
}

void Runtime::authenticate(const std::string& token, const Answer<PlayerId>& answer) {
  identities_.authenticate(
      token, watchdog_.now(), [answer](const protocol::Refusal& refusal, Moment /*now*/) { answer(refusal); },
      [answer](const StoredPlayer& stored, Moment /*now*/) { answer(stored.account.id); });
}

void Runtime::tick() {
  const Moment now = watchdog_.now();
  watchdog_.tick(now.instant);
  rooms_.wake_due(now);
  searches_.tick(now.instant);
  lobby_feed_.tick(now.instant);
  quick_pairing_.tick(now);
  challenges_.tick(now.instant);
  tournaments_.tick(now);
  if (now.instant >= next_sweep_) sweep(now);
}

/// Idle games are not in memory, so the store names them and their rooms decide.
void Runtime::sweep(Moment now) {
  next_sweep_ = now.instant + sweep_interval;
  identities_.forget_expired(now.instant);
  const game::Policy& policy = config_.limits.game;
  games_.idle({now.wall - policy.unjoined, now.wall - policy.deserted, games_a_sweep},
              [this](const std::optional<std::vector<GameCode>>& codes) {
                if (!codes) return;
                const Moment then = watchdog_.now();
                for (const GameCode code : *codes) rooms_.submit(code, {Expire{}, {.arrival = then}}, then);
              });
}

}  // namespace othello::runtime
