#include "server/model/game/room.hpp"

#include <algorithm>

#include "engine/records/openings.hpp"

namespace othello::game {

Room::Room(const GameRecord& record, const Policy& policy, Instant now)
    : record_(record), policy_(&policy), opening_(records::last_opening(record.game)) {
  if (const auto& clock = record.terms.clock) quota_ = {LagQuota(*clock), LagQuota(*clock)};
  for (const Color color : both_colors) {
    present_[color] = is_computer(record.players[color]);
    awaited_[color] = record.is_ticking() && !present_[color];
  }
  run_stopwatches(now);
}

void Room::install(const Change& change, Instant now) {
  if (!change.record) return;
  // An offer does not start the turn afresh.
  if (change.record->version == record_.version) {
    record_ = *change.record;
    return;
  }
  if (change.lag_refund) {
    quota_[turn()].settle(*change.lag_refund);
    awaited_[turn()] = false;
  }
  record_ = *change.record;
  // After a move, only the new position needs looking up.
  const std::string_view reached =
      change.lag_refund ? records::opening_at(record_.game) : records::last_opening(record_.game);
  if (!change.lag_refund || !reached.empty()) opening_ = reached;
  turn_ = {};
  absence_ = {};
  grace_ = {};
  run_stopwatches(now);
}

void Room::set_present(Color color, bool present, Instant now) {
  present_[color] = present;
  if (present) {
    has_come_[color] = true;
    awaited_[color] = false;
    if (color == turn()) absence_ = {};
  }
  run_stopwatches(now);
}

void Room::await(Color color, Instant since) {
  if (!record_.has_deadline()) return;
  awaited_[color] = true;
  since_restart_ = {};
  run_stopwatches(since);
}

void Room::set_held(bool held, Instant at) {
  held_ = held;
  run_stopwatches(at);
}

void Room::wake(Instant now) {
  if (since_restart_.elapsed(now) < policy_->away) return;
  awaited_ = {};
  since_restart_ = {};
  run_stopwatches(now);
}

std::optional<Instant> Room::next_wake() const {
  const auto flag = record_.grace ? grace_.reaches(*record_.grace) : turn_.reaches(time_to_flag());
  const auto patience = since_restart_.reaches(policy_->away);
  if (flag && patience) return std::min(*flag, *patience);
  return flag ? flag : patience;
}

std::optional<Color> Room::running() const {
  if (!record_.is_ticking() || pause()) return std::nullopt;
  return turn();
}

std::optional<protocol::Pause> Room::pause() const {
  if (!record_.is_ticking()) return std::nullopt;
  if (held_) return protocol::Pause::storage;
  if (awaited_[turn()]) return protocol::Pause::restart;
  return std::nullopt;
}

Millis Room::lag_allowance() const {
  return quota_[turn()].allowance(lag_[turn()]);
}

/// A move may still be on its way when the clock shows zero.
Millis Room::time_to_flag() const {
  return record_.terms.clock ? record_.clock.left[turn()] + lag_allowance() : Millis{};
}

bool Room::has_flag_fallen(Instant now) const {
  return running() && turn_time(now) >= time_to_flag();
}

std::optional<Color> Room::claimant() const {
  if (!record_.is_ticking() || present_[turn()] || held_ || record_.computer()) return std::nullopt;
  if (record_.terms.clock && is_long(*record_.terms.clock)) return std::nullopt;
  return opponent(turn());
}

Millis Room::time_to_claim(Instant now) const {
  return std::max(std::chrono::ceil<Millis>(policy_->away - absence_.elapsed(now)), Millis{});
}

std::optional<Millis> Room::grace_left(Instant now) const {
  if (!record_.grace || !record_.is_in_grace()) return std::nullopt;
  return std::max(std::chrono::ceil<Millis>(*record_.grace - grace_.elapsed(now)), Millis{});
}

void Room::run_stopwatches(Instant at) {
  grace_.run(record_.is_in_grace() && !held_ && !awaited_[turn()], at);
  turn_.run(running().has_value(), at);
  absence_.run(claimant().has_value(), at);
  since_restart_.run((awaited_.black || awaited_.white) && !held_, at);
}

}  // namespace othello::game
