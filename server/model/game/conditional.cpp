// Conditional moves: answers that a player leaves in a slow game.
#include <algorithm>
#include <map>

#include "server/model/game/slow.hpp"
#include "server/model/game/steps.hpp"

namespace othello::game {
namespace {

/// By the moves that lead to it.
using Answers = std::map<std::string, Square>;

Outcome<ConditionalLine> read_line(const std::string& text, Game game, Color owner, Answers& answers) {
  ConditionalLine line;
  bool ends_with_answer = false;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    const auto square = Square::parse(text.substr(at, 2));
    ends_with_answer = game.turn() == owner;
    if (!square || !game.play(*square)) return why::line_illegal(line.size() + 1, text);
    if (ends_with_answer && answers.try_emplace(transcript_of(line), *square).first->second != *square)
      return why::lines_disagree(transcript_of(line));
    line.push_back(*square);
  }
  if (!ends_with_answer) return why::line_without_answer(text);
  return line;
}

bool begins_with(const ConditionalLine& line, const ConditionalLine& start) {
  return std::ranges::mismatch(start, line).in1 == start.end();
}

}  // namespace

std::string transcript_of(std::span<const Square> line) {
  std::string text;
  for (const Square square : line) text += square.text();
  return text;
}

void follow_lines(ByColor<std::vector<ConditionalLine>>& lines, Square played) {
  for (const Color color : both_colors) {
    std::erase_if(lines[color], [played](const ConditionalLine& line) {
      return line.front() != played || line.size() == 1;
    });
    for (ConditionalLine& line : lines[color]) line.erase(line.begin());
  }
}

Decision decide(const Room& room, const protocol::SetConditionalMoves& request, const Context& context) {
  if (auto refusal = unless_playing(room, context.player)) return *refusal;
  const GameRecord& record = room.record();
  const Color owner = seat(room, context.player);
  // Against the computer, they would get past the guard on its help.
  if (!record.terms.is_slow() || record.computer()) return why::conditional_in_live_game();
  if (request.version && *request.version != record.version)
    return why::stale_move(*request.version, record.version);
  if (record.game.turn() == owner && !request.lines.empty()) return why::conditional_on_own_turn();

  std::vector<ConditionalLine> lines;
  Answers answers;
  for (const std::string& text : request.lines) {
    const auto line = read_line(text, record.game, owner, answers);
    if (!line) return line.error();
    // A line says all that its beginning does.
    if (std::ranges::any_of(lines, [&](const ConditionalLine& other) { return begins_with(other, *line); }))
      continue;
    std::erase_if(lines, [&](const ConditionalLine& other) { return begins_with(*line, other); });
    lines.push_back(*line);
  }
  if (lines == record.conditional[owner]) return Change{};
  GameRecord next = record;
  ++next.revision;
  next.conditional[owner] = std::move(lines);
  return Change{.record = next};
}

}  // namespace othello::game
