#include "clients/cli/play/narration.hpp"

#include <algorithm>
#include <vector>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/records/record.hpp"

namespace othello::cli {
namespace {

using protocol::OfferKind;
using protocol::Status;

/// The game after each of its plies, the start first.
std::vector<Game> replay(const View& view) {
  const Game game = view.game();
  std::vector<Game> moments;
  for (int ply = 0; ply <= game.ply(); ++ply) moments.push_back(game.at_ply(ply));
  return moments;
}

std::string move_sentence(const Placement& move) {
  std::vector<std::string> flipped;
  for (const Square square : move.flipped) flipped.push_back(square.text());
  return fmt::format("{} plays {} and flips {}.\n", title(move.color), move.square.text(),
                     fmt::join(flipped, " "));
}

std::string pass_sentence(std::optional<Color> passed, const Style& style) {
  return passed
             ? style.painted("1;33", fmt::format("{} has no legal move and passes.", title(*passed))) + "\n"
             : "";
}

std::string moves_since(const protocol::State& before, const View& view, const Style& style) {
  const std::string& moves = view.state.moves;
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(before.moves, moves).in1 - before.moves.begin()) / 2;
  std::string text;
  if (2 * shared < before.moves.size())
    text = fmt::format("Taken back: {}.\n", style.safe(before.moves.substr(2 * shared)));

  const std::vector<Game> moments = replay(view);
  if (before.status == Status::waiting && view.state.status != Status::aborted) {
    text += "The game has started.\n" + pass_sentence(moments.front().passed(), style);
  }
  const auto opening = static_cast<std::size_t>(view.room.settings.opening_plies);
  for (std::size_t ply = std::max(shared, opening) + 1; ply < moments.size(); ++ply) {
    if (const auto move = moments[ply].last()) text += move_sentence(*move);
    text += pass_sentence(moments[ply].passed(), style);
  }
  return text;
}

std::string standing(const View& view, const Style& style) {
  const protocol::State& state = view.state;
  if (state.result)
    return style.painted("1", "Game over: " + records::result_sentence(*state.result, state.discs)) + "\n";
  if (state.status == Status::aborted) {
    const auto by = view.room.aborted_by;
    if (state.clock && std::min(state.clock->left.black, state.clock->left.white) == protocol::Millis{})
      return style.painted("1", "The game was aborted: a first move did not come in time.") + "\n";
    return style.painted(
               "1", fmt::format("The game was aborted{}.", by ? fmt::format(" by {}", title(*by)) : "")) +
           "\n";
  }
  if (!state.turn && view.room.settings.is_slow())
    return "Waiting for an opponent to join, for up to 14 days. You need not stay.\n";
  if (!state.turn) return "Waiting for an opponent to join.\n";
  if (!view.is_my_turn()) return fmt::format("{} to move.\n", title(*state.turn));
  std::vector<std::string> legal;
  for (const Square square : state.legal) legal.push_back(square.text());
  return fmt::format("Your move, {}: {}\n", title(*state.turn), fmt::join(legal, " "));
}

std::string seat_news(const protocol::Room& before, const View& view, Color color, const Style& style) {
  const auto& was = before.players[color];
  const auto& is = view.room.players[color];
  if (!is) return "";
  const std::string name = style.nameplate(*is, view.room.settings.is_slow());
  if (was && was->name != is->name) return fmt::format("{} is now called {}.\n", style.safe(was->name), name);
  if (view.color == color) return "";
  if (!was) return fmt::format("{} joins as {}.\n", name, title(color));
  if (was->connected == is->connected) return "";
  return fmt::format("{} ({}) {}.\n", name, title(color), is->connected ? "is here" : "has left");
}

/// "offer of a draw".
std::string offer_text(OfferKind kind) {
  return fmt::format("{} a {}", kind == OfferKind::takeback ? "request for" : "offer of", word(kind));
}

std::string offer_news(const protocol::Room& before, const View& view, OfferKind kind) {
  const auto by = view.room.offers[kind];
  if (!by || by == before.offers[kind]) return "";
  if (by == view.color) return fmt::format("Your {} is sent.\n", offer_text(kind));
  const std::string named =
      std::ranges::count(view.room.offers.by_kind, by) > 1 ? fmt::format(" {}", word(kind)) : "";
  return fmt::format("{} {} a {}.{}\n", title(*by), kind == OfferKind::takeback ? "asks for" : "offers",
                     word(kind), view.color ? fmt::format(" Type accept{0} or decline{0}.", named) : "");
}

std::string vacation_news(const protocol::Room& before, const View& view, Color color) {
  const auto was = before.players[color].value_or(protocol::Seat{}).vacation_until;
  const auto is = view.room.players[color].value_or(protocol::Seat{}).vacation_until;
  if (was.has_value() == is.has_value() || view.has_ended()) return "";
  return is ? fmt::format("{} is on vacation until {:%Y-%m-%d %H:%M}.\n", title(color), local_time(*is))
            : fmt::format("{} is back from vacation.\n", title(color));
}

std::string pause_news(std::optional<protocol::Pause> pause) {
  if (!pause) return "The clocks run again.\n";
  if (pause == protocol::Pause::restart)
    return "The clocks wait for the player on turn to come back after the restart.\n";
  return "The clocks are paused: the server cannot store moves just now.\n";
}

}  // namespace

std::string narrate_state(const protocol::State* before, const View& view, const Style& style) {
  std::string text =
      before != nullptr ? moves_since(*before, view, style) : pass_sentence(view.state.passed, style);
  if (const int plies = view.room.settings.opening_plies; plies > 0 && plies == view.state.ply)
    text += fmt::format("The balanced opening is {}.\n", style.safe(view.state.moves));
  return text + standing(view, style);
}

std::string narrate_room(const protocol::Room& before, const View& view, const Style& style) {
  std::string text;
  for (const Color color : both_colors)
    text += seat_news(before, view, color, style) + vacation_news(before, view, color);
  for (const OfferKind kind : {OfferKind::draw, OfferKind::takeback, OfferKind::rematch})
    text += offer_news(before, view, kind);
  if (const auto& changes = view.room.rating_changes; changes && !before.rating_changes) {
    for (const Color color : both_colors) {
      const auto [old_rating, new_rating] = (*changes)[color];
      text += fmt::format("{} rating: {} -> {} ({:+}).\n",
                          view.color == color ? "Your" : std::string(title(color)) + "'s", old_rating,
                          new_rating, new_rating - old_rating);
    }
  }
  const auto apart_from_vacation = [](std::optional<protocol::Pause> pause) {
    return pause == protocol::Pause::vacation ? std::nullopt : pause;
  };
  if (const auto pause = apart_from_vacation(view.room.paused); pause != apart_from_vacation(before.paused))
    text += pause_news(pause);
  if (const auto wait = view.time_to_claim(view.room_came); wait && !before.claim) {
    text += fmt::format("If your opponent is not back in {} s, type claim to win.\n",
                        std::chrono::ceil<std::chrono::seconds>(*wait).count());
  }
  return text;
}

std::string narrate_offer_end(const protocol::OfferEnded& news, const View& view) {
  const std::string whose = news.by == view.color ? "Your" : fmt::format("{}'s", title(news.by));
  const bool was_answered =
      news.how == protocol::OfferEnd::declined || news.how == protocol::OfferEnd::withdrawn;
  return fmt::format("{} {} {}.\n", whose, offer_text(news.kind),
                     was_answered ? fmt::format("was {}", word(news.how)) : "has lapsed");
}

std::string narrate_lines(const std::vector<std::string>& lines, const View& view) {
  std::string text = lines.empty() ? "You have no conditional moves.\n" : "";
  for (const std::string& line : lines) {
    Game game = view.game();
    bool was_own = true;
    for (std::size_t at = 0; at < line.size(); at += 2) {
      const auto square = Square::parse(line.substr(at, 2));
      const bool is_own = game.turn() == view.color;
      if (!square || !game.play(*square)) break;
      const char* opening = at == 0 ? "If " : "; if ";
      const char* turn = is_own ? ", then " : opening;
      text += (std::exchange(was_own, is_own) == is_own ? " and " : turn) + square->text();
    }
    text += ".\n";
  }
  return text;
}

std::string narrate_chat(const protocol::ChatLine& line, const Style& style) {
  // The prefix keeps a name from passing for one of the program's own sentences.
  return fmt::format("{} {}\n",
                     style.painted("36", fmt::format("[chat] {}{}:", line.from.member ? "@" : "",
                                                     style.safe(line.from.name))),
                     style.safe(line.text));
}

std::string move_list(const View& view) {
  constexpr int plies_a_line = 10;
  std::string text;
  for (const Game& moment : replay(view)) {
    if (const auto move = moment.last()) text += fmt::format("{:2}.{} ", moment.ply(), move->square.text());
    if (const auto passed = moment.passed()) text += fmt::format("({} passes) ", title(*passed));
    if (moment.ply() % plies_a_line == 0 && !text.empty()) text.back() = '\n';
  }
  if (text.empty()) return "No moves yet.\n";
  text.back() = '\n';
  return text;
}

}  // namespace othello::cli
