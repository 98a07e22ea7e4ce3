#include "server/runtime/hosted_room.hpp"

#include <algorithm>

#include "server/game/view.hpp"

namespace othello::runtime {
namespace {

/// Telling every spectator of every other would take time that grows as their square, so above this many the
/// count is sent at intervals.
constexpr std::size_t crowd = 16;
constexpr Millis recount_interval{1000};

}  // namespace

HostedRoom::HostedRoom(const game::NamedRecord& stored, const game::Policy& policy, Instant now)
    : room_(stored.record, policy, now), profiles_(stored.profiles), rating_changes_(stored.rating_changes) {}

void HostedRoom::set_profile(const protocol::Player& player) {
  const auto seat = record().seat_of(player.id);
  if (seat && std::exchange(profiles_[*seat], player) != player) shown_.room.reset();
}

void HostedRoom::refresh(const game::NamedRecord& stored) {
  profiles_ = stored.profiles;
  rating_changes_ = stored.rating_changes;
  shown_.room.reset();
}

void HostedRoom::follow(Session& session, Instant now) {
  session.following.insert(record().code);
  session.elsewhere.erase(Topic::of(record().code));
  session.peer->on_following(Topic::of(record().code), /*follows=*/true);
  const auto seat = record().seat_of(session.player->profile.id);
  (seat ? seated_[*seat] : spectators_).add(session);
  if (seat) room_.set_present(*seat, true, now);
}

void HostedRoom::admit(const Caller& caller, std::optional<Color> color, Instant now) {
  Session& session = *caller.session;
  if (session.peer != nullptr) follow(session, now);
  session.send(protocol::Joined{record().code, color, caller.id});
  publish(now, &session);
  auto lines = chat_.read_by(record(), caller.player().profile.id);
  std::erase_if(lines, [&](const protocol::ChatLine& line) { return caller.player().hides(line.from.id); });
  if (!lines.empty()) session.send(protocol::ChatHistory{record().code, std::move(lines)});
}

void HostedRoom::readmit(Session& session, Instant now) {
  if (session.peer == nullptr) return;
  follow(session, now);
  publish(now, &session);
}

void HostedRoom::dismiss(Session& session, Instant now, std::optional<Instant> lost_since) {
  session.following.erase(record().code);
  if (session.peer != nullptr) session.peer->on_following(Topic::of(record().code), /*follows=*/false);
  spectators_.remove(session);
  for (const Color color : both_colors) {
    if (!seated_[color].remove(session) || !seated_[color].empty()) continue;
    room_.set_present(color, false, now);
    if (lost_since) room_.await(color, *lost_since);
  }
}

void HostedRoom::on_lapse(const Session& session, Instant since, Instant now) {
  const auto seat = record().seat_of(session.player->profile.id);
  if (!seat || !record().has_deadline()) return;
  if (session.is_lapsed) room_.await(*seat, since);
  const auto is_in_touch = [](const auto& entry) { return !entry.second->is_lapsed; };
  if (std::ranges::any_of(seated_[*seat], is_in_touch)) room_.set_present(*seat, true, now);
  repeat();
  publish(now);
}

std::vector<Session*> HostedRoom::followers() const {
  std::vector<Session*> all;
  for (const Followers* group : {&seated_.black, &seated_.white, &spectators_}) {
    for (const auto& [number, session] : *group) all.push_back(session);
  }
  return all;
}

Instant HostedRoom::heard_from_mover() const {
  Instant heard = Instant::max();
  for (const auto& [number, session] : seated_[record().game.turn()])
    heard = std::min(heard, session->peer->heard());
  return heard;
}

void HostedRoom::promote(const OnlinePlayer& player, Instant now) {
  for (const Followers* group : {&player.sessions, &player.visitors}) {
    for (const auto& [number, session] : *group) {
      if (spectators_.remove(*session)) follow(*session, now);
    }
  }
}

void HostedRoom::say(const protocol::Player& speaker, const std::string& text) {
  const protocol::ChatLine line{game::channel_of(record(), speaker.id), speaker, text};
  chat_.add(line);
  const Payload payload = payload_of(protocol::Chat{record().code, line});
  const auto send = [&](const Followers& followers, Urgency urgency) {
    for (const auto& [number, session] : followers) {
      if (!session->player->hides(speaker.id)) session->send(payload, urgency);
    }
  };
  if (line.channel != protocol::Channel::spectators) {
    for (const Color color : both_colors) send(seated_[color], Urgency::prompt);
  }
  if (line.channel != protocol::Channel::players) send(spectators_, Urgency::crowd);
}

HostedRoom::RoomFacts HostedRoom::room_facts() const {
  const auto claimant = room_.claimant();
  return {
      .players = record().players,
      .present = {room_.is_present(Color::black), room_.is_present(Color::white)},
      .offers = room_.offers().standing,
      .claimant = claimant,
      .countdown_version = claimant || record().is_in_grace() ? record().version : 0,
      .pause = room_.pause(),
      .rematch = record().rematch,
  };
}

void HostedRoom::publish(Instant now, const Session* newcomer) {
  const RoomFacts facts = room_facts();
  const bool recount =
      shown_.spectators != spectators_.size() && (spectators_.size() <= crowd || now >= next_recount_);
  const bool room_changed = shown_.room != facts || recount;
  if (room_changed || newcomer != nullptr) {
    const Payload payload = payload_of(view(now));
    room_changed ? send_to_all(payload) : newcomer->send(payload);
  }
  if (room_changed) {
    shown_.room = facts;
    shown_.spectators = spectators_.size();
    next_recount_ = now + recount_interval;
  }

  const bool state_changed = shown_.version != record().version || shown_.running != room_.running();
  if (state_changed || newcomer != nullptr) {
    const Payload payload = payload_of(game::state_of(room_, now));
    state_changed ? send_to_all(payload) : newcomer->send(payload);
  }
  shown_.version = record().version;
  shown_.running = room_.running();
}

void HostedRoom::send_to_all(const Payload& payload) const {
  const Color turn = record().game.turn();
  seated_[turn].send(payload, Urgency::prompt);
  seated_[opponent(turn)].send(payload, Urgency::prompt);
  spectators_.send(payload, Urgency::crowd);
}

std::optional<Instant> HostedRoom::next_wake() const {
  const auto wake = room_.next_wake();
  if (shown_.spectators == spectators_.size()) return wake;
  return std::min(wake.value_or(next_recount_), next_recount_);
}

protocol::Room HostedRoom::view(Instant now) const {
  protocol::Room room = game::room_of(room_, profiles_, static_cast<int>(spectators_.size()), now);
  room.rating_changes = rating_changes_;
  return room;
}

protocol::GameDocument HostedRoom::document(Instant now) const {
  return {view(now), game::state_of(room_, now)};
}

}  // namespace othello::runtime
