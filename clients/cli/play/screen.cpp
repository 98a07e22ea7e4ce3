#include "clients/cli/play/screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "clients/cli/play/narration.hpp"
#include "engine/records/record.hpp"
#include "engine/search/review_text.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

void Screen::show(const Incoming& incoming, Instant now) {
  const bool is_ok = incoming.message && std::holds_alternative<protocol::Ok>(*incoming.message);
  if (as_json_ && !is_ok) console_.print(printable(incoming.json) + "\n");
  if (!incoming.message) return;
  std::visit(
      [&](const auto& message) {
        if constexpr (requires { this->on(message, now); }) this->on(message, now);
      },
      *incoming.message);
}

void Screen::on(const protocol::Joined& joined, Instant /*now*/) {
  if (joined.game == game_) return;
  game_ = joined.game;
  view_ = {.color = joined.color};
  has_room_ = has_state_ = has_chat_ = false;
}

void Screen::on(const protocol::Room& room, Instant now) {
  if (room.game != game_) return;
  protocol::Room before = std::exchange(view_.room, room);
  view_.room_came = now;
  if (!std::exchange(has_room_, true)) {
    before = {.players = room.players};
    for (const Color color : both_colors) {
      if (auto& seat = before.players[color]) seat->vacation_until.reset();
    }
    const std::string role =
        view_.color ? fmt::format("You play {}", title(*view_.color)) : "You are watching";
    const protocol::Settings& settings = room.settings;
    tell(fmt::format("{} in game {} ({}).{}\n", role, room.game.text(), terms_text(settings),
                     console_.is_interactive() ? " Type help for commands." : ""));
  }
  // In the order in which they are told.
  for (const auto kind :
       {protocol::OfferKind::draw, protocol::OfferKind::takeback, protocol::OfferKind::rematch}) {
    const auto by = room.offers[kind];
    if (by && by != view_.color && by != before.offers[kind]) view_.latest_offer = kind;
  }
  tell(narrate_room(before, view_, style_));
}

void Screen::on(const protocol::State& state, Instant now) {
  if (state.game != game_) return;
  const protocol::State before = std::exchange(view_.state, state);
  view_.state_came = now;
  const bool is_first = !std::exchange(has_state_, true);
  if (!is_first && before.version == state.version) return;
  // A board would only push the invite off the screen.
  const std::string board =
      state.status == protocol::Status::waiting ? "" : "\n" + draw_board(view_, style_, now);
  const bool rings =
      console_.is_interactive() && !is_first && view_.is_my_turn() && before.turn != view_.color;
  tell(board + narrate_state(is_first ? nullptr : &before, view_, style_) + (rings ? "\a" : ""));
  if (view_.has_ended() && view_.color && console_.is_interactive() && !view_.room.settings.tournament) {
    tell(view_.room.players[opponent(*view_.color)] && !view_.room.rematch ? "Type rematch, review or quit.\n"
                                                                           : "Type quit to leave.\n");
  }
}

void Screen::on(const protocol::OfferEnded& news, Instant /*now*/) {
  if (news.game == game_) tell(narrate_offer_end(news, view_));
}

void Screen::on(const protocol::Chat& chat, Instant /*now*/) {
  if (chat.game != game_) return;
  has_chat_ = true;
  tell(narrate_chat(chat.line, style_));
}

void Screen::on(const protocol::ChatHistory& history, Instant /*now*/) {
  // After a reconnection it would repeat what is already on the screen.
  if (history.game != game_ || std::exchange(has_chat_, true)) return;
  for (const protocol::ChatLine& line : history.lines) tell(narrate_chat(line, style_));
}

void Screen::on(const protocol::Review& review, Instant /*now*/) {
  if (!review.is_complete) {
    const int plies = std::max(static_cast<int>(review.moves.size() / 2), 1);
    const int quarters = 4 * static_cast<int>(review.turns.size()) / plies;
    if (std::exchange(reviewed_quarters_, quarters) != quarters)
      tell(fmt::format("Reviewing: {}%\n", 25 * quarters));
    return;
  }
  const std::string code = view_.state.game.text();
  const std::string ending = records::ending_of({.game = view_.game(), .result = view_.state.result});
  tell(fmt::format("{}To try other moves: {} review {}\n", search::review_text(review.turns, ending),
                   command_, code));
  const auto is_own_puzzle = [&](const search::Turn& turn) {
    return is_puzzle(view_.game(), turn) && turn.color == view_.color;
  };
  if (std::ranges::any_of(review.turns, is_own_puzzle))
    tell(fmt::format("To retry your mistakes: {} retry {}\n", command_, code));
}

void Screen::on(const protocol::ConditionalNews& news, Instant /*now*/) {
  if (news.game == game_ && !news.lines.empty()) tell(narrate_lines(news.lines, view_));
}

void Screen::on(const protocol::ChallengeNews& news, Instant /*now*/) {
  const auto& own_seat = view_.room.players[view_.color.value_or(Color::black)];
  if (news.status != protocol::ChallengeStatus::open || !view_.color || !own_seat ||
      own_seat->id != news.to.id)
    return;
  tell(fmt::format("{} challenges you ({}). To play: {} accept\n",
                   style_.nameplate(news.from, news.terms.is_slow()), terms_text(news.terms), command_));
}

void Screen::show_invite(protocol::GameCode code, const Address& server, const protocol::Site& site,
                         const std::string& command) {
  const std::string link = fmt::format("{}/g/{}", style_.safe(site.url.value_or(server.url())), code.text());
  if (as_json_) {
    console_.print(nlohmann::ordered_json{{"type", "invite"}, {"game", code.text()}, {"link", link}}.dump() +
                   "\n");
    return;
  }
  const bool is_default = server == Address{} && !site.url;
  tell(fmt::format("Game code:      {}\nInvite link:    {}\nIn a terminal:  {} join {}\n",
                   style_.painted("1", code.text()), link, command, is_default ? code.text() : link));
  if (server.is_loopback() && !site.url) {
    tell(
        fmt::format("That link works only on this computer. Send others one with its network address;\n"
                    "outside Docker, first start the server with --listen 0.0.0.0:{}.\n",
                    server.port));
  }
  tell("\n");
}

void Screen::tell(const std::string& text) {
  if (!as_json_ && !text.empty()) console_.print(text);
}

void Screen::remark(const std::string& sentence) {
  const std::string text = style_.safe(sentence);
  console_.remark((console_.is_interactive() ? style_.painted("33", text) : text) + "\n");
}

void Screen::show_board(Instant now) {
  if (has_state_) tell("\n" + draw_board(view_, style_, now) + narrate_state(nullptr, view_, style_));
}

}  // namespace othello::cli
