#pragma once

#include <optional>
#include <string>

#include "clients/cli/connection/client.hpp"
#include "clients/cli/study/game_files.hpp"
#include "clients/cli/terminal/console.hpp"
#include "clients/cli/terminal/style.hpp"
#include "engine/bridge/player.hpp"
#include "engine/records/roster.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/usage.hpp"

/// What each subcommand does. Failures throw, with one line for the user.
namespace othello::cli {

struct Invocation {
  Identity identity;
  Style style;
  bool as_json = false;
  /// This program as it was started, for commands that it suggests.
  std::string program;
  /// The name was not given, but is the one last used.
  bool has_usual_name = false;

  /// The same with the flags that lead back to this server and player.
  std::string command() const;
  /// The same invocation for each other player that is stored for this server.
  std::vector<Invocation> other_players() const;
  /// Prints `text`, or with --json, `message`.
  void report(const protocol::ServerMessage& message, const std::string& text) const;
  /// Prints `text`, except with --json.
  void tell(const std::string& text) const;
};

/// Writes a line to standard error.
void warn(const std::string& sentence);

// playing.cpp
std::unique_ptr<Client> signed_in(const Identity& identity);
/// Tells of the loss, and tries until the server is back.
std::unique_ptr<Client> signed_in_after(const Invocation& how, const std::exception& loss);
/// Sends `entry`, and follows the game that it joins.
void play(const Invocation& how, std::unique_ptr<Client> client, const protocol::Request& entry);
std::unique_ptr<Console> console_for(const Invocation& how);
/// The same on a console that goes on to other games. Returns false if the user left before the end.
bool play(const Invocation& how, Console& console, std::unique_ptr<Client> client,
          const protocol::Request& entry, bool until_the_end);
void new_game(const Invocation& how, const protocol::Create& request);
/// `resumes` says that the user wants a seat that they have, and not a free one.
void join_game(const Invocation& how, protocol::GameCode code, bool resumes = false);
void watch_game(const Invocation& how, protocol::GameCode code);

// games.cpp
void print_json(const protocol::ServerMessage& message);
void print_games(const Invocation& how, const std::vector<protocol::Summary>& games);
/// Copies what the API gives at `path` to standard output.
void download(const Invocation& how, const std::string& path, const std::string& token);
/// Of both personas, newest first.
std::vector<protocol::Summary> own_games(const Identity& identity, bool finished, int limit);
/// Throws if there is none, and then says which other stored players have one.
protocol::GameCode latest_game(const Invocation& how, bool finished);
void list_games(const Invocation& how, bool finished, int limit);
/// With `all`, every public game under way in place of the newest few.
void list_lobby(const Invocation& how, bool all);
/// Prints a transfer code or, given one, becomes its player.
void transfer(const Invocation& how, const std::string& code);
/// Prints that game as a record, or else all of the player's finished games.
void export_games(const Invocation& how, std::optional<protocol::GameCode> code, records::Style style);

// account.cpp
void register_as(const Invocation& how, const std::string& name, const std::string& invitation);
void log_in(const Invocation& how, const std::string& name);
/// Asks for a recovery code and a new password.
void recover_account(const Invocation& how, const std::string& name);
void renew_recovery_codes(const Invocation& how);
void list_logins(const Invocation& how);
void end_login(const Invocation& how, const std::string& login);
/// `file` is "-" for standard output.
void export_own_data(const Invocation& how, const std::string& file);
void log_out(const Invocation& how, bool everywhere);
void change_password(const Invocation& how);
void delete_account(const Invocation& how);
/// Tells a member how to bring along the guest that they were, if that has any games or entries.
void offer_adoption(const Invocation& how);
/// Brings along the games and entries of the guest that the user was before they logged in.
void adopt_guest(const Invocation& how);
void list_bots(const Invocation& how);
void create_bot(const Invocation& how, const std::string& name);
void renew_bot_token(const Invocation& how, const std::string& name);
void delete_bot(const Invocation& how, const std::string& name);
void list_losses(const Invocation& how, const std::string& name);

// ratings.cpp
/// Without a name, one's own.
void show_profile(const Invocation& how, std::string name);
void show_leaderboard(const Invocation& how, bool of_bots, bool of_slow_games, bool of_real_boards);

// administration.cpp; `who` is a name or an id.
void find_players(const Invocation& how, const std::string& name);
/// `outcome` follows their name in what is printed.
void moderate(const Invocation& how, const std::string& who, protocol::Moderate request, const char* outcome);
void reset_password(const Invocation& how, const std::string& who);
void set_access(const Invocation& how, bool closed);
void invite(const Invocation& how, int uses);
void list_reports(const Invocation& how, bool closed);
void close_report(const Invocation& how, const protocol::CloseReport& request);
/// Without `who`, of everyone.
void show_admin_log(const Invocation& how, const std::string& who, std::optional<std::int64_t> before);

// reporting.cpp

/// `request` lacks its player, who is the one of that name.
void report_player(const Invocation& how, const std::string& name, protocol::MakeReport request);

// pairing.cpp; each waits for its game, and plays it.
void seek(const Invocation& how, const protocol::Seek& request);
void challenge(const Invocation& how, const protocol::Challenge& request);
/// Of the player with that name, or of anyone.
void accept_challenge(const Invocation& how, const std::string& name);

// slow.cpp
void list_waiting(const Invocation& how);
/// Without a move, it shows the board. A trial may have several, and sends none.
void move_once(const Invocation& how, protocol::GameCode code, const std::vector<std::string>& moves,
               bool is_trial);
/// Adds the line, if there is one, and lists all.
void set_conditional(const Invocation& how, protocol::GameCode code, const std::vector<std::string>& moves,
                     bool clears);
/// `days` is a number, "off", or empty to only ask.
void take_vacation(const Invocation& how, const std::string& days);
/// Makes a challenge to a slow game, and does not wait.
void leave_challenge(const Invocation& how, const protocol::Challenge& request);
/// Declines that player's, and withdraws the user's own to them.
void decline_challenge(const Invocation& how, const std::string& name);

// tournaments.cpp
/// What was typed of a new tournament's club, season and start; each may be empty.
struct Hosting {
  std::string club;
  std::string season;
  std::string start;
};
void create_tournament(const Invocation& how, protocol::CreateTournament request, const Hosting& hosting);
/// Repeats `step` until it returns false, and signs `client` in again whenever it is gone.
void keep_attending(const Invocation& how, std::unique_ptr<Client>& client,
                    const std::function<bool()>& step);
/// Of one's own, it has only the newest few, unless `all`.
void list_tournaments(const Invocation& how, bool all);
/// Without a round, the standings and the present one.
void show_tournament(const Invocation& how, protocol::TournamentCode code, std::optional<int> round);
/// Shows each round as it comes. One who `plays` enters, and is taken to their boards.
void follow_tournament(const Invocation& how, protocol::TournamentCode code, bool plays,
                       std::optional<protocol::LinkKey> key = {});
/// Makes the request from the tournament as it stands, sends it, and shows the outcome.
void direct_tournament(const Invocation& how, protocol::TournamentCode code,
                       const std::function<protocol::Request(const protocol::TournamentNews&)>& request);
/// Throws unless that is exactly one entrant's name or id or, if `may_be_short`, begins words of only one's
/// name.
protocol::PlayerId entrant_called(const protocol::TournamentNews& news, const std::string& name,
                                  bool may_be_short = true);
/// For links, and safe for a terminal.
std::string site_url(const Invocation& how, const Client& client);
/// The address of the tournament's page.
std::string link_to(const Invocation& how, const Client& client, protocol::TournamentCode code);
/// Before a start with too many rounds. It stops a person, who can then choose, but not a script.
void warn_of_repeats(const protocol::TournamentNews& news);
/// `extension` is csv for the standings, or that of a format for the games.
void export_tournament(const Invocation& how, protocol::TournamentCode code, const std::string& extension);

// replay.cpp
void replay(const Invocation& how, const GameChoice& choice);
void review(const Invocation& how, const GameChoice& choice);

// library.cpp
/// For "2019", "1990-1999", "2010-" or nothing.
protocol::GameFilter games_of_years(const std::string& years);
void explore(const Invocation& how, const GameChoice& choice, const protocol::GameFilter& filter);
void search_library(const Invocation& how, const protocol::SearchLibrary& request);

// retry.cpp
/// Of that game or, without a source, of the player's latest games. `color` says whose
/// mistakes; it is otherwise the player's, or both.
void retry(const Invocation& how, const GameChoice& choice, std::optional<Color> color);

// bot.cpp
struct BotOrders {
  bridge::EngineSetup engine;
  /// The game to join. Without it, the bot waits in the lobby with games like `seat`, or plays those against
  /// the computer if `seat` names a level.
  std::optional<protocol::GameCode> game;
  protocol::Create seat;
  /// The tournament to enter and play, in place of any other games.
  std::optional<protocol::TournamentCode> tournament;
  /// It only accepts challenges, as it always does without a `game`.
  bool skips_lobby = false;
  /// It stops after this many.
  std::optional<int> games;
  /// How long an opponent who does not move keeps others from a seat.
  std::chrono::seconds patience{30};
  bool withholds_clock = false;
};

void run_bot(const Invocation& how, BotOrders orders);

// roster.cpp
struct Additions {
  /// Each may have a rating after a comma.
  std::vector<std::string> names;
  /// Of a single name.
  protocol::Registration registration;
  std::string roster_file;
  records::RosterChoices choices;
  /// Everyone in the event's club.
  bool is_whole_club = false;
  bool is_dry_run = false;
  /// The director need not be asked.
  bool is_agreed = false;
};

/// Of a file, or of standard input for "-". Past `most` bytes, it has only one more.
std::string bytes_in(const std::string& path, std::size_t most);

/// Shows how a roster was read, and adds everyone or nobody.
void add_entrants(const Invocation& how, protocol::TournamentCode code, const Additions& additions);

}  // namespace othello::cli
