// The subcommands for games in which one moves and goes.

#include <algorithm>
#include <array>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/play/input.hpp"
#include "clients/cli/play/narration.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"

namespace othello::cli {
namespace {

using protocol::ChallengeNews;

/// A short visit to one of the user's games, as whichever of their players is on turn, or is not.
class Visit {
 public:
  Visit(const Invocation& how, protocol::GameCode code, bool as_mover)
      : how_(how), client_(how.identity.destination) {
    const auto game = look_up(how.identity, code);
    if (!game) throw std::runtime_error("there is no game " + code.text());
    std::vector<Key> keys;
    for (const Key& key : how.identity.keyring.keys()) {
      for (const Color color : both_colors) {
        if (const auto& seat = game->room.players[color]; !seat || seat->id != key.player) continue;
        keys.insert((game->state.turn == color) == as_mover ? keys.begin() : keys.end(), key);
      }
    }
    // Only the server knows whose token was given.
    if (how.identity.keyring.is_given()) keys = how.identity.keyring.keys();
    const bool is_known = client_.resume(keys);
    for (const Color color : both_colors) {
      if (const auto& seat = game->room.players[color];
          is_known && seat && seat->id == client_.welcome().player.id)
        view.color = color;
    }
    if (!view.color) throw std::runtime_error("you have no seat in game " + code.text());
    // Unlike `join`, this takes no free seat.
    ask(protocol::Watch{{code}, /*visible=*/false});
    ask(protocol::Ping{});
  }

  /// Also takes in what came of it: a conditional answer is played before the next request to the game.
  void ask(const protocol::Request& request) {
    client_.ask(request, [this](const Incoming& incoming) {
      const Instant now = std::chrono::steady_clock::now();
      if (const auto* room = incoming.as<protocol::Room>()) {
        view.room = *room;
        view.room_came = now;
      } else if (const auto* state = incoming.as<protocol::State>()) {
        view.state = *state;
        view.state_came = now;
      } else if (const auto* news = incoming.as<protocol::ConditionalNews>()) {
        lines = news->lines;
      } else if (const auto* history = incoming.as<protocol::ChatHistory>()) {
        chat_ = history->lines;
      } else if (const auto* ended = incoming.as<protocol::OfferEnded>()) {
        offer_ends_ += narrate_offer_end(*ended, view);
      }
    });
  }

  void catch_up() { ask(protocol::FocusGame{{view.state.game}, /*is_visible=*/false}); }

  /// `before` is for a state that has changed during the visit.
  void show(const protocol::State* before) const {
    constexpr std::size_t lines_shown = 3;
    std::string text = draw_board(view, how_.style, std::chrono::steady_clock::now());
    for (const protocol::ChatLine& line : std::span(chat_).last(std::min(chat_.size(), lines_shown)))
      text += narrate_chat(line, how_.style);
    text += offer_ends_ + narrate_state(before, view, how_.style);
    if (const auto offer = view.my_offer()) text += fmt::format("You have asked for a {}.\n", word(*offer));
    if (const auto offer = view.offer_to_answer())
      text += fmt::format("Your opponent asks for a {}. To answer: {} move {} accept, or decline\n",
                          word(*offer), how_.command(), view.state.game.text());
    how_.report(view.state, text + (lines.empty() ? "" : narrate_lines(lines, view)));
  }

  std::vector<protocol::Summary> waiting() {
    return client_.query<protocol::Games>(protocol::ListGames{.my_turn = true}).games;
  }

  View view;
  std::vector<std::string> lines;

 private:
  const Invocation& how_;
  Client client_;
  std::vector<protocol::ChatLine> chat_;
  std::string offer_ends_;
};

/// The moves may be apart or joined.
std::vector<Square> squares_in(const std::vector<std::string>& words) {
  std::vector<Square> squares;
  for (std::string text : words) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == ','; });
    for (std::size_t at = 0; at < text.size(); at += 2) {
      const auto square = Square::parse(text.substr(at, 2));
      if (!square) throw UsageError(fmt::format("a move is a square from a1 to h8; not {}", quote(text)));
      squares.push_back(*square);
    }
  }
  return squares;
}

/// What can be given in place of a move.
std::optional<Command> deed_in(const std::vector<std::string>& words) {
  using enum Command::Kind;
  const Command command = Command::parse(fmt::format("{}", fmt::join(words, " ")));
  constexpr std::array deeds{draw, takeback, rematch, accept, decline, resign, abort};
  return std::ranges::count(deeds, command.kind) > 0 ? std::optional(command) : std::nullopt;
}

/// Whether the two lines give different answers in some position.
bool disagree(const std::string& line, const std::string& other, const View& view) {
  Game game = view.game();
  for (std::size_t at = 0; at < std::min(line.size(), other.size()); at += 2) {
    if (line.substr(at, 2) != other.substr(at, 2)) return game.turn() == view.color;
    if (!game.play(Square::parse(line.substr(at, 2)).value_or(Square()))) break;
  }
  return false;
}

/// Those of the last days, since whoever comes by only now and then would not know.
void report_ended(const Invocation& how, Client& client) {
  constexpr int most = 5;
  const auto since = std::chrono::system_clock::now().time_since_epoch() - std::chrono::days(7);
  auto ended = client.query<protocol::Games>(protocol::ListGames{.slow_endings = true}).games;
  std::erase_if(ended, [since](const protocol::Summary& game) { return game.updated_at < since; });
  if (ended.empty()) return;
  ended.resize(std::min<std::size_t>(ended.size(), most));
  how.tell("\nLately ended:\n");
  print_games(how, ended);
}

void show_trial(const Invocation& how, View view, const std::vector<Square>& squares) {
  Game game = view.game();
  for (const Square square : squares) {
    if (!game.play(square)) throw std::runtime_error(fmt::format("{} is not legal there", square.text()));
  }
  view.state = {.game = view.state.game,
                .status = view.state.status,
                .board = game.board(),
                .turn = game.is_over() ? std::nullopt : std::optional(game.turn()),
                .legal = game.legal_moves(),
                .ply = game.ply(),
                .moves = game.transcript(),
                .last = game.last(),
                .passed = game.passed(),
                .discs = game.board().count()};
  how.report(view.state, draw_board(view, how.style, {}) + "That was a trial: nothing was sent.\n");
}

/// Those that are open, and those whose end their maker has missed.
std::vector<ChallengeNews> challenges_of(Client& client) {
  std::vector<ChallengeNews> found;
  client.ask(protocol::ListChallenges{}, [&found](const Incoming& incoming) {
    const auto* news = incoming.as<ChallengeNews>();
    if (news == nullptr) return;
    std::erase_if(found, [news](const ChallengeNews& other) { return other.challenge == news->challenge; });
    found.push_back(*news);
  });
  return found;
}

void report_challenge(const Invocation& how, const ChallengeNews& news, protocol::PlayerId self) {
  const bool is_slow = news.terms.is_slow();
  if (news.status != protocol::ChallengeStatus::open) {
    const bool has_expired = news.status == protocol::ChallengeStatus::expired;
    how.report(news, fmt::format("Your challenge to {} {} {}.\n", how.style.nameplate(news.to, is_slow),
                                 has_expired ? "has" : "was", word(news.status)));
  } else if (news.from.id == self) {
    how.report(news, fmt::format("Your challenge to {} ({}) waits{}.\n",
                                 how.style.nameplate(news.to, is_slow), terms_text(news.terms),
                                 news.expires_in ? " for up to " + span_text(*news.expires_in) : ""));
  } else {
    how.report(news, fmt::format("{} challenges you ({}). To answer: {} accept {}, or decline\n",
                                 how.style.nameplate(news.from, is_slow), terms_text(news.terms),
                                 how.command(), shell_word(how.style.safe(news.from.name))));
  }
}

}  // namespace

void list_waiting(const Invocation& how) {
  const auto client = signed_in(how.identity);
  const auto games = client->query<protocol::Games>(protocol::ListGames{.my_turn = true});
  how.report(games, games.games.empty() ? "No game waits for your move.\n" : "");
  print_games(how, games.games);
  if (!games.games.empty())
    how.tell(fmt::format("\nTo see one: {0} move CODE\nTo move:    {0} move CODE SQUARE\n", how.command()));
  for (const ChallengeNews& news : challenges_of(*client))
    report_challenge(how, news, client->welcome().player.id);
  for (const protocol::TournamentSummary& event :
       client->query<protocol::Tournaments>(protocol::ListTournaments{}).invited)
    how.tell(fmt::format("You are invited to {}. To answer: {} tournament play {}, or withdraw\n",
                         how.style.safe(event.name), how.command(), event.tournament.text()));
  report_ended(how, *client);
}

void move_once(const Invocation& how, protocol::GameCode code, const std::vector<std::string>& moves,
               bool is_trial) {
  const auto deed = is_trial ? std::nullopt : deed_in(moves);
  const std::vector<Square> squares = deed ? std::vector<Square>() : squares_in(moves);
  if (squares.size() > 1 && !is_trial) throw UsageError("give one move, or try several with --try");
  Visit visit(how, code, /*as_mover=*/true);
  if (!deed && squares.empty()) return visit.show(nullptr);
  if (is_trial) return show_trial(how, visit.view, squares);
  const protocol::State before = visit.view.state;
  const auto request = (deed ? *deed : Command{Command::Kind::move, squares.front()}).request(visit.view);
  if (const auto* objection = std::get_if<std::string>(&request)) throw std::runtime_error(*objection);
  visit.ask(std::get<protocol::Request>(request));
  visit.catch_up();
  visit.show(&before);
  for (const protocol::Summary& next : visit.waiting()) {
    if (next.game != code)
      return how.tell(fmt::format("Next: {} move {}\n", how.command(), next.game.text()));
  }
}

void set_conditional(const Invocation& how, protocol::GameCode code, const std::vector<std::string>& moves,
                     bool clears) {
  std::string line;
  for (const Square square : squares_in(moves)) line += square.text();
  if (line.size() == 2) throw UsageError("give your opponent's move and your answer, such as c4 e3");
  Visit visit(how, code, /*as_mover=*/false);
  std::vector<std::string> lines = clears ? std::vector<std::string>() : visit.lines;
  std::erase_if(lines, [&](const std::string& other) { return disagree(line, other, visit.view); });
  if (!line.empty()) lines.push_back(line);
  if (lines != visit.lines) visit.ask(protocol::SetConditionalMoves{{code}, lines, visit.view.state.version});
  how.report(protocol::ConditionalNews{code, visit.view.state.version, visit.lines},
             narrate_lines(visit.lines, visit.view));
}

void take_vacation(const Invocation& how, const std::string& days) {
  protocol::AskVacation request;
  if (!days.empty()) request.days = lower_case(days) == "off" ? 0 : number_in<int>(days).value_or(-1);
  if (request.days.value_or(0) < 0 || request.days.value_or(0) > protocol::vacation_days)
    throw UsageError(fmt::format("give the days of your vacation, up to {}, or off; not {}",
                                 protocol::vacation_days, quote(days)));
  const auto news = signed_in(how.identity)->query<protocol::VacationNews>(request);
  const std::string standing =
      news.until ? fmt::format("You are on vacation until {:%Y-%m-%d %H:%M}, and your slow clocks stand.",
                               local_time(*news.until))
                 : "You are not on vacation.";
  how.report(news, fmt::format("{} Days left this year: {}\n", standing, news.days_left));
}

void leave_challenge(const Invocation& how, const protocol::Challenge& request) {
  const auto client = signed_in(how.identity);
  std::optional<ChallengeNews> made;
  client->ask(request, [&](const Incoming& incoming) {
    const auto* news = incoming.as<ChallengeNews>();
    if (news == nullptr || news->from.id != client->welcome().player.id) return;
    if (news->status == protocol::ChallengeStatus::open) made = *news;
    if (news->status == protocol::ChallengeStatus::withdrawn)
      how.tell(fmt::format("This replaces your earlier challenge ({}).\n", terms_text(news->terms)));
  });
  if (made) report_challenge(how, *made, made->from.id);
  how.tell(fmt::format("To see what came of it: {} waiting\n", how.command()));
}

void decline_challenge(const Invocation& how, const std::string& name) {
  const auto client = signed_in(how.identity);
  bool has_found = false;
  for (ChallengeNews& news : challenges_of(*client)) {
    const bool is_own = news.from.id == client->welcome().player.id;
    const protocol::Player& other = is_own ? news.to : news.from;
    if (news.status != protocol::ChallengeStatus::open)
      report_challenge(how, news, client->welcome().player.id);
    if (news.status != protocol::ChallengeStatus::open ||
        protocol::name_key(other.name) != protocol::name_key(name))
      continue;
    client->ask(protocol::DeclineChallenge{news.challenge});
    has_found = true;
    news.status = is_own ? protocol::ChallengeStatus::withdrawn : protocol::ChallengeStatus::declined;
    news.expires_in.reset();
    how.report(news, fmt::format("The challenge {} {} is {}.\n", is_own ? "to" : "from",
                                 how.style.nameplate(other, news.terms.is_slow()), word(news.status)));
  }
  if (!has_found) throw std::runtime_error(fmt::format("no challenge from or to {} is open", quote(name)));
}

}  // namespace othello::cli
