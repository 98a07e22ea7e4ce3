#include "server/cluster/reply_codec.hpp"

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "server/store/codec/record_format.hpp"
#include "server/store/codec/tournament_format.hpp"

namespace othello::cluster {

namespace {

std::string text_of_player(const protocol::Player& player) {
  return protocol::write(protocol::Renamed{player});
}

protocol::Player player_in(const std::string& text) {
  return message_in<protocol::Renamed>(text).player;
}

}  // namespace

Texts texts_of(const core::GameSnapshot& game) {
  Texts texts{protocol::write(game.document.room), protocol::write(game.document.state)};
  store::append_record(texts.emplace_back(), game.stored.record);
  return texts;
}

void read_texts(const Texts& texts, core::GameSnapshot& game) {
  game.document = {message_in<protocol::Room>(texts.at(0)), message_in<protocol::State>(texts.at(1))};
  std::string_view record = texts.at(2);
  game.stored = {.record = store::take_record(record), .rating_changes = game.document.room.rating_changes};
  for (const Color color : both_colors) {
    if (const auto& seat = game.document.room.players[color])
      game.stored.profiles[color] = {seat->id, seat->name, seat->member};
  }
}

Texts texts_of(const core::TournamentSnapshot& tournament) {
  Texts texts{protocol::write(tournament.news), store::write_heading(*tournament.state),
              store::write_entries(*tournament.state)};
  for (const auto& round : tournament.state->rounds) texts.push_back(store::write_round(round));
  for (const auto& [id, player] : tournament.profiles) texts.push_back(text_of_player(player));
  return texts;
}

void read_texts(const Texts& texts, core::TournamentSnapshot& tournament) {
  std::size_t next = 0;
  tournament.news = message_in<protocol::TournamentNews>(texts.at(next++));
  auto [state, entrants, rounds] = store::read_heading(texts.at(next++));
  store::read_entries(texts.at(next++), state);
  for (int round = 0; round < rounds; ++round)
    state.rounds.push_back(store::read_round(texts.at(next++), state.entrants.size()));
  tournament.state = std::make_shared<const tournament::Tournament>(std::move(state));
  for (; next < texts.size(); ++next) {
    const protocol::Player player = player_in(texts[next]);
    tournament.profiles[player.id] = player;
  }
}

Texts texts_of(const accounts::Credential& credential) {
  return {text_of_player(credential.player), credential.digest};
}

void read_texts(const Texts& texts, accounts::Credential& credential) {
  credential = {player_in(texts.at(0)), texts.at(1)};
}

Texts texts_of(const std::set<protocol::PlayerId>& players) {
  Texts texts;
  for (const protocol::PlayerId player : players) texts.push_back(player.text());
  return texts;
}

void read_texts(const Texts& texts, std::set<protocol::PlayerId>& players) {
  for (const std::string& text : texts) {
    if (const auto player = protocol::PlayerId::parse(text)) players.insert(*player);
  }
}

}  // namespace othello::cluster
