#pragma once

#include "engine/records/cause.hpp"

/// Every cause of a problem or a note: its key and its English sentence. `cause::square_taken("d4")` makes
/// one, and takes a value for each {argument} of the sentence. A {color} is Black or White.
///
/// Keys and the names of arguments are part of the API, so a released one never changes. Sentences may.
namespace othello::records::cause {

// NOLINTBEGIN(bugprone-macro-parentheses): `key` is a name that is being declared
#define OTHELLO_CAUSE(key, sentence)                          \
  inline constexpr CauseKind<count_arguments(sentence)> key { \
    #key, sentence                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

// The file.
OTHELLO_CAUSE(packed_file, "this is a compressed file or a spreadsheet: unpack it, or save it as CSV");
OTHELLO_CAUSE(not_text,
              "this is neither text nor a WTHOR file; if it is UTF-16, name its encoding, such as utf-16le");
OTHELLO_CAUSE(undecodable,
              "the text is not {encoding}: name the file's encoding, such as windows-1252 or shift_jis");
OTHELLO_CAUSE(read_failed, "it cannot be read to its end");
OTHELLO_CAUSE(no_game,
              "no game was found: give moves, a board, a score sheet, CSV, GGF, PGN, SGF, WTHOR or JSON");
OTHELLO_CAUSE(record_too_long, "the record is longer than 1 MiB");
OTHELLO_CAUSE(record_too_deep, "the record is nested more than {levels} levels deep");

// Other games and boards.
OTHELLO_CAUSE(other_game, R"(this is a game of "{text}", not Othello)");
OTHELLO_CAUSE(game_of_go, "this is a game of Go, not Othello");
OTHELLO_CAUSE(other_sgf_game, R"(this is SGF's game "{text}", not Othello, which is 2)");
OTHELLO_CAUSE(anti_othello, "this is the variant anti-Othello, which is not supported");
OTHELLO_CAUSE(other_variant, R"(this is the variant "{text}", which is not supported)");
OTHELLO_CAUSE(octagonal_board, "the board is octagonal, and only 8x8 is supported");
OTHELLO_CAUSE(other_size, "the board is {size}, and only 8x8 is supported");
OTHELLO_CAUSE(opens_other_size, "{square} opens a game on a {size} board, and only 8x8 is supported");
OTHELLO_CAUSE(off_the_board, "{square} is off the board, and only 8x8 is supported");

// Moves.
OTHELLO_CAUSE(not_a_move, R"("{text}" is not a move)");
OTHELLO_CAUSE(no_opening_move, "{square} cannot open a game from the standard start");
OTHELLO_CAUSE(after_the_end, "{square} comes after the end of the game");
OTHELLO_CAUSE(out_of_turn, "{other_color} plays {square}, but it is {color}'s turn");
OTHELLO_CAUSE(square_taken, "{square} is taken");
OTHELLO_CAUSE(flips_nothing, "{square} flips no disc for {color}");
OTHELLO_CAUSE(needless_pass, "a pass is written, but {color} has a legal move");
OTHELLO_CAUSE(row_without_moves, "the row has no moves");

// Boards and score sheets.
OTHELLO_CAUSE(two_boards, "the line has two boards");
OTHELLO_CAUSE(uneven_rows, "the rows of the board differ in length");
OTHELLO_CAUSE(row_count, "the board has {count} rows, not 8");
OTHELLO_CAUSE(row_length, "row {row} of the board has {count} squares, not 8");
OTHELLO_CAUSE(square_count, "the board has {count} squares, not 64");
OTHELLO_CAUSE(bad_mark, R"("{text}" on the board is not X, O or -)");
OTHELLO_CAUSE(bad_mark_on_square, R"("{text}" on {square} is not X, O or -)");
OTHELLO_CAUSE(no_discs, "the board has no discs");
OTHELLO_CAUSE(bad_side, R"("{text}" is not a side to move: write X or O)");
OTHELLO_CAUSE(bad_value, R"("{text}" is not a move's value)");
OTHELLO_CAUSE(value_of_illegal_move, "{square} has a value, but is not a legal move");
OTHELLO_CAUSE(number_twice, "the score sheet has the number {number} twice, on {square} and {other_square}");
OTHELLO_CAUSE(number_missing, "the score sheet lacks the number {number}");

// GGF, SGF and PGN.
OTHELLO_CAUSE(record_cut_off, "the record is cut off before its closing bracket");
OTHELLO_CAUSE(not_a_property, R"("{text}" is not a property)");
OTHELLO_CAUSE(property_without_value, R"("{text}" has no value)");
OTHELLO_CAUSE(bad_ggf_board, "BO must hold 64 squares and the side to move");
OTHELLO_CAUSE(bad_set_up_square, R"("{text}" in the set-up is not a square of an 8x8 board)");
OTHELLO_CAUSE(late_set_up, "discs are set up in the middle of the game, which is not supported");
OTHELLO_CAUSE(bad_fen, "FEN must hold 8 rows of p, P and digits, then b or w");
OTHELLO_CAUSE(open_comment, "a comment or a variation is never closed");
OTHELLO_CAUSE(open_tag, R"(the tag "{text}" is not closed)");

// JSON.
OTHELLO_CAUSE(not_json, "this is not valid JSON");
OTHELLO_CAUSE(json_cut_off, "the JSON is cut off");
OTHELLO_CAUSE(json_without_moves, R"(this JSON is not a game: it needs "moves", as text)");
OTHELLO_CAUSE(json_bad_position, R"("position" must be 64 squares of X, O or -, and then X or O to move)");
OTHELLO_CAUSE(json_bad_number, "the JSON has a number that is missing or out of range");
OTHELLO_CAUSE(json_bad_text, "the JSON has a field that should be text, and is not");
OTHELLO_CAUSE(egaroucid_bad_board, "Egaroucid's board is not a number");
OTHELLO_CAUSE(egaroucid_overlap, "Egaroucid's board has both colours on a square");
OTHELLO_CAUSE(board_does_not_follow, "the board with {count} discs does not follow from the move");

// WTHOR.
OTHELLO_CAUSE(wthor_too_long, "the WTHOR file holds more than its header says");
OTHELLO_CAUSE(wthor_cut_off, "the WTHOR file is cut off: its last {count} games are missing");
OTHELLO_CAUSE(wthor_puzzles, "this WTHOR file holds puzzles, not games");
OTHELLO_CAUSE(wthor_names_length, "the WTHOR name file is not as long as its header says");
OTHELLO_CAUSE(wthor_undecodable_name, "WTHOR's name {number} is not in the encoding {encoding}");
OTHELLO_CAUSE(wthor_bad_square, "the byte {number} is not a square");

// Notes.
OTHELLO_CAUSE(unused_move, R"("{text}" looks like a move, but is not used)");
OTHELLO_CAUSE(unused_board, R"("{text}" looks like a board, but is not used)");
OTHELLO_CAUSE(unused_row, R"("{text}" looks like a row of a board, but is not used)");
OTHELLO_CAUSE(unused_json_board,
              R"("board" is not where the moves lead, and is not used; a set-up goes in "position")");
OTHELLO_CAUSE(unused_comment, "words in braces are skipped: only below a PGN tag are they comments");
OTHELLO_CAUSE(unused_link, "the link holds no moves, and is not opened");
OTHELLO_CAUSE(unused_players, "the players are not taken, since it is not said who had Black");
OTHELLO_CAUSE(unused_columns, "columns that are not used: {titles}");
OTHELLO_CAUSE(moves_column, R"(the moves are taken from column {column}, "{title}")");
OTHELLO_CAUSE(boards_column, R"(the boards are taken from column {column}, "{title}")");
OTHELLO_CAUSE(no_header, "there is no header, so only the moves are taken, from column {column}");
OTHELLO_CAUSE(side_assumed, "the side to move is not given, and is taken for {color} by the number of discs");
OTHELLO_CAUSE(start_assumed,
              "these moves cannot be played on the board above, so they are a game from the usual start");
OTHELLO_CAUSE(stars_assumed, "beside X, the stars are taken for legal moves");
OTHELLO_CAUSE(score_order_assumed,
              "a score is taken to begin with Black's discs, though White's column comes first");
OTHELLO_CAUSE(result_unsettled,
              R"("{text}" does not settle the score of an unfinished game, which stays without a result)");
OTHELLO_CAUSE(result_differs,
              R"("{text}" is not the result on the board, which is {black}-{white} and counts)");
OTHELLO_CAUSE(control_characters,
              "the text has control characters, which become ? in names: its encoding may be another");
OTHELLO_CAUSE(variation_cut_short, "a variation is cut short, since its move {number} cannot be played");
OTHELLO_CAUSE(too_many_variations, "only the first {count} moves of the variations are kept");
OTHELLO_CAUSE(more_notes, "there are more such notes, which are not shown");

#undef OTHELLO_CAUSE

}  // namespace othello::records::cause
