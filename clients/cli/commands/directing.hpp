#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "clients/cli/commands/actions.hpp"

/// The subcommands of `othello tournament` for an event's staff.
namespace othello::cli {

/// A tournament, and the key at the end of the link by which it was named.
struct EventLink {
  protocol::TournamentCode code;
  std::optional<protocol::LinkKey> key;

  static EventLink parse(const std::string& text);
};

inline protocol::TournamentNews news_of(Client& client, protocol::TournamentCode code) {
  return client.query<protocol::TournamentNews>(protocol::WatchTournament{{code}});
}

inline protocol::Pairings pairings_of(Client& client, protocol::TournamentCode code, int round) {
  return client.query<protocol::RoundNews>(protocol::AskRound{{code}, round}).pairings;
}

/// Shows the prompt if a person is typing. Empty at the end of the input.
std::optional<std::string> next_line(const std::string& prompt);
/// Takes lines until there are none. One that fails is told and, unless a person `can_retry`, fails the whole
/// at its end.
void for_each_line(const std::function<std::optional<std::string>()>& next,
                   const std::function<void(const std::string&)>& take, bool can_retry = true);

// directing.cpp
bool directs(Client& client, const protocol::TournamentNews& news);
std::string draft_text(const Invocation& how, Client& client, const protocol::TournamentNews& news);
/// Without an action, it only shows the draft.
void edit_draft(const Invocation& how, protocol::TournamentCode code,
                std::optional<protocol::DraftAction> action, const std::vector<std::string>& names);
/// For each of `names`, or else for the user. `request` is filled in with the player.
void edit_entrants(const Invocation& how, protocol::TournamentCode code,
                   const std::vector<std::string>& names,
                   const std::function<protocol::EditEntrant(const protocol::TournamentNews&)>& request);
/// Without a name, it only lists them.
void set_staff(const Invocation& how, const protocol::SetStaff& request);
void list_player_links(const Invocation& how, protocol::TournamentCode code);
void show_log(const Invocation& how, protocol::TournamentCode code);

// real_boards.cpp
/// Asks for one result after another.
void enter_results(const Invocation& how, const EventLink& event, std::optional<int> round);
void report_result(const Invocation& how, const EventLink& event, std::optional<int> round,
                   ByColor<int> score);
/// Without a source, it shows the board's moves.
void attach_moves(const Invocation& how, const EventLink& event, std::optional<int> round, int board,
                  const GameChoice& game, bool anyway);
void relay_moves(const Invocation& how, const EventLink& event, std::optional<int> round, int board);

// federation.cpp
void load_player_list(const Invocation& how, const std::string& file, const std::string& encoding);
/// Enters whoever alone matches each text, or each line of the input if there is none.
void pick_entrants(const Invocation& how, protocol::TournamentCode code,
                   const std::vector<std::string>& texts);
void import_rating_files(const Invocation& how, const std::vector<std::string>& files,
                         const std::string& encoding);
/// Says first what is missing, and then stops unless `anyway`.
void export_rating_file(const Invocation& how, protocol::TournamentCode code, bool anyway);

// paper.cpp
/// `sheet` is boards, names, standings, cross-table or score-sheets.
void print_sheet(const Invocation& how, protocol::TournamentCode code, const std::string& sheet,
                 std::optional<int> round);

}  // namespace othello::cli
