#include "clients/cli/play/view.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/search/review_text.hpp"

namespace othello::cli {
namespace {

using protocol::Millis;
using protocol::OfferKind;
using protocol::Status;

// 256-colour codes: the sixteen basic ones follow the user's theme, in which black and white may be swapped.
constexpr ByColor<std::string_view> disc_ink{.black = "38;5;16", .white = "38;5;231"};
constexpr std::string_view faint_ink = "38;5;22";
constexpr std::string_view hint_ink = "1;38;5;226";
constexpr std::string_view felt = "48;5;28";
constexpr std::string_view flipped_felt = "48;5;34";
constexpr std::string_view last_felt = "48;5;136";

/// The shapes differ, so that a board can be pasted. Without colour, filled and hollow discs would swap their
/// looks between dark and light terminals.
std::string_view disc_shape(Color color, const Style& style) {
  if (style.has_color && style.is_utf8) return color == Color::black ? "●" : "○";
  return color == Color::black ? "X" : "O";
}

std::string cell(const View& view, Square square, const Style& style) {
  const protocol::State& state = view.state;
  if (const auto value = std::ranges::find(view.values, square, &search::MoveScore::square);
      value != view.values.end()) {
    const bool is_best = value->score == view.values.front().score;
    return style.painted(fmt::format("{};{}", felt, is_best ? hint_ink : disc_ink.white),
                         fmt::format("{:^3}", search::score_text(value->score)));
  }
  const auto disc = state.board.at(square);
  if (!disc) {
    const bool is_legal = state.legal.contains(square);
    const std::string_view empty = style.is_utf8 ? " · " : " . ";
    return style.painted(fmt::format("{};{}", felt, is_legal ? hint_ink : faint_ink),
                         is_legal ? " * " : empty);
  }
  const bool is_last = state.last && state.last->square == square;
  const bool is_flipped = state.last && state.last->flipped.contains(square);
  std::string_view ground = felt;
  std::string_view brackets = "  ";
  if (is_last) {
    ground = last_felt;
    brackets = "[]";
  } else if (is_flipped) {
    ground = flipped_felt;
    brackets = style.has_color ? "  " : "()";
  }
  return style.painted(fmt::format("{};{}", ground, disc_ink[*disc]),
                       fmt::format("{}{}{}", brackets[0], disc_shape(*disc, style), brackets[1]));
}

Millis time_left(const protocol::ClockReading& clock, Color color, Instant came, Instant now) {
  return clock.left[color] - (clock.running == color ? std::chrono::floor<Millis>(now - came) : Millis{});
}

std::string score_line(const View& view, Color color, const Style& style, Instant now) {
  const std::string disc = style.painted(fmt::format("{};{}", felt, disc_ink[color]),
                                         fmt::format(" {} ", disc_shape(color, style)));
  std::string line = fmt::format("{} {:2}", title(color), view.state.discs[color]);
  if (const auto& clock = view.state.clock)
    line += "  " + clock_text(time_left(*clock, color, view.state_came, now));
  if (view.state.turn == color) line = style.painted("1", line + "  < to move");
  return disc + " " + line;
}

std::string name_line(const View& view, Color color, const Style& style) {
  const auto& seat = view.room.players[color];
  if (!seat) return "    (free seat)";
  if (seat->name.empty()) return "";
  std::string line = "    " + style.nameplate(*seat, view.room.settings.is_slow());
  if (view.color == color) line += " (you)";
  if (seat->vacation_until) return line + " (on vacation)";
  if (!seat->connected && !view.has_ended() && !view.room.settings.is_slow()) line += " (away)";
  return line;
}

std::optional<OfferKind> offer_by(const View& view, Color color) {
  for (const OfferKind kind : {OfferKind::takeback, OfferKind::draw, OfferKind::rematch}) {
    if (view.room.offers[kind] == color) return kind;
  }
  return std::nullopt;
}

std::string activity(const View& view) {
  if (view.state.status == Status::waiting) return "Waiting";
  if (!view.state.turn) return "Game over";
  return view.is_my_turn() ? "Your move" : fmt::format("{} to move", title(*view.state.turn));
}

}  // namespace

Game View::game() const {
  Game game(room.settings.position.value_or(Position::standard(room.settings.first)));
  for (std::size_t at = 0; at < state.moves.size(); at += 2) {
    const auto square = Square::parse(std::string_view(state.moves).substr(at, 2));
    if (!square || !game.play(*square)) break;
  }
  return game;
}

std::optional<OfferKind> View::offer_to_answer() const {
  if (!color) return std::nullopt;
  if (latest_offer && room.offers[*latest_offer] == opponent(*color)) return latest_offer;
  return offer_by(*this, opponent(*color));
}

std::optional<OfferKind> View::my_offer() const {
  return color ? offer_by(*this, *color) : std::nullopt;
}

std::optional<Millis> View::time_to_claim(Instant now) const {
  if (!room.claim || room.claim->by != color) return std::nullopt;
  return std::max(room.claim->in - std::chrono::floor<Millis>(now - room_came), Millis{});
}

std::string draw_board(const View& view, const Style& style, Instant now) {
  std::array<std::string, 8> beside;
  beside[0] = score_line(view, Color::black, style, now);
  beside[1] = name_line(view, Color::black, style);
  beside[3] = score_line(view, Color::white, style, now);
  beside[4] = name_line(view, Color::white, style);
  if (view.state.opening) beside[6] = fmt::format("Opening: {}", style.safe(*view.state.opening));
  if (view.room.spectators > 0)
    beside[6] += fmt::format("{}{} watching", beside[6].empty() ? "" : "; ", view.room.spectators);
  beside[7] = style.painted("2", fmt::format("{}[ ] last move{}", view.values.empty() ? "* legal  " : "",
                                             style.has_color ? "" : "  ( ) flipped"));

  std::string text = "    a  b  c  d  e  f  g  h\n";
  for (int row = 0; row < 8; ++row) {
    text += fmt::format(" {} ", row + 1);
    for (int column = 0; column < 8; ++column) text += cell(view, Square(column, row), style);
    text += beside[row].empty() ? "\n" : "   " + beside[row] + "\n";
  }
  return text;
}

std::string prompt_of(const View& view, Instant now) {
  std::string prompt;
  if (const auto& clock = view.state.clock; clock && view.state.status == Status::playing) {
    prompt = fmt::format("[Black {} | White {}{}] ",
                         clock_text(time_left(*clock, Color::black, view.state_came, now)),
                         clock_text(time_left(*clock, Color::white, view.state_came, now)),
                         view.room.paused ? " | paused" : "");
  }
  if (const auto& first_move = view.room.first_move; first_move && !view.has_ended()) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(first_move->in - (now - view.room_came));
    prompt += fmt::format("[{} s to begin] ", std::max<std::int64_t>(left.count(), 0));
  }
  if (const auto wait = view.time_to_claim(now)) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*wait).count();
    prompt += seconds > 0 ? fmt::format("[claim in {} s] ", seconds) : "[you may claim] ";
  }
  if (const auto offer = view.offer_to_answer()) prompt += fmt::format("[{}?] ", word(*offer));
  return prompt + activity(view) + "> ";
}

}  // namespace othello::cli
