#include "server/runtime/sessions.hpp"

#include "protocol/text.hpp"

namespace othello::runtime {

using protocol::ErrorCode;

Payload payload_of(const protocol::ServerMessage& message) {
  return std::make_shared<const std::string>(protocol::write(message));
}

void Followers::add(Session& session) {
  sessions_.emplace(session.number, &session);
}

bool Followers::remove(const Session& session) {
  return sessions_.erase(session.number) > 0;
}

void Followers::send(const Payload& payload, Urgency urgency) const {
  for (const auto& [number, session] : sessions_) session->send(payload, urgency);
}

void Session::send(const Payload& payload, Urgency urgency) const {
  if (peer != nullptr) peer->send(payload, urgency);
}

void Caller::acknowledge() const {
  if (session && id) session->send(protocol::Ok{*id});
}

void Caller::refuse(const protocol::Refusal& refusal) const {
  if (!session) return;
  if (refusal.code == ErrorCode::no_such_game || refusal.code == ErrorCode::no_such_tournament ||
      refusal.code == ErrorCode::bad_token) {
    session->wrong_codes.use(Rate::per_minute(session->limits->wrong_codes_per_minute), arrival.instant);
  }
  ++session->statistics->refusals[static_cast<std::size_t>(refusal.code)];
  session->send(protocol::Error::of(refusal, game, id));
}

Refuse Caller::refuser() const {
  return [caller = *this](const protocol::Refusal& refusal, Moment /*now*/) { caller.refuse(refusal); };
}

void Caller::answer(const protocol::ServerMessage& message) const {
  session->send(message);
  acknowledge();
}

std::optional<protocol::Refusal> unless_free(const OnlinePlayer& player, const Limits& limits) {
  if (!is_at(limits.games_per_player, player.unfinished.size())) return std::nullopt;
  return protocol::Refusal{ErrorCode::rate_limited, "you have too many unfinished games: finish or abort one",
                           retry_delay};
}

protocol::Refusal unavailable() {
  return {ErrorCode::unavailable, "the server cannot reach its storage just now", retry_delay};
}

std::shared_ptr<Session> Sessions::open(Peer& peer, Origin origin) {
  return std::make_shared<Session>(Session{.number = ++opened_,
                                           .peer = &peer,
                                           .origin = std::move(origin),
                                           .limits = &limits_,
                                           .statistics = &statistics_});
}

OnlinePlayer& Sessions::identify(Session& session, const accounts::Account& account) {
  auto& player = players_[account.id];
  if (!player)
    player = std::make_shared<OnlinePlayer>(
        OnlinePlayer{account.profile(), protocol::name_key(account.name), account.standing()});
  player->sessions.add(session);
  session.player = player;
  return *player;
}

void Sessions::close(Session& session) {
  session.peer = nullptr;
  if (!session.player || !session.player->sessions.remove(session)) return;
  if (session.player->sessions.empty()) players_.erase(session.player->profile.id);
}

OnlinePlayer* Sessions::find(protocol::PlayerId player) const {
  const auto found = players_.find(player);
  return found == players_.end() ? nullptr : found->second.get();
}

std::vector<OnlinePlayer*> Sessions::find_all(
    const std::function<bool(const OnlinePlayer&)>& is_wanted) const {
  std::vector<OnlinePlayer*> found;
  for (const auto& [id, player] : players_) {
    if (is_wanted(*player)) found.push_back(player.get());
  }
  return found;
}

}  // namespace othello::runtime
