#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include <spdlog/spdlog.h>

#include "server/model/game/slow.hpp"
#include "server/services/games/computer.hpp"
#include "server/services/games/game_host.hpp"
#include "server/services/games/ratings.hpp"

namespace othello::services {
namespace {

/// Whoever has asked for the change, or is looking at the game, needs no notification. Neither does a bot.
ByColor<bool> aware_of(const LiveGame& live, const game::GameRecord& next, const Task& task) {
  ByColor<bool> aware;
  for (const Color color : both_colors) {
    aware[color] = (task.caller.session && next.players[color] == task.caller.player().profile.id) ||
                   live.is_looking(color) || live.profiles()[color].is_bot();
  }
  return aware;
}

void add_notices(Commit& commit, const LiveGame& live, const game::Change& change, const Task& task) {
  if (!change.record) return;
  const ByColor<bool> aware = aware_of(live, *change.record, task);
  if (aware.black && aware.white) return;
  const SiteTime now = task.caller.arrival.site;
  commit.notify(notification::notices_of(&live.record(), *change.record, aware, now));
  if (change.rematch)
    commit.notify(notification::notices_of(nullptr, *change.rematch,
                                           {.black = aware.white, .white = aware.black}, now));
}

/// Keeps for a bot's owner why it lost, where the result does not say.
void add_fault(Commit& commit, const LiveGame& live, const game::GameRecord& record, const Task& task) {
  if (!record.result || !record.result->winner || record.game.is_over()) return;
  const Color loser = opponent(*record.result->winner);
  if (!live.profiles()[loser].is_bot() || record.result->reason == Reason::adjudication) return;
  const auto* resign = std::get_if<protocol::Resign>(&task.command);
  std::optional<game::BotFault> fault = resign == nullptr ? live.fault_of(loser) : std::nullopt;
  if (resign != nullptr && resign->fault) fault = {*resign->fault, resign->detail.value_or("")};
  if (!fault) return;
  commit.add([bot = live.profiles()[loser].id, code = record.code, known = *fault,
              ended = record.updated_at](Tables& tables) { tables.faults->add(bot, code, known, ended); });
}

/// A plain move has no steps.
Commit commit_of(const std::optional<LiveGame>& live, const game::Change& change, const Task& task) {
  Commit commit;
  const auto add_guest = [&commit](const protocol::Player& guest) {
    commit.add([guest](Tables& tables) { tables.accounts->add_guest(guest); });
  };
  if ((change.line || task.takes_a_seat()) && !task.caller.player().is_stored)
    add_guest(task.caller.player().profile);
  if (change.line && live) commit.add(live->step_for(*change.line, task.caller.arrival.wall));
  if (!change.record) return commit;

  const game::GameRecord& record = commit.games.emplace_back(*change.record);
  if (const auto level = record.computer(); level && !live) add_guest(computer_player(*level));
  const bool ends_the_game = record.has_ended() && live && !live->record().has_ended();
  if (ends_the_game && live->has_chat_lines())
    commit.add([code = record.code, ended = record.updated_at](Tables& tables) {
      tables.chat->start_ageing(code, ended);
    });
  if (ends_the_game) add_fault(commit, *live, record, task);
  if (ends_the_game && record.changes_ratings())
    commit.add([record](Tables& tables) { rate(tables, record); });
  if (change.is_overdue && live) {
    commit.steps.emplace_back([before = live->record(), now = task.caller.arrival.site](Tables& tables) {
      const PlayerId mover = before.players[before.game.turn()].value_or(PlayerId());
      return game::time_left(before, tables.vacations->of(mover), now) == Millis{};
    });
  }

  if (change.rematch) commit.games.push_back(*change.rematch);
  return commit;
}

/// Tells everyone what changed, and the caller last.
void conclude(LiveGame& live, const Task& task, Moment now) {
  if (task.takes_a_seat()) {
    live.admit(task.caller, live.record().seat_of(task.caller.player().profile.id), task.is_visible(), now);
    return;
  }
  live.publish(now);
  task.caller.acknowledge();
}

/// Says what became of the offers that a stored change closes, unless it grants them or ends the game.
void report_offers(const LiveGame& live, const game::GameRecord& next, const Task& task) {
  using enum protocol::OfferKind;
  using enum protocol::OfferEnd;
  const game::GameRecord& record = live.record();
  if (next.status != record.status || next.rematch) return;
  const auto* accept = std::get_if<protocol::Accept>(&task.command);
  for (const protocol::OfferKind kind : {draw, takeback, rematch}) {
    const auto by = record.offers.standing[kind];
    if (!by || next.offers.standing[kind] || (accept != nullptr && accept->kind == kind)) continue;
    protocol::OfferEnded news{record.code, kind, *by, lapsed};
    if (is_one_of<protocol::Decline, protocol::Leave>(task.command))
      news.how = record.seat_of(task.caller.player().profile.id) == by ? withdrawn : declined;
    live.tell_players(news);
  }
}

// The commands that store nothing.

void perform(LiveGame& live, const protocol::Watch& /*request*/, const Task& task, Moment now) {
  live.admit(task.caller, std::nullopt, task.is_visible(), now);
}

void perform(LiveGame& live, const Look& look, const Task& /*task*/, Moment now) {
  look.done(GameSnapshot{live.stored(), live.document(now)}, now);
}

void perform(LiveGame& live, const Rejoin& rejoin, const Task& /*task*/, Moment now) {
  live.readmit(*rejoin.session, now);
}

void perform(LiveGame& live, const protocol::FocusGame& request, const Task& task, Moment /*now*/) {
  live.set_visible(*task.caller.session, request.is_visible);
  task.caller.acknowledge();
}

// The commands that `game::decide` does not take. They give nothing if there is nothing to do.

using MaybeDecision = std::optional<game::Decision>;

MaybeDecision decision_on(LiveGame& live, const protocol::Leave& /*request*/, const Task& task,
                          const Limits& /*limits*/, Moment now) {
  live.dismiss(*task.caller.session, now);
  return game::leave(live.room(), task.caller.player().profile.id).value_or(game::Change{});
}

MaybeDecision decision_on(LiveGame& live, const protocol::Say& request, const Task& task,
                          const Limits& limits, Moment /*now*/) {
  const auto line = live.line_of(task.caller, request.text, limits);
  if (!line) return line.error();
  return game::Change{.line = *line};
}

MaybeDecision decision_on(LiveGame& live, const Wake& /*wake*/, const Task& task, const Limits& /*limits*/,
                          Moment now) {
  live.room().wake(now.instant);
  live.publish(now);
  return game::attend(live.room(), task.caller.arrival);
}

MaybeDecision decision_on(LiveGame& live, const Expire& expire, const Task& /*task*/,
                          const Limits& /*limits*/, Moment now) {
  return game::expiry(live.room(), expire.certain, now);
}

MaybeDecision decision_on(LiveGame& live, const Desert& desert, const Task& /*task*/,
                          const Limits& /*limits*/, Moment now) {
  live.note_leaver();
  return game::desert(live.room(), desert.leaver, now);
}

MaybeDecision decision_on(LiveGame& live, const HandOver& hand_over, const Task& /*task*/,
                          const Limits& /*limits*/, Moment /*now*/) {
  return game::hand_over(live.room(), hand_over.guest, hand_over.heir.id);
}

MaybeDecision decision_on(LiveGame& live, const Adjudication& ruling, const Task& /*task*/,
                          const Limits& /*limits*/, Moment now) {
  if (ruling.spares_begun && live.record().both_have_moved()) return std::nullopt;
  return game::adjudicate(live.room(), ruling.result, now);
}

MaybeDecision decision_on(LiveGame& live, const ComputerMove& move, const Task& task,
                          const Limits& /*limits*/, Moment /*now*/) {
  const PlayerId computer = game::computer_at(live.record().computer().value_or(0));
  return game::decide(live.room(), protocol::Move{{live.record().code}, move.square, move.version},
                      {computer, task.caller.arrival});
}

}  // namespace

void GameHost::run(Slot& slot, LiveGame& live, Task task, Moment now) {
  MaybeDecision decision;
  std::visit(
      [&]<class Kind>(const Kind& command) {
        if constexpr (std::is_same_v<Kind, Refresh>) {
          refresh(slot, now);
        } else if constexpr (requires { perform(live, command, task, now); }) {
          perform(live, command, task, now);
        } else if constexpr (requires { decision_on(live, command, task, core_.limits, now); }) {
          decision = decision_on(live, command, task, core_.limits, now);
        } else if constexpr (!std::is_same_v<Kind, protocol::Create>) {
          decision.emplace(game::decide(live.room(), command, context_of(task, &live)));
        }
      },
      task.command);
  if (!decision) return;

  if (const game::Decision& change = *decision; !change) {
    if (is_one_of<protocol::Move>(task.command) && change.error().code == protocol::ErrorCode::illegal_move)
      live.note_illegal_move(change.error().message);
    task.refuse(change.error(), now);
  } else if (change->record || change->line) {
    vet(slot, *change, std::move(task), now);
  } else {
    conclude(live, task, now);
  }
}

void GameHost::vet(Slot& slot, const game::Change& change, Task task, Moment now) {
  const auto& next = change.rematch ? change.rematch : change.record;
  if (!next || !next->computer() || next->has_ended() ||
      !(change.rematch || is_one_of<protocol::Move>(task.command))) {
    commit(slot, change, std::move(task), now);
    return;
  }
  if (change.rematch && !core_.site.computer) return task.refuse(why::computer_off(), now);
  // A verdict that comes at once is inside `pump`, which goes on by itself. A later one has to call it.
  const auto is_late = std::make_shared<bool>(false);
  slot.is_busy = true;
  fair_play.vet(task.caller, next->game, next->game.ply(), now,
                [this, &slot, change, task, is_late](const Objection& refusal, Moment then) {
                  slot.is_busy = false;
                  if (std::exchange(slot.is_void, false)) {
                    task.refuse(out_of_reach(), then);
                  } else if (refusal) {
                    task.refuse(*refusal, then);
                  } else {
                    commit(slot, change, task, then);
                  }
                  if (*is_late) pump(slot, then);
                });
  *is_late = true;
}

void GameHost::commit(Slot& slot, const game::Change& change, Task task, Moment now) {
  if (!core_.commits.is_open()) {
    task.refuse(unavailable(), now);
    if (slot.live) slot.live->publish(now);
    return;
  }
  std::array<Place, 2> places;
  if (task.takes_a_seat() || change.rematch) {
    const PlayerId player = task.caller.player().profile.id;
    std::optional<PlayerId> other;
    if (const auto& rematch = change.rematch)
      other = rematch->players.black == player ? rematch->players.white : rematch->players.black;
    if (const auto refusal = quota.unless_free(task.caller, other)) {
      task.refuse(*refusal, now);
      return;
    }
    places = {quota.reserve(player), other ? quota.reserve(*other) : nullptr};
  }

  Commit commit = commit_of(slot.live, change, task);
  if (slot.live && core_.site.push_key) add_notices(commit, *slot.live, change, task);
  commit.lease = core_.shards.lease_of(Topic::of(slot.code));
  slot.is_busy = true;
  auto done = [this, &slot, change, task = std::move(task), places = std::move(places)](Committed outcome,
                                                                                        Moment then) mutable {
    places = {};
    slot.is_busy = false;
    on_committed(slot, outcome, change, task, then);
    pump(slot, then);
  };
  core_.commits.commit(std::move(commit), now.instant, std::move(done));
}

void GameHost::on_committed(Slot& slot, Committed outcome, const game::Change& change, const Task& task,
                            Moment now) {
  if (std::exchange(slot.is_void, false)) {
    task.refuse(out_of_reach(), now);
    return;
  }
  switch (outcome) {
    case Committed::stored: on_stored(slot, change, task, now); break;
    case Committed::code_taken:
      if (const auto* request = std::get_if<protocol::Create>(&task.command)) {
        create(*request, task.caller, now);
      } else {
        slot.queue.push_front(task);
      }
      break;
    case Committed::rejected:
      task.refuse(refusal_for(outcome), now);
      if (!task.caller.session) slot.rests_until = now.instant + std::chrono::minutes(1);
      if (change.is_overdue) refresh(slot, now);
      break;
    case Committed::fenced:
    case Committed::in_doubt:
      task.refuse(refusal_for(outcome), now);
      slot.is_in_doubt = slot.live.has_value();
      if (slot.is_in_doubt) slot.queue.push_front({Wake{}, {.arrival = task.caller.arrival}});
      break;
  }
}

void GameHost::on_stored(Slot& slot, const game::Change& change, const Task& task, Moment now) {
  if (change.line && slot.live) {
    task.caller.player().is_stored = true;
    slot.live->say(*change.line);
    task.caller.acknowledge();
    return;
  }
  // Offers alone change neither the position nor the ratings.
  const bool is_a_step =
      !slot.live || !change.record || change.record->version != slot.live->record().version;
  if (is_a_step) slot.thought.reset();
  const bool was_open = !slot.live || slot.live->record().status == protocol::Status::waiting;
  if (slot.live) {
    if (change.record) report_offers(*slot.live, *change.record, task);
    install(*slot.live, change, now);
  } else if (change.record) {
    open_game(slot, *change.record, now);
  }
  if (!slot.live) return;

  LiveGame& live = *slot.live;
  if (task.takes_a_seat()) {
    OnlinePlayer& player = task.caller.player();
    player.is_stored = true;
    live.set_profile(player.profile);
  } else if (const auto* hand_over = std::get_if<HandOver>(&task.command)) {
    seat_heir(live, hand_over->heir, now);
  } else if (change.lag_refund) {
    ++core_.statistics.moves;
    if (task.caller.client) core_.rates.on_legal_move(*task.caller.client);
  } else if (is_a_step && task.caller.session && live.record().is_unplayed()) {
    quota.note_unplayed(task.caller);
  }
  conclude(live, task, now);
  const game::GameRecord& record = live.record();
  const bool opens_or_starts_slow = was_open && is_a_step && record.terms.is_slow();
  if (opens_or_starts_slow && record.is_public) ++open_slow_changes;
  if ((is_a_step && record.changes_ratings()) || is_one_of<HandOver>(task.command) || opens_or_starts_slow) {
    refresh(slot, task.caller.arrival);
  } else if (record.conditional_answer()) {
    slot.queue.push_front({Wake{}, {.arrival = now}});
  }
}

void GameHost::open_game(Slot& slot, const game::GameRecord& record, Moment now) {
  LiveGame& created = host(slot, {record}, now);
  notifier.tell(GameNotice::Event::seated, record);
  if (const auto level = record.computer()) {
    created.set_profile(computer_player(*level));
    ++core_.statistics.games_started;
  }
}

void GameHost::seat_heir(LiveGame& live, const protocol::Player& heir, Moment now) {
  const game::GameRecord& record = live.record();
  live.set_profile(heir);
  if (const OnlinePlayer* player = core_.sessions.find(heir.id)) live.promote(*player, now);
  if (record.has_ended()) return;
  const bool is_playing = record.status == protocol::Status::playing;
  GameNotice notice{is_playing ? GameNotice::Event::announced : GameNotice::Event::seated,
                    record.code,
                    {},
                    record.tournament,
                    record.terms.is_slow()};
  notice.players[record.seat_of(heir.id).value_or(Color::black)] = heir.id;
  notifier.tell(notice);
}

void GameHost::install(LiveGame& live, const game::Change& change, Moment now) {
  const game::GameRecord& record = live.record();
  const protocol::Status status_before = record.status;
  const bool had_rematch = record.rematch.has_value();
  live.room().install(change, now.instant);

  if (!had_rematch && record.rematch) {
    ++core_.statistics.games_started;
    notifier.tell({GameNotice::Event::announced,
                   *record.rematch,
                   {.black = record.players.white, .white = record.players.black},
                   std::nullopt,
                   record.terms.is_slow()});
  }
  if (record.status == status_before) return;
  spdlog::debug("game {} is {}", record.code.text(), word(record.status));
  ++(record.has_ended() ? core_.statistics.games_ended : core_.statistics.games_started);
  // The maker of a slow game has long since turned to other things.
  const auto start = record.terms.is_slow() ? GameNotice::Event::announced : GameNotice::Event::seated;
  notifier.tell(record.has_ended() ? GameNotice::Event::ended : start, record);
  if (record.has_ended()) return;
  for (const Color color : both_colors) {
    if (const OnlinePlayer* player = core_.sessions.find(record.players[color].value_or(PlayerId())))
      live.promote(*player, now);
  }
}

}  // namespace othello::services
