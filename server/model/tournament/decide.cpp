#include "server/model/tournament/decide.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "server/model/tournament/checks.hpp"
#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/pairing.hpp"

namespace othello::tournament {

namespace {

using namespace std::chrono_literals;
using protocol::DirectorAction;
using protocol::System;

Objection unless_coherent(const Tournament& tournament) {
  const protocol::EventOptions& options = tournament.options();
  if (tournament.is_all_at_once() && (options.has_drafts() || options.finalists() > 0))
    return why::not_at_once();
  if (tournament.settings.is_paired() && options.finalists() > 0) return why::paired_games_unfit();
  if (options.last_date && (!options.date || *options.last_date < *options.date))
    return why::dates_reversed();
  return std::nullopt;
}

/// Seeds those who are there.
Objection seed_entrants(Tournament& tournament, std::optional<int> rounds) {
  const RoundFormat& format = round_format(tournament);
  if (tournament.entrants.size() < 2) return why::too_few_entrants();
  if (rounds && format.is_scheduled()) return why::round_robin_rounds_fixed();
  if (tournament.options().has_check_in() &&
      std::ranges::count_if(tournament.entrants, &Entrant::is_checked_in) < 2)
    return why::too_few_checked_in();
  std::multimap<int, Entrant, std::greater<>> by_rating;
  for (const Entrant& entrant : std::exchange(tournament.entrants, {})) {
    if (entrant.is_checked_in || !tournament.options().has_check_in()) {
      by_rating.emplace(entrant.rating, entrant);
    } else {
      tournament.absent.push_back(entrant);
    }
  }
  for (const auto& [rating, entrant] : by_rating) tournament.entrants.push_back(entrant);
  tournament.settings.rounds =
      format.rounds_for(static_cast<int>(by_rating.size()), rounds.value_or(tournament.settings.rounds));
  // Repeated in the same order, Berger's tables give someone one colour three times across the turn.
  tournament.second_cycle_shift = 1;
  tournament.takes_entries = false;
  return std::nullopt;
}

void return_to_waiting(Tournament& tournament) {
  tournament.status = Status::waiting;
  tournament.is_paused = false;
  tournament.draft.reset();
  tournament.started_at.reset();
  std::erase_if(tournament.entrants, [](const Entrant& entrant) { return entrant.has_withdrawn; });
  for (const Entrant& entrant : std::exchange(tournament.absent, {})) tournament.entrants.push_back(entrant);
  tournament.settings.rounds = round_format(tournament).rounds_for(0, tournament.settings.rounds);
  tournament.settings.starts_at.reset();
}

/// The round becomes the draft again.
Objection undo_round(Tournament& tournament, int number, const Context& context) {
  if (tournament.status != Status::playing || number != std::ssize(tournament.rounds))
    return why::undo_of_past_round();
  if (number == 0) {
    return_to_waiting(tournament);
    context.note({RulingKind::undo_start});
    return std::nullopt;
  }
  if (tournament.is_all_at_once()) return why::not_at_once();
  Round draft = tournament.rounds.back();
  for (int index = 0; index < std::ssize(draft.boards); ++index) {
    Board& board = draft.boards[index];
    if ((board.score && !is_walkover(tournament, board)) || !board.moves.empty())
      return why::round_has_results(index + 1);
    if (board.agreed && !context.is_admin) return why::result_is_agreed(index + 1);
    if (auto refusal = unless_impartial(tournament, board, context)) return refusal;
    overrule(tournament, board);
    board = {.players = board.players, .is_fixed = board.is_fixed, .return_of = board.return_of};
  }
  std::erase_if(draft.boards, [](const Board& board) { return board.return_of.has_value(); });
  tournament.rounds.pop_back();
  tournament.draft = std::move(draft);
  tournament.is_draft_stale = true;
  context.note({.kind = RulingKind::undo_round, .round = number});
  return std::nullopt;
}

Objection discard(Tournament& tournament, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (!tournament.is_imported) return why::only_imported();
  tournament.entrants.clear();
  tournament.rounds.clear();
  tournament.finalists.clear();
  tournament.status = Status::aborted;
  return std::nullopt;
}

bool is_a_member_in_person(const Entrant& entrant, const Context& context) {
  if (entrant.is_in_person()) return false;
  const protocol::Player& profile = context.profiles.at(entrant.id);
  return profile.member && !profile.is_bot();
}

void set_paused(Tournament& tournament, bool is_paused, const Context& context) {
  if (std::exchange(tournament.is_paused, is_paused) != is_paused)
    context.note({is_paused ? RulingKind::pause : RulingKind::resume});
  // A start that was held back is not one that was missed.
  if (tournament.starts_by(context.now)) tournament.settings.starts_at = context.now.time_since_epoch();
}

/// "bye_discs 40, finals 4": the settings that differ, by their names in the protocol.
std::string changes_in(const Tournament& before, const Tournament& after) {
  const auto texts_of = [](const Tournament& tournament) {
    const protocol::ChangeTournament all{{},
                                         tournament.name,
                                         tournament.settings.rounds,
                                         tournament.settings.brightwell,
                                         tournament.options()};
    std::vector<std::string> texts;
    protocol::ChangeTournament::fields(all, [&]<class T>(std::string_view name, const T& value) {
      if constexpr (std::is_same_v<T, protocol::Omittable<protocol::KeepApart>>) {
        texts.push_back(fmt::format("{} {}", name, word(value.value_or(protocol::KeepApart::nobody))));
      } else if constexpr (std::is_same_v<T, protocol::Omittable<bool>>) {
        texts.push_back(fmt::format("{} {}", name, value.value_or(false)));
      } else if constexpr (requires { value.has_value(); }) {
        texts.push_back(value ? fmt::format("{} {}", name, *value) : fmt::format("{} -", name));
      }
    });
    return texts;
  };
  const std::vector<std::string> old = texts_of(before);
  std::string changes;
  for (const std::string& text : texts_of(after)) {
    if (std::ranges::count(old, text) == 0) changes += (changes.empty() ? "" : ", ") + text;
  }
  return changes;
}

}  // namespace

Outcome<Tournament> create(const protocol::CreateTournament& request, Color default_first,
                           TournamentCode code, PlayerId director, game::WallTime now) {
  const System system = request.system.value_or(System::swiss);
  const bool is_arena = system == System::arena;
  Tournament created{.code = code,
                     .name = request.name,
                     .director = director,
                     .settings = {.system = system,
                                  .terms = request.terms(default_first),
                                  .is_public = request.is_public.value_or(false),
                                  .has_chat = request.chat.value_or(true),
                                  .takes_bots = request.bots.value_or(false),
                                  .is_over_the_board = request.over_the_board.value_or(false),
                                  .grace = request.clock && request.is_slow()
                                               ? request.clock->initial
                                               : request.grace.value_or(is_arena ? 30s : 3min),
                                  .rest = request.rest.value_or(is_arena ? 0s : 15s),
                                  .brightwell = request.brightwell.value_or(is_arena ? 0 : 6),
                                  .all_at_once = protocol::if_set(request.all_at_once.value_or(false)),
                                  .duration = request.duration,
                                  .club = request.club,
                                  .club_only = protocol::if_set(request.club_only.value_or(false)),
                                  .weekly = protocol::if_set(request.weekly.value_or(false))},
                     .created_at = now};
  if (!is_arena) {
    created.settings.rounds = round_format(created).rounds_for(0, request.rounds.value_or(0));
    created.settings.options.update(request.options);
  }
  if (request.games_per_pairing == 2) {
    created.settings.games_per_pairing = 2;
    created.settings.terms.is_balanced = true;
  }
  if (request.starts_at == game::Millis{}) return why::start_out_of_range();
  if (auto refusal = set_start(created, request.starts_at.value_or(game::Millis{}), now)) return *refusal;
  if (auto refusal = unless_coherent(created)) return *refusal;
  return created;
}

Objection start(Tournament& tournament, std::optional<int> rounds, const Context& context) {
  if (tournament.status != Status::waiting) return why::tournament_started();
  if (auto refusal = tournament.settings.is_arena() ? std::nullopt : seed_entrants(tournament, rounds))
    return refusal;
  tournament.status = Status::playing;
  tournament.started_at = context.now;
  if (tournament.has_begun_all()) tournament.invited.clear();
  context.note({RulingKind::start});
  return std::nullopt;
}

Objection settle(const Tournament& before, Tournament& after, const Context& context) {
  after.arena = context.field.totals(before.arena);
  add_return_games(after, context);
  if (fits_its_bracket(before) && !fits_its_bracket(after)) return why::finals_depend_on_it();
  if (before.entrants != after.entrants || before.absent != after.absent) tell_apart(after, context.profiles);
  const auto is_co_director = [&](PlayerId player) {
    return std::ranges::count(after.co_directors, player) > 0;
  };
  if (std::ranges::count(after.serving, context.player.id) == 0) after.serving.push_back(context.player.id);
  std::erase_if(after.serving, std::not_fn(is_co_director));
  const auto director = context.profiles.find(after.director);
  for (Entrant& entrant : after.entrants) {
    entrant.is_out_for_absence &= entrant.has_withdrawn;
    // A bot's tournament is its owner's.
    entrant.has_directed |= director != context.profiles.end() && director->second.person() == entrant.id;
    if (entrant.is_in_person() && !entrant.key) entrant.key = context.new_key();
    entrant.missed_no_pairing &= after.next_round() > after.settings.rounds;
    entrant.has_directed |= after.is_directed_by(entrant.id) || context.is_organiser(entrant.id);
  }
  if (before.draft && after.draft && changes_pairing(before, after)) after.is_draft_stale = true;
  if (before.draft != after.draft || before.is_draft_stale != after.is_draft_stale) ++after.draft_revision;
  return std::nullopt;
}

Objection apply(Tournament& tournament, const protocol::ChangeTournament& request, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  const Tournament before = Heading::of(tournament).tournament;
  protocol::TournamentSettings& settings = tournament.settings;
  const bool is_in_finals = tournament.is_in_finals();
  if (request.rounds && *request.rounds != settings.rounds) {
    if (round_format(tournament).is_scheduled()) return why::round_robin_rounds_fixed();
    if (has_ended(tournament.status)) return why::tournament_over();
    if (is_in_finals) return why::finals_begun();
    if (*request.rounds < std::ssize(tournament.rounds))
      return why::rounds_already_paired(tournament.rounds.size());
    settings.rounds = *request.rounds;
  }
  if (request.starts_at && request.starts_at != settings.starts_at.value_or(game::Millis{})) {
    if (auto refusal = set_start(tournament, *request.starts_at, context.now)) return refusal;
  }
  tournament.name = request.name.value_or(tournament.name);
  settings.brightwell = request.brightwell.value_or(settings.brightwell);
  settings.options.update(request.options);
  if (finals_format(before) != finals_format(tournament)) {
    if (has_ended(tournament.status)) return why::tournament_over();
    if (is_in_finals) return why::finals_begun();
  }
  if (auto refusal = unless_coherent(tournament)) return refusal;
  if (std::string text = changes_in(before, tournament);
      !text.empty() && tournament.status != Status::waiting)
    context.note({.kind = RulingKind::settings, .text = std::move(text)});
  return std::nullopt;
}

Objection apply(Tournament& tournament, const protocol::DirectTournament& request, const Context& context) {
  if (request.action == DirectorAction::discard) return discard(tournament, context);
  if (auto refusal = unless_directing_unfinished(tournament, context)) return refusal;
  switch (request.action) {
    case DirectorAction::start: return start(tournament, request.rounds, context);
    case DirectorAction::undo_round: return undo_round(tournament, request.round.value_or(0), context);
    case DirectorAction::discard:
    case DirectorAction::reopen: return why::not_finished();
    case DirectorAction::finish: finish(tournament, context); break;
    case DirectorAction::pause:
    case DirectorAction::resume:
      set_paused(tournament, request.action == DirectorAction::pause, context);
      break;
    case DirectorAction::open_entries:
    case DirectorAction::close_entries:
      if (request.action == DirectorAction::open_entries && tournament.has_begun_all())
        return why::tournament_started();
      tournament.takes_entries = request.action == DirectorAction::open_entries;
      break;
  }
  return std::nullopt;
}

/// It comes back paused, or it would finish again at once.
Objection apply(Tournament& tournament, const Reopen& request, const Context& context) {
  if (auto refusal = unless_director(tournament, context)) return refusal;
  if (!has_ended(tournament.status)) return why::not_finished();
  if (tournament.is_imported) return why::imported_is_closed();
  if (tournament.status == Status::aborted) tournament.finished_at.reset();
  tournament.status = Status::playing;
  tournament.is_paused = true;
  for (Round& round : tournament.present_rounds()) {
    for (Board& board : round.boards) {
      // An aborted game cannot go on, so its board stays 0-0 until it is restarted.
      if (board.was_cut_short && !board.game) board.score.reset();
      board.was_cut_short = false;
    }
  }
  for (const PlayerId leaver : request.leavers) {
    std::erase(tournament.co_directors, leaver);
    std::erase_if(tournament.absent, [leaver](const Entrant& entrant) { return entrant.id == leaver; });
    if (const auto seed = tournament.seed_of(leaver)) take_out(tournament, *seed);
  }
  if (tournament.rounds.empty()) return_to_waiting(tournament);
  context.note({RulingKind::reopen});
  return std::nullopt;
}

void finish(Tournament& tournament, const Context& context) {
  const bool has_begun =
      tournament.settings.is_arena() ? tournament.started_at.has_value() : !tournament.rounds.empty();
  tournament.status = has_begun ? Status::finished : Status::aborted;
  tournament.finished_at = context.now;
  tournament.takes_entries = tournament.is_paused = false;
  tournament.invited.clear();
  tournament.draft.reset();
  for (Round& round : tournament.present_rounds()) {
    for (Board& board : round.boards) {
      if (board.score || (tournament.settings.terms.is_rated && board.is_live())) continue;
      overrule(tournament, board);
      board.score = ByColor<int>{};
      board.was_cut_short = true;
    }
  }
  context.note({RulingKind::finish});
}

void take_pairing(Tournament& tournament, Round round, const Context& context) {
  if (!tournament.draft && !tournament.options().has_drafts())
    return begin_round(tournament, std::move(round), context);
  tournament.draft = std::move(round);
  tournament.is_draft_stale = false;
}

void begin_round(Tournament& tournament, Round round, const Context& context) {
  if (std::ssize(tournament.rounds) == tournament.settings.rounds)
    tournament.finalists = qualifiers_of(tournament);
  tournament.draft.reset();
  tournament.rounds.push_back(std::move(round));
  while (tournament.is_all_at_once() && std::ssize(tournament.rounds) < tournament.settings.rounds)
    tournament.rounds.push_back(round_format(tournament).pair(tournament));
  for (Round& begun : tournament.present_rounds()) {
    // Nobody sits a round out, and a bye would be a point for everyone before the first move.
    if (tournament.is_all_at_once()) begun.byes.clear();
    for (Board& board : begun.boards) {
      board.is_rated = tournament.rates_real_boards() && std::ranges::all_of(both_colors, [&](Color color) {
                         return is_a_member_in_person(tournament.entrants[board.players[color]], context);
                       });
      if (!board.score) seat(tournament, board, context);
    }
  }
}

}  // namespace othello::tournament
