#include "server/core/sessions.hpp"

namespace othello::core {

Payload payload_of(const protocol::ServerMessage& message) {
  return std::make_shared<const std::string>(protocol::write(message));
}

void Followers::add(Session& session) {
  sessions_.emplace(session.number, &session);
}

bool Followers::remove(const Session& session) {
  return sessions_.erase(session.number) > 0;
}

bool Followers::contains(const Session& session) const {
  return sessions_.contains(session.number);
}

void Followers::send(const Payload& payload, Urgency urgency) const {
  for (const auto& [number, session] : sessions_) session->send(payload, urgency);
}

bool OnlinePlayer::is_looking() const {
  const auto is_visible = [](const auto& entry) { return entry.second->is_visible; };
  return std::ranges::any_of(sessions, is_visible) || std::ranges::any_of(remote_sessions, is_visible);
}

void Session::send(const Payload& payload, Urgency urgency) const {
  if (peer != nullptr) peer->send(payload, urgency);
}

void Session::send(const protocol::ServerMessage& message) const {
  if (peer != nullptr) peer->send(payload_of(message), Urgency::prompt);
}

std::shared_ptr<Session> Sessions::open(Peer& peer, Origin origin) {
  // Players' ids have 60 bits, so this is none of theirs.
  const std::uint64_t client_id = ~++opened_;
  return std::make_shared<Session>(
      Session{.number = opened_,
              .peer = &peer,
              .client = std::make_shared<Client>(Client{
                  .address = std::move(origin.address), .id = client_id, .device = std::move(origin.device)}),
              .site_url = std::move(origin.site_url),
              .rates = &rates_,
              .statistics = &statistics_});
}

OnlinePlayer& Sessions::identify(Session& session, const protocol::AccountNews& account) {
  auto& player = players_[account.player.id];
  if (!player) {
    player =
        std::make_shared<OnlinePlayer>(OnlinePlayer{.profile = account.player, .standing = account.account});
    player->note_name();
  }
  if (!session.is_remote && player->sessions.empty()) ++connected_;
  (session.is_remote ? player->remote_sessions : player->sessions).add(session);
  session.player = player;
  session.client->id = account.player.id.value();
  return *player;
}

void Sessions::close(Session& session) {
  session.peer = nullptr;
  session.client->is_gone = true;
  OnlinePlayer* player = session.player.get();
  if (player == nullptr || !(session.is_remote ? player->remote_sessions : player->sessions).remove(session))
    return;
  if (!player->sessions.empty()) return;
  if (!session.is_remote) --connected_;
  if (player->remote_sessions.empty()) players_.erase(player->profile.id);
}

OnlinePlayer* Sessions::find(protocol::PlayerId player) const {
  const auto found = players_.find(player);
  return found == players_.end() ? nullptr : found->second.get();
}

std::set<protocol::PlayerId> Sessions::online_among(const std::vector<protocol::PlayerId>& players) const {
  std::set<protocol::PlayerId> online;
  for (const protocol::PlayerId player : players) {
    if (players_.contains(player)) online.insert(player);
  }
  return online;
}

std::vector<OnlinePlayer*> Sessions::find_all(
    const std::function<bool(const OnlinePlayer&)>& is_wanted) const {
  std::vector<OnlinePlayer*> found;
  for (const auto& [id, player] : players_) {
    if (is_wanted(*player)) found.push_back(player.get());
  }
  return found;
}

}  // namespace othello::core
