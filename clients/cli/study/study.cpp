#include "clients/cli/study/study.hpp"

#include <algorithm>
#include <thread>

#include "clients/cli/play/narration.hpp"
#include "engine/records/openings.hpp"
#include "engine/search/review_text.hpp"

namespace othello::cli {
namespace {

Study local_review(const GameChoice& choice) {
  Study study{load_game(choice)};
  search::Searcher searcher(local_engine());
  const Game& game = study.record.game;
  study.turns = search::review(searcher, game,
                               search::Circumstances::of(study.record.opening_plies, study.record.result),
                               [&](int done) { search::show_progress(done, game.ply()); });
  return study;
}

}  // namespace

search::Searcher::Options local_engine() {
  return {.table_bits = 20,
          .threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8)};
}

Study unreviewed(const Identity& identity, protocol::GameCode code) {
  const auto found = look_up(identity, code);
  if (!found) throw std::runtime_error("the server does not give game " + code.text());
  if (!found->state.result) throw std::runtime_error("only a finished game can be reviewed");
  Study study{
      {.game = View{.room = found->room, .state = found->state}.game(), .result = found->state.result}};
  for (const Color color : both_colors) {
    const protocol::Seat seat = found->room.players[color].value_or(protocol::Seat{});
    study.record.names[color] = seat.name;
    for (const Key& key : identity.keyring.keys()) study.is_own[color] |= key.player == seat.id;
  }
  return study;
}

Study unreviewed(const Identity& identity, const GameChoice& choice) {
  return is_local(choice.source) ? Study{load_game(choice)}
                                 : unreviewed(identity, Invite::parse(choice.source).code);
}

Study review_of(const Identity& identity, protocol::GameCode code) {
  Client client(identity.destination);
  client.sign_in(identity, Persona::first);
  std::vector<search::Turn> turns;
  const auto follow = [&](const Incoming& incoming) {
    if (const auto* review = incoming.message ? std::get_if<protocol::Review>(&*incoming.message) : nullptr) {
      turns = review->turns;
      search::show_progress(static_cast<int>(turns.size()), static_cast<int>(review->moves.size() / 2));
    }
  };
  // It may have to wait for many others.
  client.ask(protocol::AskReview{code}, follow, std::chrono::hours(1));

  Study study = unreviewed(identity, code);
  if (std::ssize(turns) != study.record.game.ply())
    throw std::runtime_error("the server's review is not whole");
  study.turns = std::move(turns);
  return study;
}

Study review_of(const Identity& identity, const GameChoice& choice) {
  return is_local(choice.source) ? local_review(choice)
                                 : review_of(identity, Invite::parse(choice.source).code);
}

View view_of(const records::Record& record, const Game& game) {
  const int ply = game.ply();
  const bool was_played = game.leads_to(record.game);
  View view{.room = {.settings = {{game.start().turn}, game.start()}},
            .state = {.status = protocol::Status::playing,
                      .board = game.board(),
                      .legal = game.legal_moves(),
                      .ply = ply,
                      .moves = game.transcript(),
                      .last = game.last(),
                      .discs = game.board().count(),
                      .result = game == record.game && record.result ? record.result : game.result()}};
  if (view.state.result) {
    view.state.legal = {};
  } else {
    view.state.turn = game.turn();
  }
  if (const auto opening = records::last_opening(game); !opening.empty()) view.state.opening = opening;
  if (const auto& clock = record.clock; clock && !record.time_left.empty() && was_played) {
    ByColor<protocol::Millis> left{clock->initial, clock->initial};
    for (int each = 0; each < ply; ++each) left[game.mover(each)] = record.time_left[each];
    if (const auto& result = view.state.result; result && result->reason == Reason::timeout && result->winner)
      left[opponent(*result->winner)] = {};
    view.state.clock = {left, std::nullopt};
  }
  for (const Color color : both_colors) view.room.players[color] = {{{}, record.names[color]}, true};
  return view;
}

std::string picture(const View& view, const Style& style) {
  const Game game = view.game();
  const protocol::State before{.status = protocol::Status::playing,
                               .moves = game.at_ply(std::max(game.ply() - 1, 0)).transcript()};
  return "\n" + draw_board(view, style, {}) + narrate_state(&before, view, style);
}

}  // namespace othello::cli
