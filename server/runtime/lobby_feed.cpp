#include "server/runtime/lobby_feed.hpp"

namespace othello::runtime {

void LobbyFeed::refresh() {
  if (!lobby_.has_changed()) return;
  Payload fresh = payload_of(lobby_.view([this](GameCode code) { return rooms_.summary(code); }));
  if (newest_ && *newest_ == *fresh) return;
  newest_ = std::move(fresh);
  is_sent_to_all_ = false;
}

void LobbyFeed::add(Session& session) {
  refresh();
  if (watchers_.empty()) is_sent_to_all_ = true;
  if (session.peer != nullptr) watchers_.add(session);
  session.send(newest_);
}

void LobbyFeed::tick(Instant now) {
  if (watchers_.empty() || now < next_push_) return;
  refresh();
  if (is_sent_to_all_) return;
  watchers_.send(newest_, Urgency::crowd);
  is_sent_to_all_ = true;
  next_push_ = now + interval;
}

}  // namespace othello::runtime
