#pragma once

#include "protocol/refusal.hpp"

/// Every reason for a refusal: its key, its code and its English sentence. `why::no_such_game(code)` makes
/// the refusal, and takes one value for each {argument} of the sentence.
///
/// Keys and the names of arguments are part of the protocol, so a released one never changes. Sentences may.
namespace othello::why {

// NOLINTBEGIN(bugprone-macro-parentheses): `key` is a name that is being declared
#define OTHELLO_REASON(key, code, sentence)                               \
  inline constexpr protocol::RefusalKind<count_arguments(sentence)> key { \
    protocol::ErrorCode::code, #key, sentence                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

// Any message.
OTHELLO_REASON(not_json, bad_message, "the message is not valid JSON");
OTHELLO_REASON(not_an_object, bad_message, "a message must be a JSON object");
OTHELLO_REASON(not_text, bad_message, "send JSON in text messages, not binary ones");
OTHELLO_REASON(too_deep, bad_message, "the message is nested more than {levels} levels deep");
OTHELLO_REASON(no_type, bad_message, R"(a message needs a "type", as a string)");
OTHELLO_REASON(unknown_type, bad_message, R"(there is no request of type "{type}")");
OTHELLO_REASON(missing_field, bad_message, R"({owner} needs the field "{field}")");
OTHELLO_REASON(unknown_field, bad_message, R"({owner} has no field "{field}")");
OTHELLO_REASON(wrong_value, bad_message, R"("{field}" must be {expected})");
OTHELLO_REASON(out_of_range, bad_message, R"("{field}" must be from {least} to {most})");
OTHELLO_REASON(not_both, bad_message, R"(give "{field}" or "{other}", not both)");
OTHELLO_REASON(one_of_two, bad_message, R"(give either "{field}" or "{other}")");
OTHELLO_REASON(goes_with, bad_message, R"("{field}" goes with "{other}")");

// Names, chat and passwords.
OTHELLO_REASON(text_length, bad_message, R"("{field}" must have 1 to {most} characters)");
OTHELLO_REASON(not_utf8, bad_message, R"("{field}" must be UTF-8)");
OTHELLO_REASON(unsafe_character, bad_message,
               R"("{field}" must not hold control or direction characters (U+{code_point}))");
OTHELLO_REASON(nothing_visible, bad_message, R"("{field}" must have a visible character)");
OTHELLO_REASON(password_too_long, bad_message, R"("{field}" must have {most} characters at most)");
OTHELLO_REASON(password_too_short, bad_message, R"("{field}" must have at least {least} characters)");

// The server and its limits.
OTHELLO_REASON(storage_unavailable, unavailable, "the server cannot reach its storage just now");
OTHELLO_REASON(node_unavailable, unavailable, "a part of the server is out of reach just now");
OTHELLO_REASON(change_rejected, not_allowed,
               "the server could not store that change, and has changed nothing");
OTHELLO_REASON(connection_closed, unavailable, "the connection has closed");
OTHELLO_REASON(out_of_memory, unavailable, "the server is short of memory");
OTHELLO_REASON(server_full, unavailable, "the server is full");
OTHELLO_REASON(too_many_requests, rate_limited, "too many requests; slow down");
OTHELLO_REASON(too_many_requests_from_address, rate_limited, "too many requests from your address");
OTHELLO_REASON(too_many_actions, rate_limited, "you are chatting, renaming or challenging too fast");
OTHELLO_REASON(too_many_wrong_codes, rate_limited, "too many wrong codes or tokens");
OTHELLO_REASON(too_many_followed, rate_limited, "this connection follows too many games: leave one");
OTHELLO_REASON(too_many_connections, rate_limited, "too many connections from your address");
OTHELLO_REASON(too_many_http_requests, rate_limited, "too many HTTP requests from your address");

// Who may send what.
OTHELLO_REASON(hello_required, hello_required, R"(say {{"type":"hello","protocol":1}} first)");
OTHELLO_REASON(second_hello, bad_message, "this connection has already said hello");
OTHELLO_REASON(unsupported_protocol, unsupported_protocol,
               "this server speaks protocol {spoken}, not {asked}");
OTHELLO_REASON(administrators_only, forbidden, "only an administrator can do that");
OTHELLO_REASON(members_only, members_only, "log in or register first");
OTHELLO_REASON(rated_for_members, members_only, "log in or register to play rated games");
OTHELLO_REASON(not_for_bots, forbidden, "a bot cannot do that");
OTHELLO_REASON(members_keep_names, forbidden, "a member keeps their name");
OTHELLO_REASON(muted, forbidden, "an administrator has muted you");
OTHELLO_REASON(chat_off, not_allowed, "chat is switched off on this server");
OTHELLO_REASON(reviews_off, not_allowed, "reviews are switched off on this server");
OTHELLO_REASON(lobby_off, not_allowed,
               "the lobby, public games and quick pairing are switched off on this server");
OTHELLO_REASON(computer_off, not_allowed, "games against the computer are switched off on this server");
OTHELLO_REASON(tournaments_off, not_allowed, "tournaments are switched off on this server");
OTHELLO_REASON(clubs_off, not_allowed, "clubs are switched off on this server");
OTHELLO_REASON(study_off, not_allowed,
               "the explorer, studies, puzzles and statistics are switched off on this server");

// Signing in.
OTHELLO_REASON(register_needs_password, bad_message, R"("register" needs a "name" and a "password")");
OTHELLO_REASON(password_needs_name, bad_message, R"("password" needs a "name")");
OTHELLO_REASON(password_or_token, bad_message, R"(give "password" or else "token" or "transfer")");
OTHELLO_REASON(foreign_token, bad_token, "this server did not issue that token");
OTHELLO_REASON(revoked_token, bad_token, "that token no longer works: log in again");
OTHELLO_REASON(not_a_guest_token, bad_token, "that is not a guest's token");
OTHELLO_REASON(adoption_would_forfeit, not_allowed,
               "the guest would lose game {game}, since you are in it or its tournament too: log out and "
               "finish it first");
OTHELLO_REASON(account_gone, bad_token, "that account no longer exists");
OTHELLO_REASON(bad_transfer_code, bad_token, "that transfer code is wrong, used or expired");
OTHELLO_REASON(wrong_password, bad_login, "the name or the password is wrong");
OTHELLO_REASON(wrong_recovery_code, bad_login,
               "the name or the recovery code is wrong, or the code is used up");
OTHELLO_REASON(no_such_login, not_found, "that login has ended already, or is not yours");
OTHELLO_REASON(banned, banned, "you are banned from this server");
OTHELLO_REASON(banned_until, banned, "you are banned from this server until {time}");
OTHELLO_REASON(site_closed, members_only,
               "this server is for members only: log in, or register with an invitation");
OTHELLO_REASON(bad_invitation, members_only, "that invitation is wrong, used up or expired");
OTHELLO_REASON(too_many_new_players, rate_limited, "too many new players from your address; reuse a token");
OTHELLO_REASON(too_many_registrations, rate_limited, "too many registrations from your address");
OTHELLO_REASON(too_many_wrong_passwords, rate_limited,
               "too many wrong passwords from your address: try again in {minutes} min");
OTHELLO_REASON(passwords_busy, rate_limited, "too many passwords are being checked just now");

// Names and accounts.
OTHELLO_REASON(name_with_at, name_taken, "a name cannot begin with @, which marks members");
OTHELLO_REASON(name_of_member, name_taken, R"("{name}" is a member's name: log in, or choose another)");
OTHELLO_REASON(name_like_member, name_taken,
               R"("{name}" looks too much like the member "{member}": choose another)");
OTHELLO_REASON(name_like_computer, name_taken, "that looks like the computer's name: choose another");
OTHELLO_REASON(name_like_opponent, name_taken,
               R"(that looks like "{name}", who plays in a game or a tournament of yours: choose another)");
OTHELLO_REASON(name_reserved, name_taken, R"("{name}" cannot be a member's name: choose another)");
OTHELLO_REASON(muted_keeps_name, forbidden, "an administrator has muted you, so you cannot take a new name");
OTHELLO_REASON(hiding_oneself, not_allowed, "you cannot hide your own chat");
OTHELLO_REASON(no_such_bot, no_such_player, "you have no such bot");
OTHELLO_REASON(too_many_bots, not_allowed, "a member can have {most} bots: delete one");
OTHELLO_REASON(no_such_member, no_such_player, R"(no member is called "{name}")");
OTHELLO_REASON(bad_page, bad_message, R"("before" must be the "next" of an earlier page)");

// Reports.
OTHELLO_REASON(reporting_oneself, not_allowed, "you cannot report yourself or your own bot");
OTHELLO_REASON(not_in_that_game, not_allowed, "that player has no seat in that game");
OTHELLO_REASON(nothing_said, not_allowed, "that player has no line in the chat that you can read there");
OTHELLO_REASON(too_many_open_reports, not_allowed,
               "{most} of your reports are still waiting for an administrator");
OTHELLO_REASON(too_many_reports, rate_limited, "too many reports from your address");
OTHELLO_REASON(no_such_report, not_found, "there is no such report");
OTHELLO_REASON(no_such_page, not_found, "this site has no such page");

// Administration.
OTHELLO_REASON(duration_without_sanction, bad_message, R"("duration_ms" goes with a mute or a ban)");
OTHELLO_REASON(nothing_to_moderate, bad_message, R"(give "muted", "banned" or "admin")");
OTHELLO_REASON(no_such_player, no_such_player, "there is no such player");
OTHELLO_REASON(no_longer_administrator, forbidden, "you are no longer an administrator");
OTHELLO_REASON(moderating_oneself, not_allowed, "you cannot do that to yourself");
OTHELLO_REASON(cannot_be_administrator, not_allowed, "a guest or a bot cannot be an administrator");
OTHELLO_REASON(sanctioning_administrator, not_allowed, "an administrator cannot be muted or banned");
OTHELLO_REASON(longer_sanction, not_allowed,
               "a longer mute or ban is in force: to shorten it, lift it first");
OTHELLO_REASON(has_no_password, not_allowed, "a guest or a bot has no password");
OTHELLO_REASON(administrators_password, not_allowed,
               "an administrator's password is reset on the server, with othello-server admin");
OTHELLO_REASON(site_is_open, not_allowed,
               "anyone can register until the server is closed, so close it first");

// New games.
OTHELLO_REASON(clock_out_of_range, bad_message,
               R"("initial_ms" must be from 1000 (1 second) to 86400000 (24 hours))");
OTHELLO_REASON(move_time_out_of_range, bad_message,
               R"(with "per_move", "initial_ms" must be from 1000 (1 second) to 1209600000 (14 days))");
OTHELLO_REASON(increment_out_of_range, bad_message, R"("increment_ms" must be from 0 to 3600000 (1 hour))");
OTHELLO_REASON(position_and_first, bad_message,
               R"(give "position" or "first", not both: a position names the side to move)");
OTHELLO_REASON(position_is_over, bad_message, R"("position" is already over: neither side can move)");
OTHELLO_REASON(no_such_level, bad_message, R"("computer" must be a level from 1 to 8)");
OTHELLO_REASON(rated_from_position, bad_message, R"(a "rated" game cannot start from a "position")");
OTHELLO_REASON(rated_against_computer, bad_message, R"(a game against the "computer" cannot be "rated")");
OTHELLO_REASON(rated_without_clock, bad_message,
               R"(a "rated" game needs a "clock", or its loser could stall for ever)");
OTHELLO_REASON(
    rated_against_oneself, not_allowed,
    "a game between a member and their bot, or two of their bots, cannot be rated: play a casual one");
OTHELLO_REASON(too_many_games, rate_limited, "you have too many unfinished games: finish or abort one");
OTHELLO_REASON(opponent_has_too_many_games, not_allowed, "your opponent has too many unfinished games");
OTHELLO_REASON(too_many_unplayed_games, rate_limited,
               "too many games were ended before they were played: wait a little");

// Playing.
OTHELLO_REASON(bad_game_code, no_such_game, R"(there is no game "{game}": a code has 8 letters and digits)");
OTHELLO_REASON(no_such_game, no_such_game, "there is no game {game}");
OTHELLO_REASON(game_busy, rate_limited, "too many requests are waiting for this game");
OTHELLO_REASON(game_full, game_full, "both seats are taken, but you can watch");
OTHELLO_REASON(aborted_unjoined, game_over, "the game was aborted before anyone joined");
OTHELLO_REASON(game_is_rated, members_only, "this game is rated: log in or register to play it");
OTHELLO_REASON(no_seat, not_a_player, "you have no seat in this game");
OTHELLO_REASON(game_not_started, game_not_started, "the game starts when an opponent joins");
OTHELLO_REASON(game_over, game_over, "the game is over");
OTHELLO_REASON(stale_move, stale_move, "the move is for version {version}, but the game is at {current}");
OTHELLO_REASON(blacks_turn, not_your_turn, "it is Black's turn");
OTHELLO_REASON(whites_turn, not_your_turn, "it is White's turn");
OTHELLO_REASON(square_taken, illegal_move, "{square} is taken");
OTHELLO_REASON(flips_nothing, illegal_move, "{square} flips no disc");
OTHELLO_REASON(abort_in_tournament, not_allowed, "a tournament game cannot be aborted; you can resign");
OTHELLO_REASON(abort_too_late, not_allowed,
               "both sides have moved, so it is too late to abort; you can resign");
OTHELLO_REASON(claim_needs_clock, not_allowed,
               "a win can be claimed only in a timed game, once both sides have moved");
OTHELLO_REASON(claim_in_long_game, not_allowed, "with over an hour each, only the clock decides");
OTHELLO_REASON(claim_while_present, not_allowed,
               "a win can be claimed only while your opponent is away on their turn");
OTHELLO_REASON(claim_too_soon, not_allowed, "your opponent has {seconds} s left to come back");

// Slow games.
OTHELLO_REASON(claim_in_slow_game, not_allowed, "in a slow game, only the deadline decides");
OTHELLO_REASON(lines_out_of_range, bad_message,
               R"("lines" must hold up to {lines} lines, each of 2 to {moves} moves)");
OTHELLO_REASON(conditional_in_live_game, not_allowed,
               "only a slow game against a person has conditional moves");
OTHELLO_REASON(conditional_on_own_turn, not_allowed,
               "it is your turn: move first, and then leave conditional moves");
OTHELLO_REASON(line_illegal, illegal_move, "move {number} of the line {line} is not legal");
OTHELLO_REASON(line_without_answer, not_allowed, "the line {line} must end with a move of yours");
OTHELLO_REASON(lines_disagree, not_allowed, "two lines give different answers after {line}");

OTHELLO_REASON(too_few_vacation_days, not_allowed,
               "that is more vacation than you have: the days left this year are {days}");

// Notifications.
OTHELLO_REASON(push_off, not_allowed, "notifications are switched off on this server");
OTHELLO_REASON(bad_push_endpoint, bad_message,
               R"("endpoint" must be an https address of up to {most} characters, with no user or fragment)");
OTHELLO_REASON(push_host_refused, not_allowed,
               "{host} is not a push service that this server knows; its operator can add it to push-hosts");

// Offers.
OTHELLO_REASON(offer_in_tournament, not_allowed, "a tournament game has no {kind}");
OTHELLO_REASON(rematch_too_soon, not_allowed, "a rematch has to wait until this game is over");
OTHELLO_REASON(rematch_without_opponent, not_allowed,
               "nobody joined this game, so there is no opponent for a rematch");
OTHELLO_REASON(rematch_exists, not_allowed, "the rematch is already game {game}");
OTHELLO_REASON(opponent_has_left, not_allowed, "your opponent has left this site");
OTHELLO_REASON(takeback_asked_first, not_allowed,
               "your opponent asked for a takeback first: accept or decline it");
OTHELLO_REASON(takeback_in_rated_game, not_allowed, "a rated game has no takebacks");
OTHELLO_REASON(nothing_to_take_back, not_allowed, "you have no move to take back");
OTHELLO_REASON(computer_plays_on, not_allowed, "the computer plays every game out");
OTHELLO_REASON(too_many_offers, too_many_offers,
               "you may not ask for another {kind} in this game: the limit is {most}");
OTHELLO_REASON(nothing_to_accept, not_allowed, "your opponent is not asking for a {kind}");
OTHELLO_REASON(nothing_to_decline, not_allowed, "nobody is asking for a {kind}");

// Chat.
OTHELLO_REASON(chat_for_players, not_allowed, "this game's chat is for its players");
OTHELLO_REASON(chat_without_following, not_allowed, "join or watch the game before you chat in it");
OTHELLO_REASON(chat_off_in_tournament, not_allowed, "chat is switched off in this tournament");
OTHELLO_REASON(spectators_too_fast, rate_limited, "this game's spectators are chatting too fast");

// Reviews.
OTHELLO_REASON(moves_not_squares, bad_message, R"("moves" must be squares joined, such as e3d3c3)");
OTHELLO_REASON(moves_illegal, bad_message, R"(move {number} of "moves", {square}, is not legal)");
OTHELLO_REASON(position_with_game, bad_message, R"("position" goes with "moves", not with "game")");
OTHELLO_REASON(review_of_unfinished, not_allowed, "only a finished game can be reviewed");
OTHELLO_REASON(
    engine_help, not_allowed,
    "that position is in game {game}, which you or your bot are playing against someone: finish it first");
OTHELLO_REASON(too_many_analyses, rate_limited, "you are waiting for too many reviews");
OTHELLO_REASON(reviews_busy, rate_limited, "too many games are being reviewed");

// Challenges.
OTHELLO_REASON(member_offline, no_such_player,
               R"(no member called "{name}" is online; a challenge to a slow game would wait for them)");
OTHELLO_REASON(player_offline, no_such_player, "that player is not online");
OTHELLO_REASON(challenging_oneself, not_allowed, "you cannot challenge yourself");
OTHELLO_REASON(challenges_hidden, not_allowed, "that player does not take your challenges");
OTHELLO_REASON(rated_against_guest, members_only, "a guest cannot play a rated game");
OTHELLO_REASON(too_many_challenges, rate_limited, "you have too many open challenges: withdraw one");
OTHELLO_REASON(opponent_has_too_many_challenges, not_allowed,
               "too many challenges are waiting for that player");
OTHELLO_REASON(challenge_closed, not_allowed, "that challenge is no longer open");

// Tournaments.
OTHELLO_REASON(tournament_without_clock, bad_message,
               R"(a tournament needs a "clock", so that nobody can stall a round)");
OTHELLO_REASON(round_robin_with_rounds, bad_message, R"(a round robin works out its "rounds" itself)");
OTHELLO_REASON(first_move_out_of_range, bad_message,
               R"("first_move_ms" must be from 1000 (1 second) to 3600000 (1 hour))");
OTHELLO_REASON(first_move_in_slow_games, bad_message,
               R"(slow games have no "first_move_ms": the first move has the time of any other)");
OTHELLO_REASON(all_at_once_unfit, bad_message,
               R"("all_at_once" is for a round robin that is played online with a slow clock)");
OTHELLO_REASON(break_out_of_range, bad_message, R"("break_ms" must be from 0 to 3600000 (1 hour))");
OTHELLO_REASON(rounds_without_start, bad_message, R"("rounds" goes with the action "start")");
OTHELLO_REASON(bad_score, bad_message,
               "the score must add up to 64, with empty squares to the winner, or be 0-0 if neither came");
OTHELLO_REASON(too_many_tournaments, not_allowed, "you direct too many unfinished tournaments: finish one");
OTHELLO_REASON(no_such_tournament, no_such_tournament, "there is no tournament {tournament}");
OTHELLO_REASON(bad_tournament_code, no_such_tournament,
               R"(there is no tournament "{tournament}": a code has 8 letters and digits)");
OTHELLO_REASON(tournament_busy, rate_limited, "too many requests are waiting for this tournament");
OTHELLO_REASON(directors_only, forbidden, "only the tournament's director can do that");
OTHELLO_REASON(tournament_over, not_allowed, "the tournament is over");
OTHELLO_REASON(tournament_started, not_allowed, "the tournament has started already");
OTHELLO_REASON(too_few_entrants, not_allowed, "a tournament needs two players");
OTHELLO_REASON(round_robin_rounds_fixed, not_allowed, "a round robin's rounds follow from its players");
OTHELLO_REASON(no_such_round, not_allowed, "that round has not been paired");
OTHELLO_REASON(no_such_board, not_allowed, "that round has no such board");
OTHELLO_REASON(board_changed, not_allowed, "that board has changed meanwhile: look at it again");
OTHELLO_REASON(ruling_on_own_game, forbidden,
               "you cannot decide a rated game of your own, or of your bot: an administrator can");
OTHELLO_REASON(restart_of_past_round, not_allowed, "only a board of the present round can be restarted");
OTHELLO_REASON(restart_after_withdrawal, not_allowed, "one of its players has withdrawn");

// Settings, drafts and finals.
OTHELLO_REASON(bad_date, bad_message, R"("{field}" must be a date such as 2026-03-14)");
OTHELLO_REASON(dates_reversed, not_allowed, "the last day must come after the first");
OTHELLO_REASON(
    not_at_once, not_allowed,
    "a tournament that plays all its games at once has no drafts or finals, and no round to undo or sit out");
OTHELLO_REASON(rounds_already_paired, not_allowed, "{count} rounds have been paired already");
OTHELLO_REASON(finals_begun, not_allowed, "the finals have begun");
OTHELLO_REASON(no_draft, not_allowed, "there is no draft just now");
OTHELLO_REASON(draft_changed, not_allowed, "the draft has changed meanwhile: look at it again");
OTHELLO_REASON(not_in_draft, not_allowed, R"("{name}" is not in this round)");
OTHELLO_REASON(pairs_are_scheduled, not_allowed,
               "in a round robin, only the colours of a board can be swapped");
OTHELLO_REASON(finals_by_choice, not_allowed,
               "in the finals, the bracket decides the pairs, and the players' choices the colours");
OTHELLO_REASON(no_bye, not_allowed, "with an even number of players, nobody has a bye");
OTHELLO_REASON(undo_of_past_round, not_allowed, "only the present round can be undone");
OTHELLO_REASON(round_has_results, not_allowed, "board {board} has a result or moves: restart it first");
OTHELLO_REASON(finals_depend_on_it, not_allowed,
               "that would change who is in a later round of the finals: undo that round first");
OTHELLO_REASON(finalists_would_differ, not_allowed,
               "with that result, the finals would have had other players or seeds: undo their rounds first, "
               "or insist to leave them as they are");
OTHELLO_REASON(not_finished, not_allowed, "the tournament is not over");
OTHELLO_REASON(too_many_own_changes, not_allowed,
               "you have changed your part in this tournament too often: ask a director");
OTHELLO_REASON(only_imported, not_allowed, "only a tournament that was read from a file can be deleted");
OTHELLO_REASON(
    result_is_agreed, not_allowed,
    "a director and their opponent have both reported board {board}, so only an administrator can undo it");
OTHELLO_REASON(imported_is_closed, not_allowed, "a tournament that was read from a file cannot go on");
OTHELLO_REASON(log_full, not_allowed, "the tournament's log is full, so it can only be finished");

// Arenas, the league, paired games and set times.
OTHELLO_REASON(duration_out_of_range, bad_message,
               R"(an arena needs a "duration_ms" from 60000 (1 minute) to 86400000 (24 hours))");
OTHELLO_REASON(not_for_arenas, bad_message, R"(an arena has no "{field}")");
OTHELLO_REASON(arena_needs_live_clock, bad_message, "an arena is played with a live clock, not a slow one");
OTHELLO_REASON(not_in_arena, not_allowed, "an arena has no rounds, real boards or rulings on games");
OTHELLO_REASON(arenas_only, not_allowed, "that is only for an arena: this tournament has rounds");
OTHELLO_REASON(disqualified, forbidden, "the director has disqualified you from this tournament");
OTHELLO_REASON(league_for_bots, forbidden,
               "the league is for bot accounts: make one on your account's page or with othello bots add, "
               "and give its token");
OTHELLO_REASON(league_is_standing, not_allowed, "the league goes on as it is: it can only be paused");
OTHELLO_REASON(
    paired_games_unfit, not_allowed,
    "with two games for each pairing, all play online from a balanced opening, and there are no finals");
OTHELLO_REASON(missing_single_games, not_allowed,
               "its pairings are of two games, and the file takes one game a round");
OTHELLO_REASON(start_out_of_range, not_allowed, "the start must be in the future, and within a year");
OTHELLO_REASON(review_not_stored, not_found,
               "nobody has had this game reviewed yet: open its review, or send the request review");

// Clubs.
OTHELLO_REASON(no_such_club, not_found,
               "there is no such club, or it is by link and that link does not work");
OTHELLO_REASON(club_name_taken, name_taken, R"(there is a club called "{name}" already)");
OTHELLO_REASON(unknown_time_zone, bad_message,
               R"("{name}" is not a time zone: use a name such as Europe/Paris or Asia/Tokyo)");
OTHELLO_REASON(notice_too_long, bad_message,
               "a notice has {characters} characters and {lines} lines at most");
OTHELLO_REASON(too_many_own_clubs, not_allowed, "a member can own {most} clubs");
OTHELLO_REASON(too_many_clubs, not_allowed, "a member can be in {most} clubs: leave one");
OTHELLO_REASON(club_full, not_allowed, "the club is full, at {most} members");
OTHELLO_REASON(too_many_applicants, not_allowed, "too many are waiting to join this club");
OTHELLO_REASON(too_many_barred, not_allowed, "{most} players are barred from the club: let one back first");
OTHELLO_REASON(barred_from_club, forbidden, "the club's organisers have barred you");
OTHELLO_REASON(wrong_club_key, forbidden,
               "that link to the club no longer works: ask an organiser for the new one");
OTHELLO_REASON(organisers_only, forbidden, "only the club's organisers can do that");
OTHELLO_REASON(club_owner_only, forbidden, "only the club's owner can do that");
OTHELLO_REASON(owner_must_stay, not_allowed,
               "a club needs its owner: hand it to another member first, or delete it");
OTHELLO_REASON(not_in_club, no_such_player, "that player is not in the club, and has not asked to join");
OTHELLO_REASON(club_members_only, forbidden, "that is for the club's members: join the club first");
OTHELLO_REASON(left_the_club, forbidden,
               "you are no longer in the club, and {tournament} is only for its members");
OTHELLO_REASON(entrant_not_in_club, not_allowed,
               R"(the event is for the club only, and "{name}" is not in it)");
OTHELLO_REASON(club_has_events, not_allowed,
               "the club has events that are not over: finish them or call them off first");
OTHELLO_REASON(too_many_series, not_allowed, "a club can have {most} weekly events");
OTHELLO_REASON(no_such_season, not_found, "the club has no such season");
OTHELLO_REASON(season_name_taken, name_taken, R"(the club has a season called "{name}" already)");
OTHELLO_REASON(too_many_seasons, not_allowed, "a club can have {most} seasons: delete an old one");
OTHELLO_REASON(season_full, not_allowed, "a season has {most} events at most");
OTHELLO_REASON(
    bad_points_table, bad_message,
    "the points must be for 1 to {places} places, from 0 to {most}, and never more for a lower place");
OTHELLO_REASON(not_the_clubs_event, not_allowed, "{tournament} is not one of the club's events");

// Staff and real boards.
OTHELLO_REASON(head_director_only, forbidden,
               "only the tournament's own director can name or remove a co-director");
OTHELLO_REASON(unfit_director, not_allowed, R"("{name}" cannot be a co-director)");
OTHELLO_REASON(too_much_staff, not_allowed, "a tournament has {most} of those at most");
OTHELLO_REASON(not_on_staff, no_such_player, R"("{name}" is not on the staff)");
OTHELLO_REASON(wrong_key, forbidden,
               "that link does not work for this tournament: ask the director for a new one");
OTHELLO_REASON(scorers_limits, forbidden,
               "a scorer's link is for the real boards of the present round: ask the director");
OTHELLO_REASON(scorer_cannot_relay, forbidden, "this scorer's link is only for results");
OTHELLO_REASON(ruling_on_directors_game, forbidden,
               "only an administrator can decide a rated game of the director's");
OTHELLO_REASON(not_a_real_board, not_allowed, "that board is played online");
OTHELLO_REASON(not_your_board, forbidden, "you do not play at that board");
OTHELLO_REASON(result_confirmed, not_allowed,
               "you have confirmed that board's result: if it is wrong, see the director");
OTHELLO_REASON(bad_report, bad_message, "the score must add up to 64, with empty squares to the winner");
OTHELLO_REASON(bad_forfeit, bad_message, "a forfeit is 64-0 or 0-64");
OTHELLO_REASON(moves_end_otherwise, not_allowed,
               "the moves end with Black {black}, White {white}, which is not that result");
OTHELLO_REASON(
    moves_unfinished, not_allowed,
    "the game is not over after these {count} moves, so they cannot be checked against the result");
OTHELLO_REASON(moves_changed, not_allowed, "that board's moves have changed meanwhile: look at it again");
OTHELLO_REASON(
    no_recorded_games, not_found,
    "no board of this tournament has its moves yet: attach them, or export the standings or the rating file");

// The federation's files. From `list_line_left_out` on, these are remarks beside an answer.
OTHELLO_REASON(not_a_player_list, bad_message,
               "that is not the federation's list of players, whose lines are like: 59001 BELMOR, Ana");
OTHELLO_REASON(list_too_long, bad_message, "the list has more than {most} players");
OTHELLO_REASON(elo_without_games, bad_message,
               "that is not a rating file: it has no line like 59002 (09)<(55) 59001");
OTHELLO_REASON(elo_bad_line, bad_message, R"(line {number} is neither a game nor a player: "{text}")");
OTHELLO_REASON(elo_bad_game, bad_message, R"(line {number} cannot be a game's result: "{text}")");
OTHELLO_REASON(elo_player_twice, bad_message, "line {number} lists the id {wof_id} a second time");
OTHELLO_REASON(elo_two_tournaments, bad_message,
               "line {number} begins a second tournament: give each a file of its own");
OTHELLO_REASON(elo_too_large, bad_message,
               "the file has more than {players} players, {rounds} rounds or {games} games");
OTHELLO_REASON(already_imported, not_allowed, "you have that tournament already, as {tournament}");
OTHELLO_REASON(too_many_imports_kept, not_allowed,
               "you have {most} tournaments, and can read no more from files");
OTHELLO_REASON(list_line_left_out, bad_message, R"(line {number} is left out: "{text}")");
OTHELLO_REASON(list_more_left_out, bad_message, "{count} more lines are left out");
OTHELLO_REASON(elo_unnamed_players, bad_message,
               "{count} players have no line of their own, and are called by their ids");
OTHELLO_REASON(elo_rounds_guessed, bad_message,
               "the file does not mark each round, so a new one begins wherever a player comes again");
OTHELLO_REASON(elo_without_discs, bad_message, "{count} games have no discs, and count as 32 for each side");
OTHELLO_REASON(
    elo_totals_higher, bad_message,
    R"(the file gives "{name}" more points or discs than their games and byes: the standings follow the file)");
OTHELLO_REASON(
    elo_totals_lower, bad_message,
    R"(the file gives "{name}" fewer points or discs than their games: the standings follow the games)");
OTHELLO_REASON(elo_no_bracket, bad_message,
               "the added results fit no finals of 2, 4 or 8, so they do not change the ranking");
OTHELLO_REASON(elo_bad_date, bad_message, R"(the date "{text}" is not like 14/03/2026, and is left out)");
OTHELLO_REASON(missing_finish, not_allowed, "the tournament is not finished");
OTHELLO_REASON(missing_results, not_allowed, "round {round} lacks the results of {count} boards");
OTHELLO_REASON(missing_finals, not_allowed,
               "a match of the finals is not decided: undo the finish to play it out");
OTHELLO_REASON(
    missing_known_country, not_allowed,
    R"(the country {country} of the newcomer "{name}" is no ISO code of three letters, such as DEU)");
OTHELLO_REASON(missing_date, not_allowed, "the day on which it began");
OTHELLO_REASON(missing_host_country, not_allowed,
               "the country in which it was held, which can only be guessed");
OTHELLO_REASON(missing_id, not_allowed, R"("{name}" has no id: give it, or mark them as a newcomer)");
OTHELLO_REASON(missing_listed_id, not_allowed,
               R"("{name}" has no id, but the list has that name as {wof_id})");
OTHELLO_REASON(missing_in_list, not_allowed,
               R"(the list has the id {wof_id} as "{listed}", not as "{name}")");
OTHELLO_REASON(missing_from_list, not_allowed,
               R"(the list does not have the id {wof_id} of "{name}": check it, or load a newer list)");
OTHELLO_REASON(missing_country, not_allowed, R"("{name}" has no country)");
OTHELLO_REASON(missing_names, not_allowed,
               R"(enter the family and the given name of the newcomer "{name}" apart, in Latin letters)");
OTHELLO_REASON(missing_list, not_allowed,
               "the federation's list, without which a newcomer may get an id that is taken");

// Entries.
OTHELLO_REASON(bad_country, bad_message, R"("{text}" is not a country's code of three letters, such as FRA)");
OTHELLO_REASON(renamed_to_member, bad_message,
               "a name cannot begin with @: add the member, and withdraw this player");
OTHELLO_REASON(id_has_entered, not_allowed, R"("{name}" has entered with the id {wof_id} already)");
OTHELLO_REASON(namesakes_unclear, not_allowed,
               R"(several players are called "{name}": say which by id, country or club)");
OTHELLO_REASON(name_is_their_own, not_allowed,
               "a player with an account chooses their own name: give their family and given names");
OTHELLO_REASON(round_is_paired, not_allowed, "only a round that is still to be paired can be sat out");
OTHELLO_REASON(too_few_checked_in, not_allowed, "fewer than two players have checked in");
OTHELLO_REASON(checked_in_by_staff, forbidden, "at real boards, the staff check players in");
OTHELLO_REASON(already_playing, not_allowed,
               "the tournament has started: withdraw them, or let them sit a round out");
OTHELLO_REASON(must_accept, not_allowed,
               "a player with an account decides for themself: invite them back with @NAME");
OTHELLO_REASON(entrant_count, bad_message, R"("entrants" must hold 1 to 512 players)");
OTHELLO_REASON(look_alike_at, bad_message, R"("name" must begin with a plain @ for a member)");
OTHELLO_REASON(entries_closed, not_allowed, "entries are closed: ask the director");
OTHELLO_REASON(tournament_is_rated, members_only, R"(the tournament is rated, and "{name}" is not a member)");
OTHELLO_REASON(tournament_without_bots, forbidden, "the tournament is not open to bots");
OTHELLO_REASON(tournament_full, not_allowed, "the tournament is full, at {most} players");
OTHELLO_REASON(round_robin_full, not_allowed, "the round robin has started, and has no free seat");
OTHELLO_REASON(name_has_entered, name_taken,
               R"("{name}" has entered already: if that is someone else, change your name)");
OTHELLO_REASON(name_at_real_board, name_taken,
               R"(the director has listed "{name}", who plays at a real board)");
OTHELLO_REASON(
    name_needs_link, name_taken,
    R"("{name}" is listed with a federation id: if that is you, ask the director for your personal link)");
OTHELLO_REASON(entered_otherwise, not_allowed,
               "you have another place in this tournament: withdraw from it first");
OTHELLO_REASON(not_entered, no_such_player, "that player has not entered");
OTHELLO_REASON(entrant_banned, no_such_player, R"("{name}" is banned)");
OTHELLO_REASON(entrant_must_enter, not_allowed, R"("{name}" has to enter by themself)");
OTHELLO_REASON(entrant_twice, not_allowed,
               R"("{name}" is in the list twice; tell the two apart by id, country or club)");
OTHELLO_REASON(rating_is_seeded, not_allowed,
               R"(the players are seeded, so the rating of "{name}" cannot change)");
OTHELLO_REASON(too_many_invitations, not_allowed, "{most} invitations are open: withdraw one");
OTHELLO_REASON(guest_must_enter, not_allowed,
               "a guest comes back by entering again: open the entries for them");

// Rosters. A fault in one line also has the argument `line`, and its sentence begins with that line.
OTHELLO_REASON(roster_too_large, bad_message, "the roster is larger than 1 MiB");
OTHELLO_REASON(roster_is_workbook, bad_message, "that is a workbook: save it as CSV first");
OTHELLO_REASON(roster_empty, bad_message, "the roster names nobody");
OTHELLO_REASON(roster_no_such_column, bad_message, R"(the roster has no column "{column}")");
OTHELLO_REASON(roster_no_name_column, bad_message, "no column of the roster seems to hold names: choose one");
OTHELLO_REASON(undecodable, bad_message,
               "the text is not {encoding}: name the file's encoding, such as windows-1252 or shift_jis");
OTHELLO_REASON(unknown_encoding, bad_message,
               R"("{name}" is not an encoding: use a name such as windows-1252 or shift_jis)");
OTHELLO_REASON(list_out_of_order, not_allowed,
               "the list's earlier parts have not all come, and nobody was added: send it again");
OTHELLO_REASON(roster_open_quote, bad_message, "a quote is never closed");
OTHELLO_REASON(roster_bad_rating, bad_message, R"("{text}" is not a rating)");
OTHELLO_REASON(roster_no_name, bad_message, "it has no name");
OTHELLO_REASON(roster_too_long, bad_message, "a tournament takes {most} players at most");
OTHELLO_REASON(roster_name_twice, bad_message, R"("{name}" is on line {first} too; tell the two apart)");

// The library, puzzles and studies.
OTHELLO_REASON(years_reversed, bad_message, "the first year is later than the last");
OTHELLO_REASON(no_such_puzzle, not_found, "there is no such puzzle");
OTHELLO_REASON(no_failed_puzzle, not_found, "no failed puzzle or mistake of yours is waiting");
OTHELLO_REASON(puzzles_busy, rate_limited, "too many players are waiting for new puzzles");
OTHELLO_REASON(no_such_study, not_found, "there is no such study, or it is private");
OTHELLO_REASON(study_changed, not_allowed, "the study has been changed elsewhere since you opened it");
OTHELLO_REASON(study_too_large, not_allowed, "a study may take {most} KB as SGF, and this one takes more");
OTHELLO_REASON(study_unreadable, bad_message, "a study must be one game that can be read whole: {problem}");
OTHELLO_REASON(too_many_studies, not_allowed, "you have {most} studies, which is the most: delete one first");

// HTTP.
OTHELLO_REASON(no_such_route, bad_message, "the API has no such route");
OTHELLO_REASON(wrong_method, bad_message, "this route takes only {methods}");
OTHELLO_REASON(
    bad_escape, bad_message,
    "the address has a % that two hexadecimal digits do not follow; write %25 for the sign itself");
OTHELLO_REASON(unknown_parameter, bad_message, R"(this route has no parameter "{name}")");
OTHELLO_REASON(unknown_format, bad_message,
               R"(there is no format "{format}": use txt, ggf, pgn, sgf or json)");
OTHELLO_REASON(token_required, bad_token, "give your token in the header Authorization: Bearer TOKEN");
OTHELLO_REASON(token_required_when_closed, bad_token,
               "this server is for members only: give your token in the header Authorization: Bearer TOKEN");
OTHELLO_REASON(import_too_large, bad_message,
               "the file is larger than this server takes, which is {most} bytes; othello-engine convert "
               "reads any size");
OTHELLO_REASON(imports_busy, unavailable, "the server is busy with other imports");

#undef OTHELLO_REASON

}  // namespace othello::why
