// What a tournament does: with a request, with the results of its games, and when a round is due.
#include <algorithm>
#include <chrono>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "server/model/game/export.hpp"
#include "server/model/tournament/arena/decide.hpp"
#include "server/model/tournament/pairing.hpp"
#include "server/model/tournament/view.hpp"
#include "server/services/tournaments/board_ratings.hpp"
#include "server/services/tournaments/tournament_host.hpp"

namespace othello::services {

using tournament::Tournament;

namespace {

/// Of invitations, and of what has begun. Whoever has a single new game is sent to that.
std::vector<notification::Notice> notices_for(const Tournament& before, const Tournament& after,
                                              const std::vector<game::GameRecord>& games, SiteTime now) {
  using notification::Kind;
  std::vector<notification::Notice> notices;
  std::set<PlayerId> seated;
  const bool begins_round = after.rounds.size() > before.rounds.size();
  for (const game::GameRecord& record : games) {
    if (begins_round && after.is_all_at_once()) break;
    std::ranges::copy(notification::notices_of(nullptr, record, {}, now), std::back_inserter(notices));
    for (const Color color : both_colors) seated.insert(record.players[color].value_or(PlayerId()));
  }
  if (!begins_round && after.invited == before.invited) return notices;

  const auto add = [&](const tournament::Entrant& entrant, Kind kind, Millis worth_for) {
    if (!entrant.is_in_person() && !entrant.has_withdrawn && !seated.contains(entrant.id))
      notices.push_back(
          {entrant.id, kind, {notification::Subject::Sort::tournament, after.code.value()}, now + worth_for});
  };
  for (const tournament::Entrant& entrant : after.invited) {
    if (std::ranges::count(before.invited, entrant.id, &tournament::Entrant::id) == 0)
      add(entrant, Kind::invitation, notification::shelf_life);
  }
  if (!begins_round) return notices;
  for (const tournament::Entrant& entrant : after.entrants)
    add(entrant, Kind::start,
        after.settings.terms.is_slow() ? notification::shelf_life : std::chrono::hours(1));
  return notices;
}

/// Only of its start: its games go to those who are there.
std::vector<notification::Notice> notices_for_arena(const Tournament& before, const Tournament& after,
                                                    const tournament::arena::Field& field, SiteTime now) {
  std::vector<notification::Notice> notices;
  if (before.started_at || !after.started_at) return notices;
  for (const tournament::arena::Competitor& player : field.competitors()) {
    if (player.entry == tournament::arena::Entry::active)
      notices.push_back({player.id,
                         notification::Kind::start,
                         {notification::Subject::Sort::tournament, after.code.value()},
                         now + after.settings.duration.value_or(Millis{})});
  }
  return notices;
}

Outcome<protocol::StaffNews> staff_news_for(const LiveTournament& live, const OnlinePlayer& asker) {
  if (!may_direct(*live.state(), live.club, asker.profile.id, asker.standing.is_admin))
    return why::directors_only();
  return staff_news_of(*live.state());
}

/// A player who is about to be in the tournament's state has to be among its profiles.
template <class Command>
void learn_from(LiveTournament& live, const Command& command) {
  if constexpr (std::is_same_v<Command, tournament::Admit>) {
    for (const auto& newcomer : command.newcomers) {
      if (newcomer.profile.member) live.learn(newcomer.profile);
    }
  } else if constexpr (std::is_same_v<Command, tournament::Depart>) {
    if (command.heir) live.learn(*command.heir);
  } else if constexpr (std::is_same_v<Command, tournament::Appoint>) {
    live.learn(command.member);
  }
}

/// It is counted inside the commit, so that requests that come at once cannot all pass.
Step unless_too_many(PlayerId director, int most, const std::shared_ptr<Objection>& objection) {
  return [=](Tables& tables) {
    if (is_at(most, tables.tournaments->count_unfinished_of(director)))
      *objection = why::too_many_tournaments();
    return !*objection;
  };
}

/// Many times what a tournament of that size needs.
bool has_full_log(const Tournament& state) {
  // Each time that a player comes back, they can withdraw once more.
  const auto for_each_player =
      (4 * std::ssize(state.rounds)) + (2 * std::ptrdiff_t{tournament::most_own_rulings});
  return state.log_size > 20'000 + (for_each_player * std::ssize(state.entrants));
}

/// It refers to `command`.
auto edit_by(const auto& command) {
  return [&command](Tournament& next, const tournament::Context& context) {
    return next.settings.is_arena() ? tournament::arena::decide(next, command, context)
                                    : apply(next, command, context);
  };
}

void record_ends(Tournament& next, const std::vector<const game::GameRecord*>& ended,
                 const tournament::Context& context) {
  for (const game::GameRecord* record : ended) {
    if (next.settings.is_arena()) {
      tournament::arena::take_end(next, *record, context);
    } else {
      record_end(next, *record, context);
    }
  }
}

}  // namespace

void TournamentHost::run(Slot& slot, const Task& task, Moment now) {
  LiveTournament& live = slot.live;
  const Caller& caller = task.caller;
  const auto* rejoin = std::get_if<Rejoin>(&task.command);
  const auto& sender = rejoin != nullptr ? rejoin->session : caller.session;
  if (live.state() && live.state()->is_deleted())
    return task.refuse(why::no_such_tournament(slot.code.text()), now);
  if (sender && live.state() && !live.is_open_to(*sender->player)) {
    live.dismiss(*sender);
    return caller.refuse(why::no_such_tournament(slot.code.text()));
  }
  std::visit(
      [&]<class Kind>(const Kind& command) {
        if constexpr (std::is_same_v<Kind, Look>) {
          command.done(TournamentSnapshot{live.state(), live.profiles(), live.news(now)}, now);
        } else if constexpr (std::is_same_v<Kind, protocol::WatchTournament>) {
          live.follow(*caller.session);
          if (live.state()->settings.system == protocol::System::league) take_attendance(slot);
          live.answer(caller, now);
        } else if constexpr (std::is_same_v<Kind, Rejoin>) {
          live.follow(*command.session);
          live.tell(*command.session, now);
        } else if constexpr (std::is_same_v<Kind, protocol::LeaveTournament>) {
          live.dismiss(*caller.session);
          caller.acknowledge();
        } else if constexpr (std::is_same_v<Kind, protocol::AskRound>) {
          caller.then_answer<protocol::RoundNews>()(round_of(*live.state(), command.round), now);
        } else if constexpr (std::is_same_v<Kind, protocol::AskStaff>) {
          caller.then_answer<protocol::StaffNews>()(staff_news_for(live, caller.player()), now);
        } else if constexpr (std::is_same_v<Kind, protocol::AskKey>) {
          caller.then_answer<protocol::KeyNews>()(holder_of(*live.state(), command.key), now);
        } else if constexpr (std::is_same_v<Kind, protocol::AskStandings> ||
                             std::is_same_v<Kind, protocol::AskScorecard>) {
          if (!live.state()->settings.is_arena()) return caller.refuse(why::arenas_only());
          answer(slot, command, caller);
        } else if constexpr (std::is_same_v<Kind, Create>) {
          create(slot, command, caller, now);
        } else {
          learn_from(live, command);
          change(slot, edit_by(command), caller, now);
        }
      },
      task.command);
}

void TournamentHost::create(Slot& slot, const Create& command, const Caller& caller, Moment now) {
  slot.live.learn(caller.player().profile);
  const auto created = std::make_shared<const Tournament>(command.tournament);
  const auto objection = std::make_shared<Objection>();
  Commit whole{.steps = {unless_too_many(created->director, core_.limits.tournaments_per_member, objection)},
               .is_exclusive = true};
  whole.add([created](Tables& tables) { tables.tournaments->save(nullptr, *created); });
  if (created->settings.club)
    whole.steps.push_back(
        hold_in_club(created, command.season, caller.player().standing.is_admin, objection));
  commit(slot, std::move(whole), {created}, caller, now, objection);
}

/// Whether the same person would have been refused without that role. It tries the edit on a copy.
bool TournamentHost::needed_an_administrator(const Slot& slot, const Edit& edit,
                                             const protocol::Player& admin, WallTime now) {
  Tournament copy = *slot.live.state();
  tournament::arena::Edit field(slot.live.arena.field());
  tournament::Context context{.new_game = [](const ByColor<PlayerId>& /*players*/, bool /*may_be_rated*/,
                                             std::int64_t /*opening*/) { return GameCode(); },
                              .profiles = slot.live.profiles(),
                              .note = [](const protocol::Ruling& /*ruling*/) {},
                              .random = [this] { return core_.random.next(); },
                              .now = now,
                              .field = field,
                              .club = slot.live.club};
  context.player = admin;
  return edit(copy, context).has_value();
}

void TournamentHost::save_change(Tables& tables, const Tournament& before, const Tournament& after,
                                 const tournament::arena::Changes& rows,
                                 const std::vector<protocol::Ruling>& rulings) {
  tables.tournaments->save(&before, after);
  tables.arenas->save(after.code, rows);
  if (after.settings.club && (has_ended(before.status) || has_ended(after.status)))
    save_places(tables, after);
  for (const protocol::Ruling& ruling : rulings) tables.tournaments->add_to_log(after.code, ruling);
}

void TournamentHost::change(Slot& slot, const Edit& edit, const Caller& caller, Moment now) {
  const auto before = slot.live.state();
  const auto after = std::make_shared<Tournament>(*before);
  ++after->revision;
  Commit whole;
  const auto new_game = [&](const ByColor<PlayerId>& players, bool may_be_rated, std::int64_t opening) {
    const protocol::TournamentSettings& settings = before->settings;
    game::GameRecord& record = whole.games.emplace_back(games_.draft(settings.terms, players, opening, now));
    record.tournament = before->code;
    record.is_public = settings.is_public;
    record.terms.is_rated &= may_be_rated;
    record.has_chat = settings.has_chat;
    if (!settings.terms.is_slow()) record.grace = settings.grace;
    return record.code;
  };
  std::vector<protocol::Ruling> rulings;
  const auto note = [&](protocol::Ruling ruling) {
    using enum protocol::RulingKind;
    if (caller.session && !ruling.by_scorer && ruling.kind != agreed && ruling.kind != absent)
      ruling.by = protocol::Player{caller.player().profile.id};
    ruling.number = ++after->log_size;
    ruling.at = now.wall.time_since_epoch();
    rulings.push_back(std::move(ruling));
  };
  tournament::arena::Edit field(slot.live.arena.field());
  tournament::Context context{.new_game = new_game,
                              .profiles = slot.live.profiles(),
                              .note = note,
                              .random = [this] { return core_.random.next(); },
                              .now = now.wall,
                              .field = field,
                              .club = slot.live.club};
  if (caller.session) {
    context.player = caller.player().profile;
    context.is_admin = caller.player().standing.is_admin;
  }
  Objection refusal = edit(*after, context);
  if (!refusal) refusal = settle(*before, *after, context);
  const bool ends = has_ended(after->status) && !has_ended(before->status);
  if (!refusal && caller.session && !rulings.empty() && !ends && has_full_log(*before))
    refusal = why::log_full();
  if (refusal) return caller.refuse(*refusal);

  const auto objection = std::make_shared<Objection>();
  if (has_ended(before->status) && !has_ended(after->status)) {
    whole.steps.push_back(unless_too_many(after->director, core_.limits.tournaments_per_member, objection));
    whole.is_exclusive = true;
  }
  const Next next{after, std::make_shared<const tournament::arena::Changes>(field.changes())};
  whole.add([before, after, rows = next.field, rulings = std::move(rulings)](Tables& tables) {
    save_change(tables, *before, *after, *rows, rulings);
  });
  if (auto boards = rated_boards(*after); boards != rated_boards(*before)) {
    whole.add([code = after->code, boards = std::move(boards), at = now.wall](Tables& tables) {
      rate_boards(tables, code, boards, at);
    });
    whole.is_exclusive = true;
  }
  if (context.is_admin && needed_an_administrator(slot, edit, context.player, now.wall)) {
    whole.add([deed = AdminLogRow{.at = now.wall,
                                  .by = context.player.id,
                                  .action = protocol::AdminAction::manage_tournament,
                                  .subject = after->code.text()}](Tables& tables) {
      tables.moderation->note(deed);
    });
    whole.is_exclusive = true;
  }
  whole.notify(after->settings.is_arena() ? notices_for_arena(*before, *after, field.before(), now.site)
                                          : notices_for(*before, *after, whole.games, now.site));
  if (caller.session && (after->seed_of(context.player.id) || field.seat_of(context.player.id))) {
    whole.add([entrant = context.player](Tables& tables) { tables.accounts->add_guest(entrant); });
    slot.live.learn(context.player);
  }
  commit(slot, std::move(whole), next, caller, now, objection);
}

void TournamentHost::commit(Slot& slot, Commit commit, Next next, const Caller& caller, Moment now,
                            std::shared_ptr<const Objection> objection) {
  if (!core_.commits.is_open()) {
    caller.refuse(unavailable());
    return;
  }
  commit.lease = core_.shards.lease_of(Topic::of(slot.code));
  slot.is_busy = true;
  auto done = [this, &slot, caller, games = commit.games, next = std::move(next),
               objection = std::move(objection)](Committed outcome, Moment then) {
    if (!end_wait(slot, then)) {
      caller.refuse(out_of_reach());
      return;
    }
    if (outcome == Committed::stored) {
      on_stored(slot, next, games, then);
      if (caller.session) slot.live.answer(caller, then);
    } else {
      const bool is_rejected = outcome == Committed::rejected;
      caller.refuse((is_rejected && objection ? *objection : Objection()).value_or(refusal_for(outcome)));
      // Also after a rejection, whose cause may be that the store has a newer revision.
      slot.is_in_doubt = true;
      slot.rests_until =
          then.instant + (is_rejected && !caller.session ? std::chrono::minutes(1) : retry_delay);
    }
    pump(slot, then);
  };
  core_.commits.commit(std::move(commit), now.instant, std::move(done));
}

void TournamentHost::on_stored(Slot& slot, const Next& next, const std::vector<game::GameRecord>& games,
                               Moment now) {
  core_.statistics.games_started += games.size();
  for (const game::GameRecord& record : games) {
    // A live game is announced once it is in memory, where its time for a first move runs.
    if (record.terms.is_slow()) {
      games_.announce(record);
    } else {
      slot.to_read.insert(record.code);
    }
  }
  if (has_ended(next.state->status)) slot.next_full_read = now.instant;
  for (const tournament::PendingRuling& pending : next.state->pending_rulings)
    slot.to_read.insert(pending.game);
  if (next.field) slot.live.arena.install(*next.field);
  slot.live.install(next.state, now.instant);
  if (next.state->settings.is_arena()) take_attendance(slot);
}

void TournamentHost::read_games(Slot& slot, bool closes) {
  using Games = std::vector<game::NamedRecord>;
  slot.is_busy = true;
  const std::vector<GameCode> codes =
      closes ? slot.live.awaited_games() : std::vector(slot.to_read.begin(), slot.to_read.end());
  slot.to_read.clear();
  core_.store.read<Games>(
      Lane::browse, {}, [codes](const Tables& tables) { return tables.find_games(codes); },
      [this, &slot, codes, closes](const Outcome<Games>& games, Moment now) {
        if (!end_wait(slot, now)) return;
        if (games && core_.commits.is_open()) {
          slot.reads_yield_until = now.instant + Millis(100);
          take_games(slot, *games, closes, now);
        } else {
          slot.to_read.insert(codes.begin(), codes.end());
          slot.rests_until = now.instant + retry_delay;
        }
        pump(slot, now);
      });
}

void TournamentHost::take_games(Slot& slot, const std::vector<game::NamedRecord>& games, bool closes,
                                Moment now) {
  const Tournament& state = *slot.live.state();
  std::vector<GameCode> awaited = slot.live.awaited_games();
  std::ranges::sort(awaited);
  std::vector<const game::GameRecord*> ended;
  for (const game::NamedRecord& stored : games) {
    const game::GameRecord& record = stored.record;
    if (!std::ranges::binary_search(awaited, record.code)) continue;
    const auto pending =
        std::ranges::find(state.pending_rulings, record.code, &tournament::PendingRuling::game);
    if (record.has_ended()) {
      ended.push_back(&record);
      slot.announced.erase(record.code);
      for (const Color color : both_colors) slot.live.learn(stored.profiles[color]);
    } else if (pending != state.pending_rulings.end()) {
      games_.adjudicate(record.code, {game::ruling_of(pending->score)}, now);
    } else if (has_ended(state.status) && !record.both_have_moved()) {
      // Only games that had begun by the finish are played out.
      games_.adjudicate(record.code, {.spares_begun = true}, now);
    } else if (!record.terms.is_slow()) {
      games_.wake(record.code, now);
      if (record.is_in_grace() && slot.announced.insert(record.code).second) games_.announce(record);
    }
  }
  if (ended.empty() && !closes) return;
  const auto record_all = [&](Tournament& next, const tournament::Context& context) {
    record_ends(next, ended, context);
    if (closes) finish(next, context);
    return Objection();
  };
  change(slot, record_all, {}, now);
}

void TournamentHost::advance(Slot& slot, Moment now) {
  const auto state = slot.live.state();
  if (!state->has_more_rounds()) {
    const auto end = [](Tournament& next, const tournament::Context& context) {
      // Only a draft that has become pointless brings a paused one here.
      next.draft.reset();
      if (!next.is_paused) finish(next, context);
      return Objection();
    };
    change(slot, end, {}, now);
    return;
  }
  const auto begin = [this, &slot](const Outcome<tournament::Round>& round, Moment then) {
    if (!end_wait(slot, then)) return;
    const auto add_round = [&](Tournament& next, const tournament::Context& context) {
      take_pairing(next, *round, context);
      return Objection();
    };
    if (round) {
      change(slot, add_round, {}, then);
    } else {
      slot.rests_until = then.instant + retry_delay;
    }
    pump(slot, then);
  };
  slot.is_busy = true;
  // Directors take turns, so that one with many large tournaments holds up no other's round.
  const Requester director{std::make_shared<const Client>(Client{.id = state->director.value()})};
  pairing_.run<tournament::Round>(director, [state] { return pair_next(*state); }, begin);
}

}  // namespace othello::services
