// Keeps an outside engine at its games. It acts only on what the server last said, so it can pick up after
// any refusal, lost connection or restart.

#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>

#include <fmt/format.h>
#include <poll.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/commands/bot_entry.hpp"
#include "clients/cli/commands/bot_games.hpp"
#include "clients/cli/commands/bot_twins.hpp"
#include "clients/cli/connection/patience.hpp"
#include "clients/cli/play/narration.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using protocol::GameCode;
using protocol::OfferKind;
using protocol::Status;

struct Interrupted {};

/// The server keeps the fault for the bot's owner.
protocol::Resign resignation_for(GameCode game, const bridge::EngineError& error) {
  protocol::Resign request{{game}, protocol::Fault::crash};
  if (error.fault() == bridge::Fault::time) request.fault = protocol::Fault::time;
  if (error.fault() == bridge::Fault::illegal_move) request.fault = protocol::Fault::illegal_move;
  request.detail = printable(cut_to(error.what(), 250));
  return request;
}

class Bot {
 public:
  Bot(const Invocation& how, BotOrders orders)
      : how_(how), identity_(how.identity), orders_(std::move(orders)) {
    if ((orders_.game || plays_computer()) && !orders_.games) orders_.games = 1;
    orders_.seat.is_public = !plays_computer();
    orders_.skips_lobby |= orders_.tournament.has_value();
    orders_.engine.while_waiting = [this] {
      listen(0ms);
      if (thinking_in_ && games_.seats.at(*thinking_in_).has_lost_on_time())
        throw bridge::EngineError(bridge::Fault::time, "the engine had not answered when its time ran out");
    };
  }
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;

  void run() {
    catch_interrupts();
    try {
      begin();
      while (!orders_.games || games_.ended < *orders_.games || games_.under_way() > 0 || entry_.has_board())
        listen(act() ? 0ms : 200ms);
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the usual way to stop
    } catch (const std::exception&) {
      leave();
      throw;
    }
    leave();
    if (plays_computer() && games_.ended > 1 && !how_.as_json) {
      std::cout << fmt::format("In {} games: {} won, {} drawn, {} lost.\n", games_.ended, games_.won,
                               games_.ended - games_.won - games_.lost, games_.lost);
    }
  }

 private:
  bool plays_computer() const { return orders_.seat.computer.has_value(); }

  /// The engine comes first, so that one which does not start takes no seat.
  void begin() {
    engine_ = start_engine(orders_.engine);
    identity_.on_signed_in = [] {};
    const bool is_named = !identity_.name.empty();
    if (!is_named) identity_.name = name_for(engine_->name());
    // A player of its own, so that it never takes over its owner's games.
    if (!identity_.keyring.is_given())
      identity_.keyring =
          Keyring(Keyring::default_folder(), identity_.destination.address, identity_.name + "/bot");
    if (const auto game = orders_.game ? look_up(identity_, *orders_.game) : std::nullopt) {
      if (game->room.settings.position && !engine_->takes_positions())
        throw std::runtime_error("that game starts from a set-up position, which a GTP engine cannot play");
    }
    try {
      sign_in();
    } catch (const Refused& refusal) {
      if (is_named || refusal.code() != protocol::ErrorCode::name_taken) throw;
      throw std::runtime_error(
          fmt::format("the engine's name, {}, is taken: if by your bot account, put its token in "
                      "OTHELLO_TOKEN; otherwise give --name",
                      quote(identity_.name)));
    }
    if (orders_.tournament == protocol::league_code) refuse_second_process(identity_, *client_);
    take_seats();
    if (orders_.tournament) {
      client_->ask(protocol::Enter{{*orders_.tournament}},
                   [this](const Incoming& incoming) { take(incoming); });
      how_.tell(how_.style.nameplate(client_->welcome().player) +
                (orders_.tournament == protocol::league_code
                     ? " is in the league, and waits for another bot.\n"
                     : " has entered the tournament.\n"));
    } else if (orders_.skips_lobby)
      how_.tell(how_.style.nameplate(client_->welcome().player) + " is waiting for challenges.\n");
  }

  static std::string name_for(const std::string& engine) try {
    return protocol::clean_name(engine);
  } catch (const protocol::Refusal&) {
    return "Engine";
  }

  void connect() {
    sign_in();
    take_seats();
  }

  void sign_in() {
    auto client = std::make_unique<Client>(identity_.destination);
    if (token_.empty()) {
      client->sign_in(identity_, Persona::first);
    } else {
      client->greet({.token = token_});
    }
    token_ = client->welcome().token;
    client_ = std::move(client);
    back_off_ = {};
  }

  void take_seats() {
    // Other games of this player are another bot's, unless that is gone.
    for (const GameCode code : orders_.game ? std::vector{*orders_.game} : client_->welcome().games) {
      if (!games_.seats.contains(code) &&
          (orders_.game ? games_.ended == 0 : !plays_computer() && is_orphan(identity_, *client_, code)))
        games_.seats[code] = {};
    }
    for (const auto& [code, seat] : std::map(games_.seats)) enter(protocol::Join{{code}});
    if (orders_.tournament) enter(protocol::WatchTournament{{*orders_.tournament}});
  }

  void enter(const protocol::Request& request) {
    const auto take_in = [this](const Incoming& incoming) { take(incoming); };
    take(client_->ask(request, take_in));
    // By the answer to this, the game's state has come.
    client_->ask(protocol::Ping{}, take_in);
  }

  /// Runs `step`, which talks to the server, and takes a lost connection in its stride.
  void online(const std::function<void()>& step) {
    const auto lose = [this](const char* cause) {
      if (client_) std::cerr << fmt::format("Disconnected: {}. Reconnecting...\n", how_.style.safe(cause));
      client_.reset();
      back_off_.fail();
    };
    try {
      step();
    } catch (const LinkError& loss) {
      lose(loss.what());
    } catch (const Refused& refusal) {
      if (!passes_with_time(refusal.code())) throw;
      lose(refusal.what());
    }
  }

  void listen(protocol::Millis patience) {
    pollfd socket{client_ ? client_->descriptor() : -1, POLLIN, 0};
    ::poll(&socket, 1, static_cast<int>(patience.count()));
    if (was_interrupted()) throw Interrupted{};
    if (token_.empty()) return;
    online([this] {
      if (!client_ && back_off_.is_over()) connect();
      while (const auto incoming = client_ ? client_->receive() : std::nullopt) take(*incoming);
    });
  }

  void take(const Incoming& incoming) {
    if (!incoming.message) return;
    throw_if_dismissed(incoming);
    const protocol::ServerMessage& message = *incoming.message;
    if (how_.as_json && !std::holds_alternative<protocol::Ok>(message))
      std::cout << printable(incoming.json) << '\n' << std::flush;
    if (const auto* joined = std::get_if<protocol::Joined>(&message)) {
      games_.seats[joined->game].view.color = joined->color;
    } else if (const auto* event = std::get_if<protocol::TournamentNews>(&message)) {
      take_tournament(*event);
    } else if (const auto* started = std::get_if<protocol::GameStarted>(&message)) {
      if (started->tournament && started->tournament == orders_.tournament) entry_.add_board(started->game);
    } else if (const auto* place = std::get_if<protocol::ArenaPlace>(&message)) {
      entry_.take(*place);
    } else if (const auto* news = std::get_if<protocol::ChallengeNews>(&message)) {
      if (news->status == protocol::ChallengeStatus::open && news->to.id == client_->welcome().player.id)
        challenges_.push_back(*news);
    } else if (const auto* room = std::get_if<protocol::Room>(&message);
               room != nullptr && games_.seats.contains(room->game)) {
      games_.seats[room->game].view.room = *room;
      games_.seats[room->game].view.room_came = Clock::now();
    } else if (const auto* state = std::get_if<protocol::State>(&message);
               state != nullptr && games_.seats.contains(state->game)) {
      take_state(games_.seats[state->game], *state);
    }
  }

  void take_tournament(const protocol::TournamentNews& news) {
    entry_.take(news, client_->welcome().player.id);
    if (const auto report = entry_.take_report()) how_.tell(*report + "\n");
    if (has_ended(news.status)) orders_.games = 0;
  }

  void take_state(BotSeat& seat, const protocol::State& state) {
    const bool is_news = !std::exchange(seat.has_state, true) || seat.view.state.status != state.status;
    if (is_news || seat.view.state.ply != state.ply) seat.turn_began = Clock::now();
    seat.view.state = state;
    seat.view.state_came = Clock::now();
    if (!is_news) return;
    games_.ended +=
        state.status == Status::finished || (orders_.game && state.status == Status::aborted) ? 1 : 0;
    if (state.status == Status::finished && seat.view.game().is_over()) faults_running_ = 0;
    if (state.result && state.result->winner)
      ++(state.result->winner == seat.view.color ? games_.won : games_.lost);
    if (!how_.as_json)
      std::cout << fmt::format("{}: {}\n", state.game.text(), news_of(seat.view)) << std::flush;
  }

  std::string news_of(const View& view) const {
    const Color color = view.color.value_or(Color::white);
    if (view.state.result) return records::result_sentence(*view.state.result, view.state.discs);
    if (view.has_ended()) return "aborted.";
    if (const auto& other = view.room.players[opponent(color)])
      return fmt::format("playing {} against {}.", title(color), how_.style.nameplate(*other));
    return fmt::format("{} is waiting in the lobby, at {}/g/{}",
                       how_.style.nameplate(client_->welcome().player), site_url(how_, *client_),
                       view.state.game.text());
  }

  void open_a_seat() try {
    if (Clock::now() < next_seat_) return;
    protocol::Create seat = orders_.seat;
    // Colours take turns, so that the score of a series is fair.
    if (plays_computer() && orders_.games > 1 && seat.color == protocol::ColorChoice::random)
      seat.color = games_.ended % 2 == 0 ? protocol::ColorChoice::white : protocol::ColorChoice::black;
    enter(seat);
  } catch (const Refused& refusal) {
    if (!passes_with_time(refusal.code())) throw;
    std::cerr << fmt::format("No seat yet: {}.\n", how_.style.safe(refusal.what()));
    next_seat_ = Clock::now() + 30s;
  }

  void answer_challenge() {
    const protocol::ChallengeNews news = challenges_.front();
    const protocol::ChallengeId challenge = news.challenge;
    challenges_.pop_front();
    const bool is_welcome = !orders_.game && !orders_.tournament && !plays_computer() &&
                            games_.has_room(orders_) &&
                            (!news.terms.is_slow() || games_.takes_slow_game(orders_, news.from.id));
    std::optional<GameCode> started;
    try {
      client_->ask(is_welcome ? protocol::Request(protocol::AcceptChallenge{challenge})
                              : protocol::DeclineChallenge{challenge},
                   [&](const Incoming& incoming) {
                     take(incoming);
                     if (const auto* game = incoming.as<protocol::GameStarted>()) started = game->game;
                   });
    } catch (const Refused&) {  // NOLINT(bugprone-empty-catch): it was withdrawn meanwhile
    }
    if (started) enter(protocol::Join{{*started}});
  }

  /// An arena pauses a bot that misses a game, and goes on pairing one that has had enough.
  void keep_place() {
    const bool wants_more = games_.wants_more(orders_);
    const protocol::AboutTournament arena{orders_.tournament.value_or(protocol::TournamentCode())};
    if (wants_more != entry_.is_paused()) return;
    try {
      enter(wants_more ? protocol::Request(protocol::Enter{arena}) : protocol::Withdraw{arena});
    } catch (const Refused& refusal) {
      if (refusal.code() != protocol::ErrorCode::not_allowed) throw;
      // It has just ended.
      orders_.games = 0;
      entry_ = {};
    }
  }

  void take_up_games() {
    if (!challenges_.empty()) answer_challenge();
    if (entry_.is_in_arena()) keep_place();
    for (const GameCode board : entry_.take_boards()) {
      if (joined_boards_.insert(board).second) games_.seats.try_emplace(board);
      if (games_.seats.contains(board) && !games_.seats[board].has_state) enter(protocol::Join{{board}});
    }
  }

  /// Does one thing in each game that needs it, and returns whether there was any.
  bool act() {
    bool has_acted = false;
    online([&] {
      for (const auto& [code, seat] : std::map(games_.seats)) {
        if (client_ && seat.has_state && Clock::now() >= seat.not_before)
          has_acted |= act_in(code, games_.seats.at(code));
      }
      const auto is_waiting = [](const auto& entry) {
        return entry.second.view.state.status == Status::waiting;
      };
      if (client_) take_up_games();
      if (client_ && !orders_.game && !orders_.skips_lobby && games_.has_room(orders_) &&
          (!orders_.seat.wanted.is_slow() || games_.takes_slow_game(orders_, std::nullopt)) &&
          std::ranges::none_of(games_.seats, is_waiting))
        open_a_seat();
    });
    return has_acted;
  }

  /// `seat` is a copy, since the game goes on while the engine thinks.
  bool act_in(GameCode code, BotSeat seat) {  // NOLINT(performance-unnecessary-value-param)
    const View& view = seat.view;
    const protocol::AboutGame game{code};
    if (view.has_ended()) engine_->end_game(code.value());
    if (const auto offer = view.offer_to_answer()) {
      if (offer == OfferKind::rematch && games_.has_room(orders_)) {
        request(code, protocol::Accept{{game, *offer}});
      } else {
        request(code, protocol::Decline{{game, *offer}});
      }
      // At once, so that the new game is not missed if the engine fails in another.
      if (games_.seats.at(code).view.room.rematch) move_on_from(code);
    } else if (view.has_ended() &&
               (view.room.rematch || view.room.settings.computer || !seat.has_company())) {
      move_on_from(code);
    } else if (view.time_to_claim(Clock::now()) == 0ms && view.state.status == Status::playing) {
      request(code, protocol::Claim{game});
    } else if (view.state.status == Status::waiting ? !games_.has_room(orders_) : seat.is_deserted()) {
      give_up(code);
    } else if (view.is_my_turn()) {
      move_in(code, seat);
    } else if (games_.has_waited_enough(orders_, seat)) {
      // A first move may have crossed the abort, and then the game goes on.
      request(code,
              seat.awaits_a_first_move() ? protocol::Request(protocol::Abort{game}) : protocol::Resign{game});
      if (games_.seats.at(code).view.has_ended()) move_on_from(code);
    } else {
      return false;
    }
    return true;
  }

  void move_in(GameCode code, const BotSeat& seat) try {
    thinking_in_ = code;
    const auto square = engine_->choose(code.value(), seat.view.game(),
                                        orders_.withholds_clock ? std::nullopt : seat.clocks());
    thinking_in_.reset();
    if (!client_) return;
    request(code, square ? protocol::Request(protocol::Move{{code}, *square, seat.view.state.version})
                         : protocol::Resign{{code}});
  } catch (const bridge::EngineError& error) {
    // In a tournament others wait for the next game, and one bad position should not end a run of days.
    constexpr int most_faults_running = 6;
    thinking_in_.reset();
    const bool goes_on = orders_.tournament || games_.seats.at(code).has_lost_on_time();
    if (client_) give_up(code, resignation_for(code, error));
    if (!goes_on) throw;
    warn(fmt::format("{}: {}", code.text(), error.what()));
    if (++faults_running_ == most_faults_running)
      throw std::runtime_error(
          fmt::format("the engine has failed in {} games in a row, so the bot stops", faults_running_));
  }

  void move_on_from(GameCode code) {
    if (const auto rematch = games_.seats.at(code).view.room.rematch) enter(protocol::Join{{*rematch}});
    engine_->end_game(code.value());
    games_.seats.erase(code);
    client_->send(protocol::Leave{{code}});
  }

  void give_up(GameCode code, const std::optional<protocol::Resign>& resignation = {}) {
    if (!games_.seats.at(code).view.room.settings.tournament) request(code, protocol::Abort{{code}});
    if (!games_.seats.at(code).view.has_ended())
      request(code, resignation.value_or(protocol::Resign{{code}}));
  }

  /// A refusal means that the game has moved on, or that the server needs a moment.
  void request(GameCode code, const protocol::Request& request) try {
    client_->ask(request, [this](const Incoming& incoming) { take(incoming); });
  } catch (const Refused&) {
    games_.seats.at(code).not_before = Clock::now() + 500ms;
  }

  /// Nobody is left waiting for an engine that is gone. Slow games are taken up at the next start.
  void leave() {
    orders_.games = 0;
    if (entry_.is_in_arena() && client_) online([this] { keep_place(); });
    for (const auto& [code, seat] : std::map(games_.seats)) {
      if (!seat.has_state || seat.view.has_ended() || seat.is_slow()) continue;
      online([&, game = code] {
        if (!client_) connect();
        give_up(game);
      });
      if (!games_.seats.at(code).view.has_ended())
        std::cerr << fmt::format("Game {} could not be ended.\n", code.text());
    }
  }

  const Invocation& how_;
  Identity identity_;
  BotOrders orders_;
  std::unique_ptr<bridge::Player> engine_;
  std::unique_ptr<Client> client_;
  std::string token_;
  BackOff back_off_;
  BotGames games_;
  std::deque<protocol::ChallengeNews> challenges_;
  BotEntry entry_;
  std::set<GameCode> joined_boards_;
  std::optional<GameCode> thinking_in_;
  Instant next_seat_;
  int faults_running_ = 0;
};

}  // namespace

void run_bot(const Invocation& how, BotOrders orders) {
  constexpr const char* ended =
      "OTHELLO_TOKEN does not work on this server: get a new one with othello bots renew-token NAME";
  try {
    Bot(how, std::move(orders)).run();
  } catch (const SignedOut&) {
    if (how.identity.keyring.is_given()) throw std::runtime_error(ended);
    throw;
  } catch (const Refused& refusal) {
    if (how.identity.keyring.is_given() && refusal.code() == protocol::ErrorCode::bad_token)
      throw std::runtime_error(ended);
    throw;
  }
}

}  // namespace othello::cli
