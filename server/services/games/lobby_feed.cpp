#include "server/services/games/lobby_feed.hpp"

#include "server/model/game/view.hpp"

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

protocol::Lobby LobbyFeed::with_other_parts(const protocol::Lobby& open_slow) {
  own_part();
  std::vector<const protocol::Lobby*> all{&own_};
  for (const auto& [node, part] : parts_) all.push_back(&part);
  protocol::Lobby whole = lobby::merged(all);
  whole.open.insert(whole.open.end(), open_slow.open.begin(), open_slow.open.end());
  whole.open_total += open_slow.open_total;
  return whole;
}

void LobbyFeed::refresh() {
  Payload fresh = own_part();
  if (!std::exchange(has_changed_, false)) return;
  if (!parts_.empty() || !open_slow_.open.empty()) fresh = payload_of(with_other_parts(open_slow_));
  if (newest_ && *newest_ == *fresh) return;
  newest_ = std::move(fresh);
  is_sent_to_all_ = false;
}

protocol::Lobby LobbyFeed::open_slow_in(const Tables& tables) {
  constexpr int shown = 30;
  protocol::Lobby part{.open_total = tables.games->count_open_slow()};
  for (const game::NamedRecord& stored : tables.find_games(tables.games->open_slow(shown))) {
    if (stored.record.status == protocol::Status::waiting) part.open.push_back(game::summary_of(stored, {}));
  }
  return part;
}

void LobbyFeed::start() {
  core_.store.read_now([this](const Tables& tables) { open_slow_ = open_slow_in(tables); });
}

void LobbyFeed::read_open_slow(Moment now) {
  const bool is_behind = slow_changes_read_ != host_.open_slow_changes;
  if (next_slow_read_ == Instant::max() || (!is_behind && now.instant < next_slow_read_)) return;
  next_slow_read_ = Instant::max();
  core_.store.read<protocol::Lobby>(
      Lane::browse, {}, open_slow_in,
      [this, changes = host_.open_slow_changes, callers = std::exchange(ungreeted_, {})](
          const Outcome<protocol::Lobby>& part, Moment then) {
        // For new names, and for what other nodes do.
        next_slow_read_ = then.instant + std::chrono::seconds(3);
        slow_changes_read_ = changes;
        if (part) open_slow_ = *part;
        has_changed_ = true;
        for (const Caller& caller : callers) greet(caller);
        if (slow_changes_read_ != host_.open_slow_changes) return;
        for (const Caller& caller : std::exchange(ungreeted_, {})) greet(caller);
      });
}

void LobbyFeed::handle(const protocol::WatchLobby& /*request*/, const Caller& caller, Moment now) {
  refresh();
  if (watchers_.empty()) is_sent_to_all_ = true;
  if (caller.session->peer != nullptr) watchers_.add(*caller.session);
  if (slow_changes_read_ == host_.open_slow_changes) return greet(caller);
  ungreeted_.push_back(caller);
  read_open_slow(now);
}

void LobbyFeed::look(const Requester& requester, const Done<std::string>& done) {
  core_.store.read<protocol::Lobby>(Lane::browse, requester, open_slow_in,
                                    [this, done](const Outcome<protocol::Lobby>& part, Moment now) {
                                      if (!part) return done(part.error(), now);
                                      done(write(with_other_parts(*part)), now);
                                    });
}

void LobbyFeed::greet(const Caller& caller) {
  refresh();
  caller.session->send(newest_);
  caller.acknowledge();
}

void LobbyFeed::handle(const protocol::LeaveLobby& /*request*/, const Caller& caller, Moment /*now*/) {
  watchers_.remove(*caller.session);
  caller.acknowledge();
}

void LobbyFeed::tick(Moment now) {
  if (!watchers_.empty() || !ungreeted_.empty()) read_open_slow(now);
  if (watchers_.empty() || now.instant < next_push_) return;
  refresh();
  if (is_sent_to_all_) return;
  watchers_.send(newest_, Urgency::crowd);
  is_sent_to_all_ = true;
  next_push_ = now.instant + Millis(500);
}

}  // namespace othello::services
