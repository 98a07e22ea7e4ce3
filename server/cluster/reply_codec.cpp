#include "server/cluster/reply_codec.hpp"

#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "server/store/codec/record_format.hpp"
#include "server/store/codec/tournament_format.hpp"

namespace othello::cluster {

namespace {

std::string word_of(const protocol::Player& player) {
  return protocol::write(protocol::Renamed{player});
}

protocol::Player player_in(const std::string& word) {
  return message_in<protocol::Renamed>(word).player;
}

}  // namespace

Parts parts_for(const runtime::Snapshot& game) {
  Parts words{protocol::write(game.document.room), protocol::write(game.document.state)};
  store::append_record(words.emplace_back(), game.stored.record);
  return words;
}

void read_parts(const Parts& words, runtime::Snapshot& game) {
  game.document = {message_in<protocol::Room>(words.at(0)), message_in<protocol::State>(words.at(1))};
  std::string_view record = words.at(2);
  game.stored = {.record = store::take_record(record), .rating_changes = game.document.room.rating_changes};
  for (const Color color : both_colors) {
    if (const auto& seat = game.document.room.players[color])
      game.stored.profiles[color] = {seat->id, seat->name, seat->member};
  }
}

Parts parts_for(const runtime::TournamentSnapshot& tournament) {
  Parts words{protocol::write(tournament.news), store::write_heading(*tournament.state)};
  for (const auto& round : tournament.state->rounds) words.push_back(store::write_round(round));
  for (const auto& [id, player] : tournament.profiles) words.push_back(word_of(player));
  return words;
}

void read_parts(const Parts& words, runtime::TournamentSnapshot& tournament) {
  std::size_t next = 0;
  tournament.news = message_in<protocol::TournamentNews>(words.at(next++));
  auto [state, rounds] = store::read_heading(words.at(next++));
  for (int round = 0; round < rounds; ++round)
    state.rounds.push_back(store::read_round(words.at(next++), state.entrants.size()));
  tournament.state = std::make_shared<const tournament::Tournament>(std::move(state));
  for (; next < words.size(); ++next) {
    const protocol::Player player = player_in(words[next]);
    tournament.profiles[player.id] = player;
  }
}

Parts parts_for(const accounts::Credential& credential) {
  return {word_of(credential.player), credential.digest};
}

void read_parts(const Parts& words, accounts::Credential& credential) {
  credential = {player_in(words.at(0)), words.at(1)};
}

Parts parts_for(const std::set<protocol::PlayerId>& players) {
  Parts words;
  for (const protocol::PlayerId player : players) words.push_back(player.text());
  return words;
}

void read_parts(const Parts& words, std::set<protocol::PlayerId>& players) {
  for (const std::string& word : words) {
    if (const auto player = protocol::PlayerId::parse(word)) players.insert(*player);
  }
}

}  // namespace othello::cluster
