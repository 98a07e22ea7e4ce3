// `othello tournament print`: plain text for a printer, in 80 columns where the names allow.

#include <algorithm>
#include <iostream>
#include <map>

#include <fmt/format.h>

#include "clients/cli/commands/arenas.hpp"
#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/tournament_text.hpp"
#include "clients/cli/terminal/wrapping.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

using protocol::TournamentNews;
using Table = std::vector<std::vector<std::string>>;

std::string lined_up(const Table& rows) {
  std::map<std::size_t, int> widths;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      text += row[column] +
              (column + 1 < row.size() ? std::string(widths[column] - width_of(row[column]) + 2, ' ') : "\n");
  }
  return text;
}

Table by_board(const protocol::Pairings& pairings, Names& names) {
  Table rows{{"Board", "Black", "Result", "White"}};
  for (const protocol::BoardNews& board : pairings.boards)
    rows.push_back({std::to_string(board.board), names[board.black],
                    board.score ? result_text(board) : "__-__", names[board.white]});
  for (const protocol::PlayerId player : pairings.byes) rows.push_back({"", names[player], "bye"});
  return rows;
}

Table by_name(const TournamentNews& news, const protocol::Pairings& pairings, Names& names) {
  std::map<protocol::PlayerId, std::vector<std::string>> places;
  for (const protocol::BoardNews& board : pairings.boards) {
    places[board.black] = {names[board.black], std::to_string(board.board), "Black", names[board.white]};
    places[board.white] = {names[board.white], std::to_string(board.board), "White", names[board.black]};
  }
  for (const protocol::PlayerId player : pairings.byes) places[player] = {names[player], "bye"};
  std::multimap<std::string, protocol::PlayerId> in_order;
  for (const protocol::Placing& placing : news.standings) {
    const auto& family = placing.registration.family_name;
    in_order.emplace(without_case_or_accents((family ? *family + " " : "") + placing.player.name),
                     placing.player.id);
  }
  Table rows{{"Name", "Board", "Colour", "Opponent"}};
  for (const auto& [key, player] : in_order) {
    if (places.contains(player)) rows.push_back(places[player]);
  }
  return rows;
}

/// "+40 3b": a win with 40 discs against the third of the table, as Black.
std::string cell_of(const protocol::BoardNews& board, Color color, int opponent_place) {
  std::string against = fmt::format("{}{}", opponent_place, color == Color::black ? 'b' : 'w');
  if (!board.score) return against;
  const int own = (*board.score)[color];
  const int lead = own - (*board.score)[opponent(color)];
  const char sign = own == 0 && lead == 0 ? '-' : std::string_view("-=+")[std::clamp(lead, -1, 1) + 1];
  const std::string discs = board.is_forfeit || board.score == ByColor<int>{} ? "F" : std::to_string(own);
  return fmt::format("{}{} {}", sign, board.lacks_discs ? "" : discs, against);
}

Table cross_table(Client& client, const TournamentNews& news, Names& names) {
  Table rows{{"#", "Name", "Points", "BQ"}};
  std::map<protocol::PlayerId, int> places;
  for (const protocol::Placing& placing : news.standings) {
    places[placing.player.id] = static_cast<int>(rows.size());
    rows.push_back({std::to_string(rows.size()), names[placing.player.id], fmt::format("{}", placing.points),
                    fmt::format("{}", placing.quotient)});
  }
  for (int round = 1; round <= news.round; ++round) {
    for (auto& row : rows) row.emplace_back(".");
    rows[0].back() = round > news.settings.rounds ? fmt::format("F{}", round - news.settings.rounds)
                                                  : std::to_string(round);
    const protocol::Pairings pairings = pairings_of(client, news.tournament, round);
    for (const protocol::BoardNews& board : pairings.boards) {
      const ByColor<int> place{places[board.black], places[board.white]};
      for (const Color color : both_colors) {
        std::string& cell = rows[place[color]].back();
        const std::string game = cell_of(board, color, place[opponent(color)]);
        cell = board.return_of ? fmt::format("{}, {}", cell, game) : game;
      }
    }
    for (const protocol::PlayerId player : pairings.byes) rows[places[player]].back() = "bye";
  }
  return rows;
}

std::string score_sheet(const std::string& heading, const protocol::BoardNews& board, Names& names) {
  const std::string marks = Position::standard(Color::black).board.text();
  const std::string rule = "   +----+----+----+----+----+----+----+----+\n";
  std::string text =
      fmt::format("{}, board {}{}\n\n", heading, board.board,
                  board.draw_goes_to ? fmt::format(". {} wins if drawn.", title(*board.draw_goes_to)) : "") +
      lined_up({{"Black (X)", names[board.black], "discs ____", "signed __________"},
                {"White (O)", names[board.white], "discs ____", "signed __________"}}) +
      "\n     a    b    c    d    e    f    g    h\n" + rule;
  for (int row = 0; row < 8; ++row) {
    text += fmt::format("{:2} |", row + 1);
    for (const char mark : marks.substr(std::size_t{8} * row, 8))
      text += fmt::format(" {}  |", mark == '-' ? ' ' : mark);
    text += "\n" + rule;
  }
  return text;
}

}  // namespace

void print_sheet(const Invocation& how, protocol::TournamentCode code, const std::string& sheet,
                 std::optional<int> round) {
  const auto client = signed_in(how.identity);
  const TournamentNews news = with_all_standings(*client, news_of(*client, code));
  if (news.arena && sheet != "standings")
    throw std::runtime_error("an arena has only its standings to print");
  const Style plain{.is_utf8 = how.style.is_utf8};
  Names names = names_in(news, plain);
  const std::string event = plain.safe(news.name);
  if (sheet == "standings" || sheet == "cross-table") {
    std::cout << event << ": " << progress_text(news) << "\n\n"
              << (sheet == "standings" ? standings_text(news, plain)
                                       : lined_up(cross_table(*client, news, names)));
    return;
  }
  const protocol::Pairings pairings = pairings_of(*client, code, round.value_or(news.round));
  const std::string heading =
      fmt::format("{}: round {}", event, round_text(news, round.value_or(news.round)));
  if (sheet != "score-sheets") {
    std::cout << heading << "\n\n"
              << lined_up(sheet == "boards" ? by_board(pairings, names) : by_name(news, pairings, names));
    return;
  }
  // Two to a page.
  for (const protocol::BoardNews& board : pairings.boards)
    std::cout << score_sheet(fmt::format("{}: round {}", event,
                                         round_text(news, round.value_or(news.round), board.board)),
                             board, names)
              << (board.board % 2 == 0 ? "\f" : "\n\n\n");
}

}  // namespace othello::cli
