#include "server/services/games/live_game.hpp"

#include <algorithm>

#include "server/model/game/namesakes.hpp"
#include "server/model/game/slow.hpp"
#include "server/model/game/view.hpp"

namespace othello::services {
namespace {

/// Telling every spectator of every other would take time that grows as their square, so above this many the
/// count is sent at intervals.
constexpr std::size_t crowd = 16;
constexpr Millis recount_interval{1000};
constexpr int crowd_lines_per_second = 10;

}  // namespace

LiveGame::LiveGame(const game::NamedRecord& stored, const game::Policy& policy, bool shows_chat, Moment now)
    : room_(stored.record, policy, now.instant),
      profiles_(stored.profiles),
      told_apart_(game::told_apart(profiles_)),
      has_leaver_(stored.has_leaver),
      rating_changes_(stored.rating_changes),
      chat_(stored.chat),
      shows_chat_(shows_chat),
      shown_lines_(stored.record.conditional) {
  room_.set_vacations(stored.vacations);
}

void LiveGame::set_profile(const protocol::Player& player) {
  const auto seat = record().seat_of(player.id);
  if (!seat || std::exchange(profiles_[*seat], player) == player) return;
  told_apart_ = game::told_apart(profiles_);
  shown_.room.reset();
}

bool LiveGame::show(const std::unordered_map<protocol::PlayerId, protocol::Player>& players) {
  chat_.show(players);
  bool has_seat = false;
  for (const Color color : both_colors) {
    const auto seated = players.find(record().players[color].value_or(PlayerId()));
    if (seated == players.end()) continue;
    set_profile(seated->second);
    has_seat = true;
  }
  return has_seat;
}

void LiveGame::refresh(const game::NamedRecord& stored) {
  profiles_ = stored.profiles;
  told_apart_ = game::told_apart(profiles_);
  has_leaver_ = stored.has_leaver;
  rating_changes_ = stored.rating_changes;
  chat_ = game::ChatLog(stored.chat);
  room_.set_vacations(stored.vacations);
  shown_.room.reset();
}

std::optional<game::BotFault> LiveGame::fault_of(Color loser) const {
  if (loser != record().game.turn()) return std::nullopt;
  if (illegal_move_.first == record().version)
    return game::BotFault{protocol::Fault::illegal_move, illegal_move_.second};
  if (!room_.is_present(loser) && !record().terms.is_slow()) return game::BotFault{protocol::Fault::crash};
  return std::nullopt;
}

void LiveGame::follow(Session& session, Moment now) {
  session.following.insert(record().code);
  session.elsewhere.erase(Topic::of(record().code));
  session.peer->on_following(Topic::of(record().code), /*follows=*/true);
  const auto seat = record().seat_of(session.player->profile.id);
  if (seat) {
    seated_[*seat].add(session);
    room_.set_present(*seat, true, now.instant);
  } else if (!spectators_.contains(session)) {
    (record().is_shielded() ? strangers_ : spectators_).add(session);
  }
}

void LiveGame::admit(const Caller& caller, std::optional<Color> color, bool is_visible, Moment now) {
  Session& session = *caller.session;
  if (session.peer == nullptr) return publish(now);
  follow(session, now);
  set_visible(session, is_visible);
  session.send(protocol::Joined{record().code, color, caller.id});
  publish(now, &session);
  if (!shows_chat_ || strangers_.contains(session)) return;
  auto lines = chat_.read_by(record(), caller.player().profile.id);
  std::erase_if(lines, [&](const protocol::ChatLine& line) { return caller.player().hides(line.from.id); });
  for (protocol::ChatLine& line : lines) line = as_shown(line);
  if (!lines.empty()) session.send(protocol::ChatHistory{record().code, std::move(lines)});
}

void LiveGame::readmit(Session& session, Moment now) {
  if (session.peer == nullptr) return;
  follow(session, now);
  set_visible(session, false);
  publish(now, &session);
}

void LiveGame::dismiss(Session& session, Moment now, std::optional<Instant> lost_since) {
  session.following.erase(record().code);
  if (session.peer != nullptr) session.peer->on_following(Topic::of(record().code), /*follows=*/false);
  spectators_.remove(session);
  strangers_.remove(session);
  out_of_sight_.erase(session.number);
  for (const Color color : both_colors) {
    if (!seated_[color].remove(session) || !seated_[color].empty()) continue;
    room_.set_present(color, false, now.instant);
    if (lost_since) room_.await(color, *lost_since);
  }
}

void LiveGame::on_lapse(const Session& session, Instant since, Moment now) {
  const auto seat = record().seat_of(session.player->profile.id);
  if (!seat || !record().has_deadline()) return;
  if (session.is_lapsed) room_.await(*seat, since);
  const auto is_in_touch = [](const auto& entry) { return !entry.second->is_lapsed; };
  if (std::ranges::any_of(seated_[*seat], is_in_touch)) room_.set_present(*seat, true, now.instant);
  repeat();
  publish(now);
}

void LiveGame::set_visible(const Session& session, bool is_visible) {
  if (is_visible) {
    out_of_sight_.erase(session.number);
  } else if (session.following.contains(record().code)) {
    out_of_sight_.insert(session.number);
  }
}

bool LiveGame::is_looking(Color color) const {
  return std::ranges::any_of(seated_[color], [this](const auto& entry) {
    return !out_of_sight_.contains(entry.first) && !entry.second->is_lapsed;
  });
}

std::vector<Session*> LiveGame::followers() const {
  std::vector<Session*> all;
  for (const Followers* group : {&seated_.black, &seated_.white, &spectators_, &strangers_}) {
    for (const auto& [number, session] : *group) all.push_back(session);
  }
  return all;
}

Instant LiveGame::heard_from_mover() const {
  Instant heard = Instant::max();
  for (const auto& [number, session] : seated_[record().game.turn()])
    heard = std::min(heard, session->peer->heard());
  return heard;
}

void LiveGame::promote(const OnlinePlayer& player, Moment now) {
  for (const Followers* group : {&player.sessions, &player.remote_sessions}) {
    for (const auto& [number, session] : *group) {
      if (spectators_.remove(*session)) follow(*session, now);
    }
  }
}

Outcome<protocol::ChatLine> LiveGame::line_of(const Caller& caller, const std::string& text,
                                              const Limits& limits) {
  const protocol::Player& speaker = caller.player().profile;
  const bool has_seat = record().seat_of(speaker.id).has_value();
  if (!has_seat && !spectators_.contains(*caller.session) && record().is_shielded())
    return why::chat_for_players();
  // A player may have gone again, as with a reload, while the line waited its turn.
  if (!caller.session->following.contains(record().code) && (!has_seat || caller.session->peer != nullptr))
    return why::chat_without_following();
  if (!record().has_chat) return why::chat_off_in_tournament();
  if (!has_seat && limits.actions_per_minute > 0) {
    if (const auto wait = crowd_chat_.take(Rate::per_second(crowd_lines_per_second), caller.arrival.instant))
      return why::spectators_too_fast().after(*wait);
  }
  return protocol::ChatLine{game::channel_of(record(), speaker.id), speaker, text};
}

std::function<void(Tables&)> LiveGame::step_for(const protocol::ChatLine& line, WallTime now) const {
  return [code = record().code, added = game::StoredLine{chat_.next_number(), line},
          pushed_out = chat_.oldest_if_full(line.channel), has_ended = record().has_ended(),
          now](Tables& tables) {
    tables.chat->add(code, added);
    if (pushed_out) tables.chat->remove(code, *pushed_out);
    if (has_ended) tables.chat->start_ageing(code, now);
  };
}

protocol::ChatLine LiveGame::as_shown(protocol::ChatLine line) const {
  const auto seat = record().seat_of(line.from.id);
  line.from = seat ? told_apart_[*seat]
                   : game::told_from(game::told_from(line.from, profiles_.black), profiles_.white);
  return line;
}

void LiveGame::say(const protocol::ChatLine& line) {
  chat_.add(line);
  const protocol::Player& speaker = line.from;
  const Payload payload = payload_of(protocol::Chat{record().code, as_shown(line)});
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

LiveGame::RoomFacts LiveGame::room_facts(SiteTime now) const {
  const auto claimant = room_.claimant();
  return {
      .players = record().players,
      .present = {room_.is_present(Color::black), room_.is_present(Color::white)},
      .offers = room_.offers().standing,
      .claimant = claimant,
      .countdown_version = claimant || record().is_in_grace() ? record().version : 0,
      .pause = game::pause_in(room_, now),
      .rematch = record().rematch,
      .aborted_by = record().aborted_by,
      .vacation_ends = {game::end_of_vacation(room_.vacations(Color::black), now),
                        game::end_of_vacation(room_.vacations(Color::white), now)},
  };
}

void LiveGame::publish(Moment now, const Session* newcomer) {
  const RoomFacts facts = room_facts(now.site);
  const bool recount = shown_.spectators != spectators_.size() &&
                       (spectators_.size() <= crowd || now.instant >= next_recount_);
  const bool room_changed = shown_.room != facts || recount;
  const bool greets_a_stranger = newcomer != nullptr && strangers_.contains(*newcomer);
  if (greets_a_stranger) newcomer->send(game::for_strangers(view(now)));
  if (room_changed) {
    send_to_all(payload_of(view(now)));
  } else if (newcomer != nullptr && !greets_a_stranger) {
    newcomer->send(view(now));
  }
  if (room_changed) {
    shown_.room = facts;
    shown_.spectators = spectators_.size();
    next_recount_ = now.instant + recount_interval;
  }

  const auto running = game::running_in(room_, now.site);
  const auto vacation_end = facts.vacation_ends[record().game.turn()];
  const bool state_changed =
      shown_.version != record().version || shown_.running != running || shown_.vacation_end != vacation_end;
  if (state_changed || newcomer != nullptr) {
    const Payload payload = payload_of(game::state_of(room_, now));
    if (state_changed) send_to_all(payload);
    if (!state_changed || greets_a_stranger) newcomer->send(payload);
  }
  shown_.version = record().version;
  shown_.running = running;
  shown_.vacation_end = vacation_end;
  if (record().terms.is_slow()) publish_lines(newcomer);
}

void LiveGame::publish_lines(const Session* newcomer) {
  for (const Color color : both_colors) {
    // They are about to be answered, and a line always begins with the opponent's move.
    if (color == record().game.turn() && record().conditional_answer()) continue;
    const std::vector<game::ConditionalLine>& lines = record().conditional[color];
    protocol::ConditionalNews news{record().code, record().version};
    for (const game::ConditionalLine& line : lines) news.lines.push_back(game::transcript_of(line));
    if (std::exchange(shown_lines_[color], lines) != lines) {
      seated_[color].send(payload_of(news), Urgency::prompt);
    } else if (newcomer != nullptr && !lines.empty() && seated_[color].contains(*newcomer)) {
      newcomer->send(news);
    }
  }
}

void LiveGame::send_to_all(const Payload& payload) const {
  const Color turn = record().game.turn();
  seated_[turn].send(payload, Urgency::prompt);
  seated_[opponent(turn)].send(payload, Urgency::prompt);
  spectators_.send(payload, Urgency::crowd);
}

std::optional<Instant> LiveGame::next_wake(Moment now) const {
  auto wake = room_.next_wake();
  if (record().terms.is_slow() && !record().has_ended()) {
    SiteTime next = game::due_time(record());
    for (const Color color : both_colors)
      next = std::min(next, game::end_of_vacation(room_.vacations(color), now.site).value_or(next));
    // What is overdue could not be stored, or is the computer's move.
    wake = now.instant + (next > now.site ? next - now.site : retry_delay);
  }
  if (shown_.spectators == spectators_.size()) return wake;
  return std::min(wake.value_or(next_recount_), next_recount_);
}

protocol::Room LiveGame::view(Moment now) const {
  protocol::Room room = game::room_of(room_, told_apart_, static_cast<int>(spectators_.size()), now);
  room.rating_changes = rating_changes_;
  return room;
}

protocol::GameDocument LiveGame::document(Moment now) const {
  return {record().is_shielded() ? game::for_strangers(view(now)) : view(now), game::state_of(room_, now)};
}

}  // namespace othello::services
