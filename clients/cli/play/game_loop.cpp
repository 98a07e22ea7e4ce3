#include "clients/cli/play/game_loop.hpp"

#include <array>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "clients/cli/play/narration.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Event = Console::Event;
using Kind = Command::Kind;

/// Fine enough for a clock that shows tenths.
constexpr int tick_ms = 100;

}  // namespace

void GameLoop::run(bool until_the_end) {
  leaves_at_the_end_ = until_the_end;
  // Leaving through the loop puts the terminal back as it was.
  catch_interrupts();

  advance();
  while (!is_done_) {
    // A script is read only as fast as it is played.
    if (has_input_ended_ || (!commands_.empty() && !console_.is_interactive())) {
      wait(/*wants_input=*/false);
    } else if (const auto line = console_.read_line([this] { return wait(/*wants_input=*/true); })) {
      take_line(*line);
    } else {
      has_input_ended_ = true;
      is_done_ |= console_.is_interactive();
      advance();
    }
  }
  if (const View* view = screen_.view(); view != nullptr && view->color && !view->has_ended()) {
    screen_.remark(
        fmt::format("Your seat is kept. To go on: {} {}", resume_command_, view->state.game.text()));
  }
}

Event GameLoop::wait(bool wants_input) {
  std::array<pollfd, 2> sources{
      {{wants_input ? STDIN_FILENO : -1, POLLIN, 0}, {follower_.descriptor(), POLLIN, 0}}};
  ::poll(sources.data(), sources.size(), tick_ms);
  is_done_ |= was_interrupted();
  advance();
  if (is_done_) return Event::stop;
  return sources[0].revents != 0 ? Event::input : Event::none;
}

void GameLoop::take_line(const std::string& line) {
  if (trimmed(line).empty()) return;
  const Command command = Command::parse(line);
  if (console_.is_interactive() && command.kind == Kind::quit) {
    is_done_ = true;
  } else if (console_.is_interactive() && !follower_.is_connected()) {
    // By the time the connection is back, the board may be another.
    screen_.remark("Not connected; type that again once the connection is back.");
  } else {
    commands_.push_back(command);
  }
  advance();
}

void GameLoop::advance() {
  if (is_done_) return;
  follower_.work();
  while (!is_done_ && follower_.is_free() && screen_.view() != nullptr) {
    const View& view = *screen_.view();
    has_seen_play_ |= !view.has_ended();
    const bool has_to_leave = leaves_at_the_end_ && view.has_ended();
    if (commands_.empty() || has_to_leave) {
      is_done_ = has_to_leave || has_nothing_left(view);
      break;
    }
    if (!console_.is_interactive() && commands_.front().is_early(view, Clock::now())) break;
    const Command command = std::move(commands_.front());
    commands_.pop_front();
    execute(command, view);
  }
  const View* view = screen_.view();
  console_.set_prompt(view != nullptr && follower_.is_connected() ? prompt_of(*view, Clock::now())
                                                                  : "Connecting> ");
}

void GameLoop::execute(const Command& command, const View& view) {
  switch (command.kind) {
    case Kind::quit: is_done_ = true; return;
    case Kind::help: screen_.tell(std::string(help_text())); return;
    case Kind::board: screen_.show_board(Clock::now()); return;
    case Kind::moves: screen_.tell(move_list(view)); return;
    default: break;
  }
  auto request = command.request(view);
  if (const auto* objection = std::get_if<std::string>(&request)) {
    screen_.remark(fmt::format("Not sent: {}.", *objection));
  } else {
    follower_.submit(std::get<protocol::Request>(std::move(request)));
  }
}

bool GameLoop::has_nothing_left(const View& view) const {
  // A person who watched the game end may want to chat, or to see the rematch.
  if (!view.color) return view.has_ended() && !(console_.is_interactive() && has_seen_play_);
  // Nobody waits for days.
  if (has_input_ended_ && view.room.settings.is_slow()) return true;
  // The script would have to move next, or the game is over, and no answer to its offer can still come.
  const bool awaits_answer =
      view.my_offer() && view.room.players[opponent(*view.color)].value_or(protocol::Seat{}).connected;
  return has_input_ended_ && (view.has_ended() || view.is_my_turn()) && !awaits_answer;
}

}  // namespace othello::cli
