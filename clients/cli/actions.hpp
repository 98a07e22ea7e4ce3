#pragma once

#include <optional>
#include <string>

#include "clients/cli/client.hpp"
#include "clients/cli/game_files.hpp"
#include "clients/cli/style.hpp"
#include "engine/bridge/player.hpp"
#include "engine/records/writer.hpp"

/// What each subcommand does. Failures throw, with one line for the user.
namespace othello::cli {

struct Invocation {
  Account account;
  Style style;
  bool as_json = false;
  /// This program as it was started, for commands that it suggests.
  std::string program;

  /// The same with the flags that lead back to this server and player.
  std::string command() const;
};

// playing.cpp
void new_game(const Invocation& how, const protocol::Create& request);
void join_game(const Invocation& how, protocol::GameCode code);
void watch_game(const Invocation& how, protocol::GameCode code);
/// Joins the unfinished game that changed last.
void resume_game(const Invocation& how);

// errands.cpp
/// Of both personas, newest first.
std::vector<protocol::Summary> own_games(const Account& account, bool finished, int limit);
void list_games(const Invocation& how, bool finished, int limit);
void list_lobby(const Invocation& how);
/// Prints a transfer code or, given one, becomes its player.
void transfer(const Invocation& how, const std::string& code);
/// Prints that game as a record, or else all of the player's finished games.
void export_games(const Invocation& how, std::optional<protocol::GameCode> code, records::Style style);

// replay.cpp
void replay(const Invocation& how, const GameChoice& choice);
void review(const Invocation& how, const GameChoice& choice);

// retry.cpp
/// Of that game or, without a source, of the player's latest games that they did not win. `color` says whose
/// mistakes; it is otherwise the player's, or both.
void retry(const Invocation& how, const GameChoice& choice, std::optional<Color> color);

// bot.cpp
struct BotOrders {
  bridge::EngineSetup engine;
  /// The game to join. Without it, the bot waits in the lobby with games like `seat`.
  std::optional<protocol::GameCode> game;
  protocol::Create seat;
  /// It stops after this many.
  std::optional<int> games;
};

void run_bot(const Invocation& how, BotOrders orders);

}  // namespace othello::cli
