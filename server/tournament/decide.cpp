#include "server/tournament/decide.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"
#include "server/tournament/pairing.hpp"

namespace othello::tournament {

namespace {

using namespace std::chrono_literals;
using protocol::DirectorAction;
using protocol::ErrorCode;
using protocol::Refusal;
using protocol::System;

void allow_if(bool condition, const char* otherwise) {
  if (!condition) throw Refusal{ErrorCode::not_allowed, otherwise};
}

void require_director(const Tournament& tournament, const Context& context) {
  if (context.player.id != tournament.director && !context.is_admin)
    throw Refusal{ErrorCode::forbidden, "only the tournament's director can do that"};
}

void require_unfinished(const Tournament& tournament) {
  allow_if(!has_ended(tournament.status), "the tournament is over");
}

std::optional<Seed> seed_like(const Tournament& tournament, const Entrant& entrant) {
  if (!entrant.is_in_person()) return tournament.seed_of(entrant.id);
  const std::string key = protocol::name_key(entrant.name);
  for (Seed seed = 0; seed < std::ssize(tournament.entrants); ++seed) {
    if (tournament.entrants[seed].is_in_person() && protocol::name_key(tournament.entrants[seed].name) == key)
      return seed;
  }
  return std::nullopt;
}

/// One who is in already stays as they are.
void admit(Tournament& tournament, const Entrant& entrant, const protocol::Player& profile, bool reinstates) {
  const protocol::TournamentSettings& settings = tournament.settings;
  if (const auto seed = seed_like(tournament, entrant)) {
    tournament.entrants[*seed].has_withdrawn &= !reinstates;
    return;
  }
  if (settings.terms.is_rated && !profile.member)
    throw Refusal{ErrorCode::members_only,
                  fmt::format("the tournament is rated, and {} is not a member", quote(profile.name))};
  if (profile.is_bot() && !settings.takes_bots)
    throw Refusal{ErrorCode::forbidden, "the tournament is not open to bots"};
  allow_if(std::ssize(tournament.entrants) < protocol::most_entrants,
           "the tournament is full, at 512 players");
  const bool has_schedule = tournament.status == Status::playing && settings.system != System::swiss;
  allow_if(!has_schedule || std::ssize(tournament.entrants) < round_robin_seats(settings),
           "the round robin has started, and has no free seat");
  tournament.entrants.push_back(entrant);
}

void start(Tournament& tournament) {
  allow_if(tournament.status == Status::waiting, "the tournament has started already");
  allow_if(tournament.entrants.size() > 1, "a tournament needs two players");
  std::multimap<int, Entrant, std::greater<>> by_rating;
  for (const Entrant& entrant : tournament.entrants) by_rating.emplace(entrant.rating, entrant);
  tournament.entrants.clear();
  for (const auto& [rating, entrant] : by_rating) tournament.entrants.push_back(entrant);
  protocol::TournamentSettings& settings = tournament.settings;
  if (settings.system != System::swiss)
    settings.rounds = round_robin_rounds(settings.system, static_cast<int>(by_rating.size()));
  tournament.status = Status::playing;
  tournament.takes_entries = false;
}

/// Takes the board off its game, if that is still on.
void overrule(Tournament& tournament, const Board& board, ByColor<int> score = {}) {
  if (board.game && !board.score) tournament.loose_ends.push_back({*board.game, score});
}

Board& board_at(Tournament& tournament, int round, int board) {
  allow_if(board >= 1 && board <= std::ssize(round_numbered(tournament, round).boards),
           "that round has no such board");
  return tournament.rounds[round - 1].boards[board - 1];
}

void seat(const Tournament& tournament, Board& board, const Context& context) {
  const Entrant& black = tournament.entrants[board.players.black];
  const Entrant& white = tournament.entrants[board.players.white];
  // A board that has a result may have changed ratings already.
  const bool may_be_rated = !std::exchange(board.score, std::nullopt);
  if (!tournament.settings.is_over_the_board && !black.is_in_person() && !white.is_in_person())
    board.game = context.new_game({black.id, white.id}, may_be_rated);
}

}  // namespace

const Round& round_numbered(const Tournament& tournament, int number) {
  allow_if(number >= 1 && number <= std::ssize(tournament.rounds), "that round has not been paired");
  return tournament.rounds[number - 1];
}

Tournament create(const protocol::CreateTournament& request, Color default_first, TournamentCode code,
                  PlayerId director, game::WallTime now) {
  const System system = request.system.value_or(System::swiss);
  return {.code = code,
          .name = request.name,
          .director = director,
          .settings = {.system = system,
                       .rounds = system == System::swiss ? request.rounds.value_or(5) : 0,
                       .terms = request.terms(default_first),
                       .is_public = request.is_public.value_or(false),
                       .has_chat = request.chat.value_or(true),
                       .takes_bots = request.bots.value_or(false),
                       .is_over_the_board = request.over_the_board.value_or(false),
                       .grace = request.grace.value_or(3min),
                       .rest = request.rest.value_or(15s),
                       .brightwell = request.brightwell.value_or(6)},
          .created_at = now};
}

void apply(Tournament& tournament, const protocol::Enter& /*request*/, const Context& context) {
  const auto seed = tournament.seed_of(context.player.id);
  if (seed && !tournament.entrants[*seed].has_withdrawn) return;
  require_unfinished(tournament);
  allow_if(tournament.takes_entries, "entries are closed: ask the director");
  admit(tournament,
        {.id = context.player.id, .rating = context.player.member.value_or(protocol::Membership{}).rating},
        context.player, /*reinstates=*/true);
}

void apply(Tournament& tournament, const protocol::Withdraw& request, const Context& context) {
  const PlayerId player = request.player.value_or(context.player.id);
  if (player != context.player.id) require_director(tournament, context);
  require_unfinished(tournament);
  const auto seed = tournament.seed_of(player);
  if (!seed) throw Refusal{ErrorCode::no_such_player, "that player has not entered"};
  if (tournament.status == Status::waiting) {
    tournament.entrants.erase(tournament.entrants.begin() + *seed);
  } else {
    tournament.entrants[*seed].has_withdrawn = true;
  }
}

void apply(Tournament& tournament, const Admit& request, const Context& context) {
  require_director(tournament, context);
  require_unfinished(tournament);
  for (const auto& [entrant, profile] : request.newcomers)
    admit(tournament, entrant, profile, request.reinstates);
}

void apply(Tournament& tournament, const protocol::DirectTournament& request, const Context& context) {
  require_director(tournament, context);
  require_unfinished(tournament);
  switch (request.action) {
    case DirectorAction::start: start(tournament); break;
    case DirectorAction::finish: finish(tournament); break;
    case DirectorAction::pause:
    case DirectorAction::resume: tournament.is_paused = request.action == DirectorAction::pause; break;
    case DirectorAction::open_entries:
    case DirectorAction::close_entries:
      tournament.takes_entries = request.action == DirectorAction::open_entries;
      break;
  }
}

void apply(Tournament& tournament, const protocol::SetResult& request, const Context& context) {
  require_director(tournament, context);
  Board& board = board_at(tournament, request.round, request.board);
  overrule(tournament, board, request.score);
  board.score = request.score;
}

void apply(Tournament& tournament, const protocol::RestartBoard& request, const Context& context) {
  require_director(tournament, context);
  require_unfinished(tournament);
  Board& board = board_at(tournament, request.round, request.board);
  allow_if(request.round == std::ssize(tournament.rounds),
           "only a board of the present round can be restarted");
  for (const Color color : both_colors)
    allow_if(!tournament.entrants[board.players[color]].has_withdrawn, "one of its players has withdrawn");
  overrule(tournament, board);
  seat(tournament, board, context);
}

void finish(Tournament& tournament) {
  tournament.status = tournament.rounds.empty() ? Status::aborted : Status::finished;
  tournament.takes_entries = tournament.is_paused = false;
  if (tournament.rounds.empty()) return;
  for (Board& board : tournament.rounds.back().boards) {
    overrule(tournament, board);
    board.score = board.score.value_or(ByColor<int>{});
  }
}

void begin_round(Tournament& tournament, Round round, const Context& context) {
  for (Board& board : round.boards) seat(tournament, board, context);
  tournament.rounds.push_back(std::move(round));
}

void record_end(Tournament& tournament, const game::GameRecord& record) {
  std::erase_if(tournament.loose_ends, [&](const LooseEnd& loose) { return loose.game == record.code; });
  for (Board& board : tournament.rounds.back().boards) {
    if (board.is_live() && board.game == record.code)
      board.score = record.result ? record.result->score : ByColor<int>{};
  }
}

}  // namespace othello::tournament
