#include <memory>
#include <type_traits>

#include <spdlog/spdlog.h>

#include "server/services/games/computer.hpp"
#include "server/services/games/game_host.hpp"

namespace othello::runtime {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using protocol::Status;

bool takes_a_seat(const Task& task) {
  return is_one_of<protocol::Create, protocol::Join>(task.command);
}

Commit commit_of(const std::optional<LiveGame>& hosted, const game::Change& change, const Task& task) {
  Commit commit;
  if (change.line && hosted) {
    commit.chat = hosted->change_for(*change.line, task.caller.arrival.wall);
    if (!task.caller.player().is_stored) commit.newcomers.push_back(change.line->from);
  }
  if (change.record) commit.games.push_back(*change.record);
  if (change.rematch) commit.games.push_back(*change.rematch);
  if (takes_a_seat(task)) {
    if (const OnlinePlayer& player = task.caller.player(); !player.is_stored)
      commit.newcomers.push_back(player.profile);
    if (const auto level = commit.games.front().computer())
      commit.newcomers.push_back(computer_player(*level));
  }
  return commit;
}

/// Tells everyone what changed, and the caller last.
void conclude(LiveGame& hosted, const Task& task, Instant now) {
  if (takes_a_seat(task)) {
    hosted.admit(task.caller, hosted.record().seat_of(task.caller.player().profile.id), now);
    return;
  }
  hosted.publish(now);
  task.caller.acknowledge();
}

// The commands that store nothing.

void perform(LiveGame& hosted, const protocol::Watch& /*request*/, const Task& task, Instant now) {
  hosted.admit(task.caller, std::nullopt, now);
}

void perform(LiveGame& hosted, const Look& look, const Task& /*task*/, Instant now) {
  look.done(Snapshot{hosted.stored(), hosted.document(now)});
}

void perform(LiveGame& hosted, const Rejoin& rejoin, const Task& /*task*/, Instant now) {
  hosted.readmit(*rejoin.session, now);
}

void perform(LiveGame& hosted, const Wake& /*wake*/, const Task& /*task*/, Instant now) {
  hosted.room().wake(now);
  hosted.publish(now);
}

// The commands that are no steps of play.

using MaybeDecision = std::optional<game::Decision>;

MaybeDecision decision_on(LiveGame& hosted, const protocol::Leave& /*request*/, const Task& task,
                          const Limits& /*limits*/, Moment now) {
  hosted.dismiss(*task.caller.session, now.instant);
  return game::leave(hosted.room(), task.caller.player().profile.id).value_or(game::Change{});
}

MaybeDecision decision_on(LiveGame& hosted, const protocol::Say& request, const Task& task,
                          const Limits& limits, Moment /*now*/) {
  const auto line = hosted.line_of(task.caller, request.text, limits);
  if (const auto* refusal = std::get_if<Refusal>(&line)) return *refusal;
  return game::Change{.line = std::get<protocol::ChatLine>(line)};
}

MaybeDecision decision_on(LiveGame& hosted, const Expire& expire, const Task& /*task*/,
                          const Limits& /*limits*/, Moment now) {
  return game::expiry(hosted.room(), expire.certain, now);
}

MaybeDecision decision_on(LiveGame& hosted, const Desert& desert, const Task& /*task*/,
                          const Limits& /*limits*/, Moment now) {
  hosted.note_leaver();
  return game::desert(hosted.room(), desert.leaver, now);
}

MaybeDecision decision_on(LiveGame& hosted, const Adjudicate& ruling, const Task& /*task*/,
                          const Limits& /*limits*/, Moment now) {
  if (ruling.spares_begun && hosted.record().both_have_moved()) return std::nullopt;
  return game::adjudicate(hosted.room(), ruling.result, now);
}

}  // namespace

void GameHost::run(Slot& slot, LiveGame& hosted, Task task, Moment now) {
  std::optional<game::Decision> decision;
  std::visit(
      [&]<class Kind>(const Kind& command) {
        if constexpr (requires { perform(hosted, command, task, now.instant); }) {
          perform(hosted, command, task, now.instant);
        } else if constexpr (requires { decision_on(hosted, command, task, with_.limits, now); }) {
          decision = decision_on(hosted, command, task, with_.limits, now);
        } else if constexpr (std::is_same_v<Kind, ComputerMove>) {
          const protocol::Move move{{slot.code}, command.square, command.version};
          const PlayerId computer = game::computer_at(hosted.record().computer().value_or(0));
          decision = game::decide(hosted.room(), move, {computer, task.caller.arrival});
        } else if constexpr (!std::is_same_v<Kind, protocol::Create>) {
          decision = game::decide(hosted.room(), command, context_of(task, &hosted));
        }
      },
      task.command);
  if (!decision) return;

  if (const auto* refusal = std::get_if<Refusal>(&*decision)) {
    task.refuse(*refusal);
  } else if (const auto& change = std::get<game::Change>(*decision); change.record || change.line) {
    vet(slot, change, std::move(task), now);
  } else {
    conclude(hosted, task, now.instant);
  }
}

void GameHost::vet(Slot& slot, const game::Change& change, Task task, Moment now) {
  const auto& next = change.rematch ? change.rematch : change.record;
  if (!next || !next->computer() || next->has_ended() ||
      !(change.rematch || is_one_of<protocol::Move>(task.command))) {
    commit(slot, change, std::move(task), now);
    return;
  }
  // It is shared, since the verdict may come at once, inside `pump`, or later.
  const auto is_late = std::make_shared<bool>(false);
  slot.is_busy = true;
  with_.fair_play.vet(task.caller.player(), next->game, next->game.ply(), now,
                      [this, &slot, change, task, is_late](const Objection& refusal, Moment then) {
                        slot.is_busy = false;
                        if (std::exchange(slot.is_void, false)) {
                          task.refuse(out_of_reach());
                        } else {
                          refusal ? task.refuse(*refusal) : commit(slot, change, task, then);
                        }
                        if (*is_late) pump(slot, then);
                      });
  *is_late = true;
}

void GameHost::commit(Slot& slot, const game::Change& change, Task task, Moment now) {
  if (!with_.watchdog.can_commit()) {
    task.refuse(unavailable());
    if (slot.hosted) slot.hosted->publish(now.instant);
    return;
  }
  const bool adds_a_game = takes_a_seat(task) || change.rematch;
  if (const auto refusal = adds_a_game ? unless_free(task.caller.player(), with_.limits) : std::nullopt) {
    task.refuse(*refusal);
    return;
  }
  // Counted now, since the player's next request may come before this one is stored.
  if (takes_a_seat(task)) task.caller.player().unfinished.insert(slot.code);
  Commit commit = commit_of(slot.hosted, change, task);
  commit.lease = with_.shards.lease_of(Topic::of(slot.code));

  slot.is_busy = true;
  auto done = [this, &slot, change, task = std::move(task)](Committed outcome, Moment then) {
    slot.is_busy = false;
    on_committed(slot, outcome, change, task, then);
    pump(slot, then);
  };
  with_.watchdog.commit(std::move(commit), now.instant, std::move(done));
}

void GameHost::on_committed(Slot& slot, Committed outcome, const game::Change& change, const Task& task,
                            Moment now) {
  const bool is_void = std::exchange(slot.is_void, false);
  if (outcome == Committed::stored && !is_void) {
    on_stored(slot, change, task, now);
    return;
  }
  if (takes_a_seat(task)) task.caller.player().unfinished.erase(slot.code);
  if (is_void) {
    task.refuse(out_of_reach());
  } else if (outcome != Committed::code_taken) {
    task.refuse(unavailable());
    slot.is_in_doubt = slot.hosted.has_value();
    if (slot.is_in_doubt) slot.queue.push_front({Wake{}, {.arrival = task.caller.arrival}});
  } else if (const auto* request = std::get_if<protocol::Create>(&task.command)) {
    create_vetted(*request, task.caller, now);
  } else {
    slot.queue.push_front(task);
  }
}

void GameHost::on_stored(Slot& slot, const game::Change& change, const Task& task, Moment now) {
  if (change.line && slot.hosted) {
    task.caller.player().is_stored = true;
    slot.hosted->say(*change.line);
    task.caller.acknowledge();
    return;
  }
  // Offers alone change neither the position nor the ratings.
  const bool is_a_step =
      !slot.hosted || !change.record || change.record->version != slot.hosted->record().version;
  if (is_a_step) slot.thought.reset();
  if (slot.hosted) {
    install(*slot.hosted, change, now);
  } else if (change.record) {
    LiveGame& created = host(slot, {*change.record}, now);
    with_.notifier.tell(GameNotice::Event::seated, *change.record);
    if (const auto level = change.record->computer()) {
      created.set_profile(computer_player(*level));
      ++with_.statistics.games_started;
    }
  }
  if (!slot.hosted) return;
  LiveGame& hosted = *slot.hosted;

  if (takes_a_seat(task)) {
    OnlinePlayer& player = task.caller.player();
    player.is_stored = true;
    hosted.set_profile(player.profile);
  } else if (is_one_of<ComputerMove>(task.command)) {
    ++with_.statistics.moves;
  } else if (is_one_of<protocol::Move>(task.command)) {
    ++with_.statistics.moves;
    task.caller.session->refund_move();
  }
  conclude(hosted, task, now.instant);
  if (is_a_step && hosted.record().changes_ratings()) {
    slot.awaits_ratings = true;
    slot.queue.push_front({Wake{}, {.arrival = task.caller.arrival}});
  }
}

void GameHost::install(LiveGame& hosted, const game::Change& change, Moment now) {
  const game::GameRecord& record = hosted.record();
  const Status status_before = record.status;
  const bool had_rematch = record.rematch.has_value();
  hosted.room().install(change, now.instant);

  if (!had_rematch && record.rematch) {
    ++with_.statistics.games_started;
    with_.notifier.tell({GameNotice::Event::announced,
                         *record.rematch,
                         {.black = record.players.white, .white = record.players.black}});
  }
  if (record.status == status_before) return;
  spdlog::debug("game {} is {}", record.code.text(), word(record.status));
  ++(record.has_ended() ? with_.statistics.games_ended : with_.statistics.games_started);
  with_.notifier.tell(record.has_ended() ? GameNotice::Event::ended : GameNotice::Event::seated, record);
  if (record.has_ended()) return;
  for (const Color color : both_colors) {
    if (const OnlinePlayer* player = with_.sessions.find(record.players[color].value_or(PlayerId())))
      hosted.promote(*player, now.instant);
  }
}

}  // namespace othello::runtime
