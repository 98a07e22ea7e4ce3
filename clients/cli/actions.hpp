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
  /// Prints `text`, or with --json, `message`.
  void report(const protocol::ServerMessage& message, const std::string& text) const;
  /// Prints `text`, except with --json.
  void tell(const std::string& text) const;
};

// playing.cpp
std::unique_ptr<Client> signed_in(const Account& account);
/// Sends `entry`, and follows the game that it joins.
void play(const Invocation& how, std::unique_ptr<Client> client, const protocol::Request& entry);
void new_game(const Invocation& how, const protocol::Create& request);
void join_game(const Invocation& how, protocol::GameCode code);
void watch_game(const Invocation& how, protocol::GameCode code);
/// Joins the unfinished game that changed last.
void resume_game(const Invocation& how);

// errands.cpp
void print_json(const protocol::ServerMessage& message);
void print_games(const std::vector<protocol::Summary>& games, const Style& style);
/// Of both personas, newest first.
std::vector<protocol::Summary> own_games(const Account& account, bool finished, int limit);
void list_games(const Invocation& how, bool finished, int limit);
void list_lobby(const Invocation& how);
/// Prints a transfer code or, given one, becomes its player.
void transfer(const Invocation& how, const std::string& code);
/// Prints that game as a record, or else all of the player's finished games.
void export_games(const Invocation& how, std::optional<protocol::GameCode> code, records::Style style);

// account.cpp
void register_as(const Invocation& how, const std::string& name, const std::string& invitation);
void log_in(const Invocation& how, const std::string& name);
void log_out(const Invocation& how, bool everywhere);
void change_password(const Invocation& how);
void delete_account(const Invocation& how);
void list_bots(const Invocation& how);
void create_bot(const Invocation& how, const std::string& name);
void renew_bot_token(const Invocation& how, const std::string& name);
void delete_bot(const Invocation& how, const std::string& name);

// ratings.cpp
/// Without a name, one's own.
void show_profile(const Invocation& how, std::string name);
void show_leaderboard(const Invocation& how, bool of_bots);

// administration.cpp; `who` is a name or an id.
void find_players(const Invocation& how, const std::string& name);
void moderate(const Invocation& how, const std::string& who, protocol::Moderate request);
void reset_password(const Invocation& how, const std::string& who);
void set_access(const Invocation& how, bool closed);
void invite(const Invocation& how, int uses);

// pairing.cpp; each waits for its game, and plays it.
void seek(const Invocation& how, const protocol::Seek& request);
void challenge(const Invocation& how, const protocol::Challenge& request);
/// Of the player with that name, or of anyone.
void accept_challenge(const Invocation& how, const std::string& name);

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
  /// It only accepts challenges, as it always does without a `game`.
  bool skips_lobby = false;
  /// It stops after this many.
  std::optional<int> games;
};

void run_bot(const Invocation& how, BotOrders orders);

}  // namespace othello::cli
