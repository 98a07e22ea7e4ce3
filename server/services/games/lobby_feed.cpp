#include "server/services/games/lobby_feed.hpp"

namespace othello::services {

const Payload& LobbyFeed::own_part() {
  if (!host_.lobby.has_changed()) return own_payload_;
  own_ = host_.lobby.view([this](GameCode code) { return host_.summary(code); });
  if (Payload fresh = payload_of(own_); !own_payload_ || *own_payload_ != *fresh) {
    own_payload_ = std::move(fresh);
    has_changed_ = true;
  }
  return own_payload_;
}

void LobbyFeed::set_part(std::uint64_t node, std::optional<protocol::Lobby> part) {
  parts_.erase(node);
  if (part) parts_.emplace(node, std::move(*part));
  has_changed_ = true;
}

void LobbyFeed::refresh() {
  Payload fresh = own_part();
  if (!std::exchange(has_changed_, false)) return;
  if (!parts_.empty()) {
    std::vector<const protocol::Lobby*> all{&own_};
    for (const auto& [node, part] : parts_) all.push_back(&part);
    fresh = payload_of(lobby::merged(all));
  }
  if (newest_ && *newest_ == *fresh) return;
  newest_ = std::move(fresh);
  is_sent_to_all_ = false;
}

void LobbyFeed::handle(const protocol::WatchLobby& /*request*/, const Caller& caller, Moment /*now*/) {
  Session& session = *caller.session;
  refresh();
  if (watchers_.empty()) is_sent_to_all_ = true;
  if (session.peer != nullptr) watchers_.add(session);
  session.send(newest_);
  caller.acknowledge();
}

void LobbyFeed::handle(const protocol::LeaveLobby& /*request*/, const Caller& caller, Moment /*now*/) {
  watchers_.remove(*caller.session);
  caller.acknowledge();
}

void LobbyFeed::tick(Moment now) {
  if (watchers_.empty() || now.instant < next_push_) return;
  refresh();
  if (is_sent_to_all_) return;
  watchers_.send(newest_, Urgency::crowd);
  is_sent_to_all_ = true;
  next_push_ = now.instant + Millis(500);
}

}  // namespace othello::services
