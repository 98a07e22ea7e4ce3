#pragma once

#include <string>
#include <vector>

#include "clients/cli/commands/flags.hpp"

namespace othello::cli {

/// The subcommands for slow games. It must outlive the parsing.
class SlowSubcommands {
 public:
  /// `game` gets the code or link that is given.
  SlowSubcommands(CLI::App& app, Actions& actions, std::string& game) {
    actions[app.add_subcommand("waiting", "List the games, challenges and invitations that wait for you")] =
        list_waiting;

    CLI::App* move = app.add_subcommand("move", "Play one move and exit, or without a move show the board");
    move->add_option("CODE", game, "The game's code or link")->required();
    CLI::Option* square = move->add_option(
        "SQUARE", moves_, "Such as e3; or draw, takeback, accept, decline, resign, abort or rematch");
    move->add_flag("--try", switch_, "Only show the board after these moves, of both sides")->needs(square);
    actions[move] = [this, &game](const Invocation& how) {
      move_once(how, Invite::parse(game).code, moves_, switch_);
    };

    CLI::App* conditional =
        app.add_subcommand("if", "Leave a conditional move in a slow game, or list yours");
    conditional->add_option("CODE", game, "The game's code or link")->required();
    conditional->add_option(
        "MOVES", moves_, "Your opponent's move, your answer, and so on: c4 e3. It replaces another answer");
    conditional->add_flag("--clear", switch_, "Drop the lines that you have left so far");
    actions[conditional] = [this, &game](const Invocation& how) {
      set_conditional(how, Invite::parse(game).code, moves_, switch_);
    };

    CLI::App* vacation =
        app.add_subcommand("vacation", "Stop your slow clocks for some days, or show what is left");
    vacation->add_option("DAYS", days_,
                         "How many, or off to come back early; a day that has begun counts whole");
    actions[vacation] = [this](const Invocation& how) { take_vacation(how, days_); };
  }

 private:
  // Only one subcommand is parsed, so they share these.
  std::vector<std::string> moves_;
  std::string days_;
  bool switch_ = false;
};

}  // namespace othello::cli
