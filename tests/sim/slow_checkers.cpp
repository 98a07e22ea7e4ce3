#include "tests/sim/slow_checkers.hpp"

#include <nlohmann/json.hpp>

namespace othello::sim {

void SlowCheckers::on_stored(const game::GameRecord& record) {
  if (!record.terms.is_slow()) return;
  const game::GameRecord before = std::exchange(slow_games_[record.code], record);
  if (record.game.ply() > before.game.ply() && before.conditional_answer()) ++tally_["conditional move"];
  if (before.has_ended() || !record.result) return;
  const Reason reason = record.result->reason;
  if (reason == Reason::abandonment) throw Violation("slow game " + record.code.text() + " was claimed");
  stored_.read([&](const ports::Tables& tables) {
    if (reason == Reason::timeout || reason == Reason::forfeit) check_deadline(before, tables);
    if (record.computer() || (reason != Reason::timeout && reason != Reason::resignation)) return;
    // Bots that subscribe never look at a game, and a winner has not asked for such an end.
    for (const auto& device :
         tables.push->subscriptions_of(record.players[record.result.value().winner.value()].value()))
      owed_.emplace(device.endpoint, "/g/" + record.code.text());
  });
}

void SlowCheckers::check_deadline(const game::GameRecord& before, const ports::Tables& tables) {
  const game::SiteTime began = before.slow_turn.began;
  const game::SiteTime now = tables.site->time();
  Millis had = now - began;
  for (const game::Vacation& vacation : tables.vacations->of(before.players[before.game.turn()].value())) {
    if (vacation.ends <= began || vacation.begins >= now) continue;
    had -= std::min(vacation.ends, now) - std::max(vacation.begins, began);
    ++tally_["deadline checked across a vacation"];
  }
  if (had < before.terms.clock.value().initial)
    throw Violation("the deadline of " + before.code.text() + " fell early");
  if (before.conditional_answer())
    throw Violation("a conditional move in " + before.code.text() + " was not played");
  ++tally_["deadline checked"];
}

void SlowCheckers::on_push(const ports::Push& push) {
  const auto content = nlohmann::json::parse(push.text);
  const std::string kind = content.at("kind");
  ++tally_["pushed: " + kind];
  if (content.at("to") != push.to.player.text())
    throw Violation("a push went to the wrong player: " + push.text);
  if (!content.contains("game")) return;
  const game::GameRecord* record =
      stored_.find(protocol::GameCode::parse(content.at("game").get<std::string>()).value());
  if (record == nullptr || !record->seat_of(push.to.player) || (kind == "end" && !record->has_ended()))
    throw Violation("a push tells of what is not stored: " + push.text);
}

void SlowCheckers::on_accepted(const ports::Push& push) {
  if (nlohmann::json::parse(push.text).at("kind") == "end" && owed_.erase({push.to.endpoint, push.tag}) > 0)
    ++tally_["owed push delivered"];
}

void SlowCheckers::check_site_time(Duration served) const {
  stored_.read([served](const ports::Tables& tables) {
    if (tables.site->time().time_since_epoch() > served)
      throw Violation("slow clocks ran while the site was down");
  });
}

bool SlowCheckers::is_outbox_empty() const {
  bool is_empty = false;
  stored_.read([&is_empty](const ports::Tables& tables) { is_empty = tables.push->services().empty(); });
  return is_empty;
}

void SlowCheckers::check_nothing_is_owed() const {
  if (!owed_.empty())
    throw Violation("the notification of the end of " + owed_.begin()->second + " was lost");
}

}  // namespace othello::sim
