#include "tests/sim/bot.hpp"

#include <algorithm>
#include <chrono>
#include <variant>

#include <fmt/format.h>

namespace othello::sim {

using namespace std::chrono_literals;
using namespace protocol;

namespace {

WantedTerms timed(Millis initial, Millis increment, bool is_rated) {
  if (marks_rated(initial) != is_rated) initial += 1ms;
  return {.clock = TimeControl{initial, increment}, .rated = is_rated};
}

WantedTerms slow(Millis time, bool is_rated) {
  WantedTerms terms = timed(time, 0s, is_rated);
  terms.clock.value().per_move = true;
  return terms;
}

}  // namespace

void Bot::join(GameCode code) {
  if (!forgotten_.contains(code)) send(Join{{code}, !is_in_a_pocket_});
}

void Bot::act_later() {
  const bool dozes = !club_.is_closing && events_.one_in(150);
  events_.after(dozes ? events_.between(3000, 20'000) : events_.between(20, 500), [this] {
    act();
    act_later();
  });
}

void Bot::send(const Request& request) {
  line_->machine->send(line_, request);
  if (!club_.is_closing && events_.one_in(20)) line_->machine->send(line_, request);
}

void Bot::connect() {
  line_ = site_.connect();
  is_welcomed_ = false;
  games_.clear();
  if (!line_) return;
  line_->on_message = [this](const ServerMessage& message) { on_message(message); };
  Hello hello{.token = token_};
  if (token_.empty()) {
    hello = events_.one_in(3) ? Hello{}
                              : Hello{.name = fmt::format("Member {}", ++club_.names),
                                      .password = "a password",
                                      .registers = true};
  }
  line_->machine->send(line_, hello);
}

void Bot::on_message(const ServerMessage& message) {
  if (const auto* welcome = std::get_if<Welcome>(&message)) {
    on_welcome(*welcome);
  } else if (const auto* challenge = std::get_if<ChallengeNews>(&message)) {
    on_challenge(*challenge);
  } else if (const auto* joined = std::get_if<Joined>(&message)) {
    // A `leave` may have been sent after the request that this answers.
    if (joined->color && !forgotten_.contains(joined->game)) games_[joined->game].color = joined->color;
  } else if (const auto* started = std::get_if<GameStarted>(&message)) {
    join(started->game);
  } else if (const auto* room = std::get_if<Room>(&message)) {
    if (games_.contains(room->game)) games_[room->game].room = *room;
  } else if (const auto* state = std::get_if<State>(&message)) {
    if (games_.contains(state->game)) games_[state->game].state = *state;
    if (state->status == Status::waiting) club_.invites.push_back(state->game);
  } else if (const auto* news = std::get_if<TournamentNews>(&message)) {
    std::vector<TournamentCode>& known = news->arena ? club_.arenas : club_.tournaments;
    if (std::ranges::count(known, news->tournament) == 0) known.push_back(news->tournament);
  } else if (const auto* error = std::get_if<Error>(&message)) {
    on_error(*error);
  }
}

void Bot::on_welcome(const Welcome& welcome) {
  token_ = welcome.token;
  is_welcomed_ = true;
  is_member_ = welcome.player.member.has_value();
  for (const GameCode code : welcome.games) join(code);
  if (is_in_a_pocket_) send(SubscribePush{.endpoint = welcome.player.id.text()});
}

void Bot::on_challenge(const ChallengeNews& challenge) {
  if (challenge.status != ChallengeStatus::open || club_.is_closing) return;
  events_.one_in(4) ? send(DeclineChallenge{challenge.challenge})
                    : send(AcceptChallenge{challenge.challenge});
}

void Bot::on_error(const Error& error) {
  if (error.code == ErrorCode::bad_token) throw Violation("a token that was issued is refused");
  // Starting afresh is the simplest way to learn what an unconfirmed request did.
  const bool is_lost = error.code == ErrorCode::unavailable && !(error.game && games_.contains(*error.game));
  if (is_lost || (!is_welcomed_ && error.reason == "change_rejected")) line_->machine->cut(line_);
}

void Bot::act() {
  if (!line_ || line_->is_broken) {
    if (club_.is_closing || events_.one_in(10)) connect();
    return;
  }
  if (site_.is_calm()) check_up_to_date();
  if (!is_welcomed_) return;
  // Also at closing time: a request sent on a broken line may have made a game that only `welcome` tells of.
  if (events_.one_in(200)) {
    line_->machine->cut(line_);
    return;
  }
  if (!club_.is_closing && games_.size() < 3 && events_.one_in(8)) find_game();
  if (!club_.is_closing && events_.one_in(25)) visit_arena();
  for (const auto& [code, game] : std::map(games_)) {
    if (game.state) act_in(code, game);
  }
}

void Bot::check_up_to_date() const {
  const Instant long_ago = events_.now() - 5s;
  line_->ledger.check_answered(long_ago);
  for (const auto& [code, game] : games_) {
    const game::GameRecord& record = *site_.games().find(code);
    if (game.state && game.state->version < record.version &&
        testing::FakeTime::instant_of(record.updated_at) < long_ago)
      throw Violation("a follower has not caught up with game " + code.text());
  }
}

void Bot::visit_tournament() {
  if (is_member_ && club_.tournaments.size() == 1 && events_.one_in(3)) {
    send(CreateTournament{
        slow(2h, events_.one_in(2)), "League", System::round_robin, {}, {}, {}, {}, {}, {}, {}, {}, true});
  } else if (is_member_ && club_.tournaments.size() < 2) {
    send(CreateTournament{timed(20s, 0s, events_.one_in(2)), "Cup", System::swiss, 2, true, true, false,
                          false, events_.one_in(3) ? 1s : 10s, 1s});
  } else if (!club_.tournaments.empty()) {
    const AboutTournament about{club_.tournaments[events_.below(club_.tournaments.size())]};
    events_.one_in(2) ? send(Enter{about}) : send(WatchTournament{about});
    if (is_member_) send(DirectTournament{about, DirectorAction::start});
  }
}

void Bot::visit_arena() {
  if (is_member_ && club_.arenas.empty()) {
    CreateTournament request{timed(20s, 0s, events_.one_in(2)), "Arena", System::arena};
    request.duration = events_.between(90'000, 170'000);
    request.grace = events_.one_in(3) ? 2s : 10s;
    request.games_per_pairing = events_.one_in(3) ? 2 : 1;
    request.starts_at = events_.time().now().wall.time_since_epoch() + 5s;
    return send(request);
  }
  if (club_.arenas.empty()) return;
  const AboutTournament about{club_.arenas.front()};
  switch (events_.below(8)) {
    case 0: return send(Withdraw{about});
    case 1: return send(WatchTournament{about});
    case 2: return send(AskStandings{about});
    default: return send(Enter{about});
  }
}

void Bot::find_slow_game() {
  const WantedTerms terms = slow(events_.one_in(2) ? 1h : 2h, is_member_ && events_.one_in(2));
  // `create` and `seek` follow their game in sight.
  if (is_in_a_pocket_ || events_.one_in(3)) {
    send(Challenge{terms, fmt::format("Member {}", 1 + events_.below(club_.names + 1))});
  } else {
    events_.one_in(2) ? send(Seek{terms}) : send(Create{terms});
  }
}

void Bot::leave_line(GameCode code, const Known& game) {
  const State& state = game.state.value();
  std::vector<std::string> lines;
  for (const Square move : state.legal) {
    Game line(Position{state.board, state.turn.value()});
    if (line.play(move) && !line.is_over())
      lines.push_back(move.text() + (*line.legal_moves().begin()).text());
  }
  send(SetConditionalMoves{{code}, lines, state.version});
}

void Bot::find_game() {
  if (events_.one_in(4)) return find_slow_game();
  if (events_.one_in(4)) {
    visit_tournament();
    return;
  }
  if (!club_.invites.empty() && !events_.one_in(3)) {
    const GameCode code = club_.invites[club_.invites.size() - 1 -
                                        events_.below(std::min<std::size_t>(club_.invites.size(), 4))];
    events_.one_in(5) ? send(Watch{{code}, !is_in_a_pocket_}) : join(code);
    return;
  }
  if (events_.one_in(5)) {
    send(Seek{timed(30s, 0s, is_member_)});
    return;
  }
  Create create{.wanted = {.first = both_colors[events_.below(2)]}, .is_public = events_.one_in(2)};
  // Level 1 looks one move ahead, which no real time can cut short.
  if (events_.one_in(6)) create.computer = 1;
  if (!events_.one_in(4)) {
    const bool is_rated = is_member_ && !create.computer && events_.one_in(2);
    const Millis increment = events_.one_in(2) ? 0ms : 300ms;
    const WantedTerms terms = timed(events_.between(2000, 40'000), increment, is_rated);
    create.wanted.clock = terms.clock;
    create.wanted.rated = terms.rated;
  }
  send(create);
  if (events_.one_in(10)) send(WatchLobby{});
}

void Bot::act_in(GameCode code, const Known& game) {
  const State& state = game.state.value();
  if (!club_.is_closing) meddle(code, game);
  if (game.room.settings.is_slow() && state.status == Status::playing && !club_.is_closing) {
    if (state.turn != game.color && events_.one_in(10)) leave_line(code, game);
    if (is_member_ && events_.one_in(60)) send(AskVacation{static_cast<int>(events_.below(2))});
    if (events_.one_in(100)) {
      forgotten_.insert(code);
      send(Leave{{code}});
      games_.erase(code);
      return;
    }
  }
  if (has_ended(state.status) && events_.one_in(10)) {
    send(Leave{{code}});
    games_.erase(code);
  } else if (state.status == Status::waiting && (club_.is_closing || events_.one_in(100))) {
    send(Abort{{code}});
  } else if (state.turn && state.turn == game.color) {
    auto square = state.legal.begin();
    for (auto skip = events_.below(state.legal.size()); skip > 0; --skip) ++square;
    send(Move{{code}, *square, state.version});
  }
}

void Bot::meddle(GameCode code, const Known& game) {
  for (const OfferKind kind : {OfferKind::draw, OfferKind::takeback, OfferKind::rematch}) {
    const bool is_asked = game.room.offers[kind] && game.room.offers[kind] != game.color;
    const bool is_fitting = has_ended(game.state.value().status) == (kind == OfferKind::rematch);
    if (is_asked) {
      events_.one_in(kind == OfferKind::draw ? 6 : 2) ? send(Accept{{{code}, kind}})
                                                      : send(Decline{{{code}, kind}});
    } else if (is_fitting && events_.one_in(kind == OfferKind::rematch ? 15 : 80)) {
      send(Offer{{{code}, kind}});
    }
  }
  if (game.room.claim && events_.one_in(4)) send(Claim{{code}});
  if (events_.one_in(1000)) send(Resign{{code}});
  if (events_.one_in(300)) send(Abort{{code}});
  if (events_.one_in(100)) send(Say{{code}, "hm"});
}

}  // namespace othello::sim
