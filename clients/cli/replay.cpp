// Steps through a game from a file, with no server.

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "clients/cli/actions.hpp"
#include "clients/cli/console.hpp"
#include "clients/cli/narration.hpp"
#include "engine/records/openings.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

constexpr std::string_view keys = "Enter steps on, b steps back, a number goes to that move, q quits.\n";

/// The game after `ply` moves, as if a server had told of it.
View view_at(const records::Record& record, int ply) {
  const Game game = record.game.at_ply(ply);
  View view{.room = {.settings = {.first = game.start().turn, .position = game.start()}},
            .state = {.status = protocol::Status::playing,
                      .board = game.board(),
                      .legal = game.legal_moves(),
                      .ply = ply,
                      .moves = game.transcript(),
                      .last = game.last(),
                      .discs = game.board().count(),
                      .result = ply == record.game.ply() ? record.result : std::nullopt}};
  if (!view.state.result) view.state.turn = game.turn();
  if (const auto opening = records::last_opening(game); !opening.empty()) view.state.opening = opening;
  if (const auto& clock = record.clock; clock && !record.time_left.empty()) {
    ByColor<protocol::Millis> left{clock->initial, clock->initial};
    for (int each = 0; each < ply; ++each) left[game.mover(each)] = record.time_left[each];
    view.state.clock = {left, std::nullopt};
  }
  for (const Color color : both_colors) view.room.players[color] = {{{}, record.names[color]}, true};
  return view;
}

std::string picture(const records::Record& record, int ply, const Style& style) {
  const View view = view_at(record, ply);
  const View before = view_at(record, std::max(ply - 1, 0));
  return "\n" + draw_board(view, style, {}) + narrate_state(&before.state, view, style);
}

Console::Event wait_for_input() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, -1) > 0 ? Console::Event::input : Console::Event::none;
}

}  // namespace

void replay(const Invocation& how, const GameChoice& choice) {
  const records::Record record = load_game(choice);
  const int last = record.game.ply();
  if (how.as_json) {
    std::cout << write(record, {records::Format::json});
    return;
  }
  std::cout << how.style.safe(heading_of(record)) << '\n';
  if (isatty(STDIN_FILENO) != 1 || !is_smart_terminal()) {
    std::cout << move_list(view_at(record, last)) << picture(record, choice.ply.value_or(last), how.style);
    return;
  }

  std::cout << keys << std::flush;
  const auto console = editing_console();
  int ply = choice.ply.value_or(0);
  for (int shown = -1;;) {
    if (std::exchange(shown, ply) != ply) console->print(picture(record, ply, how.style));
    console->set_prompt(fmt::format("Move {} of {}> ", ply, last));
    const std::string line = lower_case(trimmed(console->read_line(wait_for_input).value_or("q")));
    if (line == "q" || line == "quit") break;
    std::optional<int> wanted = number_in<int>(line);
    if (line.empty()) wanted = ply + 1;
    if (line == "b" || line == "back") wanted = ply - 1;
    wanted ? void(ply = std::clamp(*wanted, 0, last)) : console->print(keys);
  }
  if (const Game game = record.game.at_ply(ply); !game.is_over()) {
    console->print(fmt::format("To play from here: {} new --position='{}'\n", how.command(),
                               Position{game.board(), game.turn()}.text()));
  }
}

}  // namespace othello::cli
