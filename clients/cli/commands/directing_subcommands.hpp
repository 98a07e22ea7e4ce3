#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "clients/cli/commands/clubs.hpp"
#include "clients/cli/commands/tournament_group.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

/// The subcommands of `othello tournament` that a federation's event needs. It must outlive the parsing.
class DirectingSubcommands : TournamentGroup {
 public:
  DirectingSubcommands(CLI::App& group, Actions& actions, std::string& tournament)
      : TournamentGroup(group, actions, tournament) {
    add_for_settings();
    add_for_entrants();
    add_for_drafts();
    add_for_real_boards();
    add_for_files();
  }

 private:
  CLI::App& add_edit(const char* word, const char* help,
                     const std::function<void(const News&)>& fill_in = {}) {
    return add(word, help, [this, fill_in](const Invocation& how) {
      edit_entrants(how, code(), names_, [&](const News& news) {
        entrant_.tournament = code();
        if (fill_in) fill_in(news);
        return entrant_;
      });
    });
  }

  CLI::App& add_board(const char* word, const char* help, Actions::mapped_type action) {
    CLI::App& command = add(word, help, std::move(action));
    add_number(command, "BOARD", board_, "Its number in the pairings")->required();
    add_number(command, "--round", round_, "An earlier round's");
    return command;
  }

  void add_for_settings() {
    CLI::App& set = add("set", "Change its settings", [this](const Invocation& how) {
      direct_tournament(how, code(), [&](const News& news) {
        change_.tournament = code();
        if (!text_.empty())
          change_.starts_at =
              text_ == "none"
                  ? protocol::Millis{}
                  : parse_start(text_, time_zone_of(*signed_in(how.identity), news.settings.club));
        return change_;
      });
    });
    set.add_option("--starts", text_, "When it starts by itself, as for new; or none")->type_name("TIME");
    add_field(set, "--rename", change_.name, "Its new name");
    add_field(set, "--rounds", change_.rounds, "Of a Swiss")
        ->check(CLI::Range(1, protocol::most_swiss_rounds));
    add_field(set, "--brightwell", change_.brightwell, "C of the tie-break")->check(CLI::Range(0, 100));
    add_event_options(set, change_.options);

    CLI::App& staff = add(
        "staff", "List the staff, or name @MEMBER a co-director, or NAME a scorer",
        [this](const Invocation& how) {
          set_staff(how, {{code()}, printable(text_), protocol::if_set(switch_), protocol::if_set(undoes_)});
        });
    CLI::Option* name = staff.add_option("NAME", text_);
    staff.add_flag("--relays", switch_, "That scorer may also relay and attach moves")->needs(name);
    staff.add_flag("--remove", undoes_, "Take them off the staff, which ends a scorer's link")->needs(name);
    add("log", "Print every ruling", [this](const Invocation& how) { show_log(how, code()); });
  }

  void add_for_entrants() {
    add("pick", "Enter players from the federation's list, by a few letters or an id",
        [this](const Invocation& how) { pick_entrants(how, code(), names_); })
        .add_option("TEXT", names_, "One for each player; without any, it asks");
    CLI::App& edit = add_edit("edit", "Change a player's details; an empty one is taken away");
    edit.add_option("NAME", names_, "A few letters of it will do, or their id")->required()->expected(1);
    add_field(edit, "--rename", entrant_.name, "Their new name");
    add_field(edit, "--rating", entrant_.rating, "For the seeding")->check(CLI::Range(0, 9999));
    add_details(edit, entrant_.registration);

    CLI::App& check_in = add_edit("check-in", "Say that players are here; after the start, let them in late",
                                  [this](const News& /*news*/) { entrant_.checked_in = !undoes_; });
    CLI::App& sit_out =
        add_edit("sit-out", "Leave players out of a round, without points", [this](const News& news) {
          (undoes_ ? entrant_.sit_in : entrant_.sit_out) = round_.value_or(news.round + 1);
        });
    add_number(sit_out, "--round", round_, "Which (default: the next)");
    for (CLI::App* command : {&check_in, &sit_out}) {
      command->add_option("NAME", names_, "Without any, yourself");
      command->add_flag("--undo", undoes_, "Take that back");
    }
    add_edit("reinstate", "Bring back players without an account who have withdrawn",
             [this](const News& /*news*/) { entrant_.reinstate = true; })
        .add_option("NAME", names_)
        ->required();
    CLI::App& choose = add_edit(
        "choose", "Say what a finalist takes when the choice is theirs", [this](const News& /*news*/) {
          entrant_.choice = protocol::FinalsChoice{from_word<Color>(text_), switch_ || text_.empty()};
        });
    choose.add_option("NAME", names_, "Without one, yourself")->expected(0, 1);
    choose.add_option("--color,--colour", text_, "The colour that they take")
        ->transform(CLI::IsMember({"black", "white"}, CLI::ignore_case));
    choose.add_flag("--draw", switch_, "As the higher seed of one game, they take the win on a draw instead");
  }

  void add_for_drafts() {
    using enum protocol::DraftAction;
    const auto add_draft = [this](const char* word, const char* help,
                                  std::optional<protocol::DraftAction> action) {
      return &add(word, help,
                  [this, action](const Invocation& how) { edit_draft(how, code(), action, names_); });
    };
    add_draft("draft", "Show the draft of the next round", std::nullopt);
    add_draft("swap", "Have two players change places in it, or colours if they meet", swap)
        ->add_option("NAME", names_)
        ->required()
        ->expected(2);
    add_draft("pair", "Fix a pair, Black first, and pair the rest again", pair)
        ->add_option("NAME", names_)
        ->required()
        ->expected(2);
    add_draft("bye", "Fix the bye, and pair the rest again", bye)
        ->add_option("NAME", names_)
        ->required()
        ->expected(1);
    add_draft("release", "Have fixed boards paired again", release)
        ->add_option("NAME", names_, "Without any, all boards");
    add_draft("publish", "Begin the round as it is drafted", publish);
    add_request("undo-round", "Make a round without results a draft again",
                [this](const News& /*news*/) {
                  return protocol::DirectTournament{
                      {code()}, protocol::DirectorAction::undo_round, {}, round_};
                })
        .add_option("ROUND", round_, "The present one; 0, before the first is published, undoes the start")
        ->required()
        ->check(CLI::Range(0, INT_MAX, "NONNEGATIVE"));
    add("delete", "Delete one that was read from a rating file", [this](const Invocation& how) {
      signed_in(how.identity)->ask(protocol::DirectTournament{{code()}, protocol::DirectorAction::discard});
      how.tell(code().text() + " is deleted.\n");
    });
    add_request("reopen", "Undo the finish; it is then paused", [this](const News& /*news*/) {
      return protocol::DirectTournament{{code()}, protocol::DirectorAction::reopen};
    });
  }

  void add_for_real_boards() {
    add_number(add("results", "Enter a round's results one after another; CODE may be a scorer's link",
                   [this](const Invocation& how) { enter_results(how, link(), round_); }),
               "--round", round_, "An earlier round's");
    CLI::App& report =
        add("report", "Report the result of your own real board; CODE may be your personal link",
            [this](const Invocation& how) { report_result(how, link(), round_, parse_score(text_)); });
    report.add_option("SCORE", text_, "Black's discs and White's, such as 40-24")
        ->required()
        ->check([](const std::string& given) {
          // One number might be the player's own.
          return given.find('-') == std::string::npos ? "give Black's discs and White's, such as 40-24" : "";
        });
    add_number(report, "--round", round_, "An earlier round's");
    add("links", "Print the personal links of the players without an account",
        [this](const Invocation& how) { list_player_links(how, code()); });
    CLI::App& moves = add_board(
        "moves", "Show the moves of a real board, or attach them",
        [this](const Invocation& how) { attach_moves(how, link(), round_, board_, game_, switch_); });
    CLI::Option* source =
        moves.add_option("GAME", game_.source, "The moves, or a file with them or a score sheet");
    add_encoding_flag(moves, game_.encoding, source);
    add_number(moves, "--game", game_.game, "Which of the file's games, from 1")->needs(source);
    moves.add_flag("--anyway", switch_, "Although they do not end with the board's result")->needs(source);
    add_board("relay", "Type a real board's moves as they are played",
              [this](const Invocation& how) { relay_moves(how, link(), round_, board_); });
  }

  void add_for_files() {
    CLI::App& print = add("print", "Print a sheet as plain text",
                          [this](const Invocation& how) { print_sheet(how, code(), text_, round_); });
    print.add_option("SHEET", text_)
        ->required()
        ->check(CLI::IsMember({"boards", "names", "standings", "cross-table", "score-sheets"}));
    add_number(print, "--round", round_, "An earlier round's");
    CLI::App& list =
        add_plain("load-players", "Load the federation's joueurs.txt, for all your tournaments",
                  [this](const Invocation& how) { load_player_list(how, text_, game_.encoding); });
    add_encoding_flag(list, game_.encoding, list.add_option("FILE", text_)->required());
    CLI::App& import =
        add_plain("import", "Make a finished tournament of each .ELO file",
                  [this](const Invocation& how) { import_rating_files(how, names_, game_.encoding); });
    add_encoding_flag(import, game_.encoding, import.add_option("FILE", names_)->required());
  }

  protocol::ChangeTournament change_;
  protocol::EditEntrant entrant_;
  std::vector<std::string> names_;
  std::string text_;
  GameChoice game_;
  std::optional<int> round_;
  int board_ = 0;
  bool switch_ = false;
  bool undoes_ = false;
};

}  // namespace othello::cli
