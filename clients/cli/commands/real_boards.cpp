// Results and moves of the games on real boards. What waits for typing connects for each line, and so
// outlasts a restart of the server.

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/tournament_text.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

using protocol::BoardNews;
using protocol::TournamentNews;

/// One round of a tournament, as it stands.
struct Sitting {
  std::unique_ptr<Client> client;
  TournamentNews news;
  int round = 0;
  protocol::Pairings pairings;
  Names names;

  Sitting(const Invocation& how, protocol::TournamentCode code, std::optional<int> wanted)
      : client(signed_in(how.identity)),
        news(news_of(*client, code)),
        round(wanted.value_or(news.round)),
        pairings(pairings_of(*client, code, round)),
        names(names_in(news, how.style)) {}

  const BoardNews& board(int number) const {
    if (number < 1 || number > std::ssize(pairings.boards))
      throw std::runtime_error(why::no_such_board().message);
    return pairings.boards[number - 1];
  }
  const BoardNews& board_of(protocol::PlayerId player) const {
    for (const BoardNews& each : pairings.boards) {
      if (each.black == player || each.white == player) return each;
    }
    throw std::runtime_error(fmt::format(
        "{} no board in round {}", names.contains(player) ? names.at(player) + " has" : "you have", round));
  }
  std::string title_of(const BoardNews& each) const {
    return fmt::format("Board {}, {} (Black) v {} (White)", each.board, names.at(each.black),
                       names.at(each.white));
  }
};

/// "40", "40-24", or "64f" for a forfeit: a board's Black first, or the player named.
protocol::SetResult result_in(const std::string& line, const Sitting& sitting, int next_open) {
  const auto space = line.find_last_of(" \t");
  const std::string who(space == std::string::npos ? "" : trimmed(line.substr(0, space)));
  std::string discs = lower_case(line.substr(space + 1));
  const bool is_forfeit = discs.ends_with('f');
  if (is_forfeit) discs.pop_back();
  ByColor<int> score = parse_score(discs);
  const auto number = who.empty() ? next_open : number_in<int>(who);
  const auto player = number ? std::nullopt : std::optional(entrant_called(sitting.news, who));
  const BoardNews& board = player ? sitting.board_of(*player) : sitting.board(number.value_or(0));
  if (player == board.white) std::swap(score.black, score.white);
  return {{sitting.news.tournament},
          sitting.round,
          board.board,
          score,
          protocol::SeenBoard{board.game, board.score},
          is_forfeit};
}

std::string diagram_of(const Game& game) {
  const std::string marks = game.board().text();
  std::string text = "   a b c d e f g h\n";
  for (int row = 0; row < 8; ++row) {
    text += fmt::format("{:2}", row + 1);
    for (int column = 0; column < 8; ++column) text += {' ', marks[(8 * row) + column]};
    text += '\n';
  }
  if (const auto result = game.result())
    return text + fmt::format("The game is over: Black (X) {}, White (O) {}.\n", result->score.black,
                              result->score.white);
  return text + (game.ply() == 0 ? "The first move tells who begins.\n"
                                 : fmt::format("After move {}, {} is next (Black is X).\n", game.ply(),
                                               title(game.turn())));
}

Game game_in(const std::string& moves) try {
  return protocol::game_of(moves, std::nullopt);
} catch (const protocol::Refusal& refusal) {
  throw std::runtime_error(in_plain_words(refusal.message));
}

}  // namespace

void enter_results(const Invocation& how, const EventLink& event, std::optional<int> round) {
  Sitting seen(how, event.code, round);
  round = seen.round;
  const auto first_open = [&] {
    const auto& boards = seen.pairings.boards;
    const auto open =
        std::ranges::find_if(boards, [](const BoardNews& board) { return !board.score && !board.game; });
    return open == boards.end() ? 0 : open->board;
  };
  how.tell(pairings_text(seen.news, seen.round, seen.pairings, how.style));
  if (::isatty(STDIN_FILENO) == 1 && first_open() > 0)
    how.tell(
        "Type Black's discs for the board shown; or another board and those, as 7 40; or a few letters of a "
        "name "
        "and that player's discs. 64f is a forfeit, 0-0 says that neither came, and Ctrl-D stops.\n");
  // After a line of a file that failed, a bare score would go to that line's board.
  bool is_out_of_step = false;
  const auto next = [&]() -> std::optional<std::string> {
    if (first_open() == 0) return ::isatty(STDIN_FILENO) == 1 ? std::nullopt : next_line("");
    return next_line(seen.title_of(seen.board(first_open())) + ": ");
  };
  for_each_line(next, [&](const std::string& line) {
    const bool was_out_of_step = std::exchange(is_out_of_step, ::isatty(STDIN_FILENO) != 1);
    if (was_out_of_step && line.find_first_of(" \t") == std::string::npos)
      throw std::runtime_error(quote(line) + " is left out: it names no board, and a line before it failed");
    // By the boards as they were shown, even if a scorer has been quicker.
    protocol::SetResult request = result_in(line, seen, first_open());
    request.key = event.key;
    const std::string was = result_text(seen.board(request.board));
    seen = Sitting(how, event.code, round);
    seen.client->ask(request);
    is_out_of_step = was_out_of_step;
    seen.pairings = pairings_of(*seen.client, event.code, seen.round);
    const BoardNews& board = seen.board(request.board);
    how.tell(fmt::format("{}: {}{}\n", seen.title_of(board), result_text(board),
                         was.empty() ? "" : ", in place of " + was));
  });
  const Sitting after(how, event.code, round);
  how.report(after.news, first_open() == 0
                             ? fmt::format("Round {} has all its results from real boards.\n", after.round)
                             : "");
  if (after.news.has_draft && directs(*after.client, after.news))
    how.tell(draft_text(how, *after.client, after.news));
}

void report_result(const Invocation& how, const EventLink& event, std::optional<int> round,
                   ByColor<int> score) {
  Sitting sitting(how, event.code, round);
  std::optional<protocol::PlayerId> player = sitting.client->welcome().player.id;
  if (event.key)
    player = sitting.client->query<protocol::KeyNews>(protocol::AskKey{{event.code}, *event.key}).player;
  if (!player) throw std::runtime_error("that is a scorer's link: use tournament results");
  const int number = sitting.board_of(*player).board;
  const auto news = sitting.client->query<TournamentNews>(
      protocol::ReportResult{{event.code}, sitting.round, number, score, event.key});
  sitting.pairings = pairings_of(*sitting.client, event.code, sitting.round);
  const BoardNews& board = sitting.board(number);
  const bool is_disputed = board.score || (board.reports && board.reports->black && board.reports->white);
  std::string_view outcome = "That counts once your opponent reports the same.";
  if (is_disputed) outcome = "Another score has been given for it: see the director.";
  if (board.score == score) outcome = "That is the result.";
  how.report(news,
             fmt::format("{}: {}-{}. {}\n", sitting.title_of(board), score.black, score.white, outcome));
}

void attach_moves(const Invocation& how, const EventLink& event, std::optional<int> round, int board,
                  const GameChoice& game, bool anyway) {
  const std::optional<Game> given = game.source.empty() ? std::nullopt : std::optional(load_game(game).game);
  if (given && !records::has_standard_start(*given))
    throw std::runtime_error("that game does not begin from the usual start");
  Sitting sitting(how, event.code, round);
  if (given) {
    sitting.client->ask(
        protocol::SetMoves{{event.code}, sitting.round, board, given->transcript(), {}, anyway, event.key});
    sitting.pairings = pairings_of(*sitting.client, event.code, sitting.round);
  }
  const BoardNews& shown = sitting.board(board);
  const std::string moves = shown.moves.value_or("");
  how.report(
      protocol::RoundNews{event.code, sitting.round, sitting.pairings},
      fmt::format("{}: {}\n{}", sitting.title_of(shown), shown.score ? result_text(shown) : "no result yet",
                  moves.empty() ? "It has no moves.\n"
                                : fmt::format("{}To review it: {} review {}\n", diagram_of(game_in(moves)),
                                              how.command(), moves)));
}

void relay_moves(const Invocation& how, const EventLink& event, std::optional<int> round, int board) {
  const Sitting first(how, event.code, round);
  std::string moves = first.board(board).moves.value_or("");
  how.tell(fmt::format("{}. Type each move, or undo; Ctrl-D stops.\n{}", first.title_of(first.board(board)),
                       diagram_of(game_in(moves))));
  for_each_line([] { return next_line("> "); },
                [&](const std::string& line) {
                  std::string typed = lower_case(nfkc(line));
                  std::erase(typed, ' ');
                  const Sitting sitting(how, event.code, first.round);
                  const std::string seen = std::exchange(moves, sitting.board(board).moves.value_or(""));
                  if (seen != moves) {
                    how.tell(diagram_of(game_in(moves)));
                    throw std::runtime_error("somebody else has changed the moves, so that was not taken");
                  }
                  const Game game =
                      game_in(typed == "undo" ? moves.substr(0, std::max<std::size_t>(moves.size(), 2) - 2)
                                              : moves + typed);
                  sitting.client->ask(protocol::SetMoves{
                      {event.code}, first.round, board, game.transcript(), seen, {}, event.key});
                  moves = game.transcript();
                  how.tell(diagram_of(game));
                });
}

}  // namespace othello::cli
