#pragma once

#include <deque>
#include <string>

#include "clients/cli/play/follower.hpp"
#include "clients/cli/play/input.hpp"
#include "clients/cli/terminal/console.hpp"

namespace othello::cli {

/// Takes a person's or a script's commands to the game until they quit or nothing is left to do.
class GameLoop {
 public:
  /// `resume_command` is shown to a player who leaves an unfinished game; the code is added to it.
  GameLoop(Console& console, Screen& screen, Follower& follower, std::string resume_command)
      : console_(console), screen_(screen), follower_(follower), resume_command_(std::move(resume_command)) {}

  /// With `until_the_end`, it does not stay for a rematch or a review.
  void run(bool until_the_end = false);

 private:
  Console::Event wait(bool wants_input);
  void take_line(const std::string& line);
  void advance();
  void execute(const Command& command, const View& view);
  bool has_nothing_left(const View& view) const;

  Console& console_;
  Screen& screen_;
  Follower& follower_;
  std::string resume_command_;
  std::deque<Command> commands_;
  bool has_input_ended_ = false;
  bool has_seen_play_ = false;
  bool leaves_at_the_end_ = false;
  bool is_done_ = false;
};

}  // namespace othello::cli
