// Fills a data folder with members and their rated games through the real store, for the benchmarks.

#include <future>
#include <iostream>
#include <random>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "server/store/sqlite/sqlite_store.hpp"

namespace {

using namespace othello;
using namespace std::chrono_literals;

constexpr int players = 100'000;

game::PlayerId player(std::uint64_t number) {
  return game::PlayerId((number % players + 1) * 0x9E3779B97F4A7C15);
}

/// A timed game of random moves, stopped after `plies`.
game::GameRecord random_game(std::mt19937_64& random, int plies) {
  game::GameRecord record{.code = game::GameCode(random()), .revision = 2, .game = Game()};
  // The first member is as busy as a bot.
  const std::uint64_t black = random() % 20 == 0 ? 0 : random() % players;
  record.terms.is_rated = true;
  record.players = {player(black), player(black + 1 + (random() % 1000))};
  record.created_at = record.updated_at = std::chrono::floor<game::Millis>(std::chrono::system_clock::now());
  record.terms.clock = protocol::TimeControl{15min, 5s};
  game::Clock& clock = record.clock = {{15min, 15min}};
  while (!record.game.is_over() && record.game.ply() < plies) {
    auto square = record.game.legal_moves().begin();
    for (auto skip = random() % record.game.legal_moves().size(); skip > 0; --skip) ++square;
    clock.charge(record.game.turn(), game::Millis(random() % 20'000));
    std::ignore = record.game.play(*square);
    clock.log(record.game);
  }
  record.version = record.revision += record.game.ply();
  record.result = record.game.result();
  record.status = record.result ? protocol::Status::finished : protocol::Status::playing;
  return record;
}

void store_all(runtime::Writer& writer, std::vector<runtime::Commit> commits) {
  std::vector<std::future<runtime::Committed>> outcomes;
  for (runtime::Commit& commit : commits) {
    const auto promise = std::make_shared<std::promise<runtime::Committed>>();
    outcomes.push_back(promise->get_future());
    writer.commit(std::move(commit), [promise](runtime::Committed outcome) { promise->set_value(outcome); });
  }
  for (auto& outcome : outcomes) {
    if (outcome.get() != runtime::Committed::stored) throw std::runtime_error("a commit failed");
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::string folder;
  int finished = 1'000'000;
  int live = 10'000;
  CLI::App app("Fills a data folder with random games.", "othello-fill");
  app.add_option("DIR", folder)->required();
  app.add_option("--finished", finished)->capture_default_str();
  app.add_option("--live", live)->capture_default_str();
  CLI11_PARSE(app, argc, argv);

  const auto database = store::open_sqlite(folder, [](const std::function<void()>& job) { job(); });
  runtime::Writer& writer = database->stores().writer;
  const auto enrol = [](accounts::AccountTable& roll) {
    for (int number = 0; number < players; ++number)
      roll.save(
          {.id = player(number), .name = fmt::format("Player {}", number), .member = accounts::Member{}});
  };
  store_all(writer, {{.amend = enrol}});

  std::mt19937_64 random(1);
  runtime::Commit batch;
  for (int left = finished + live; left > 0; --left) {
    batch.games.push_back(random_game(random, left > live ? Game::max_plies : 8));
    if (batch.games.size() == 200 || left == 1) store_all(writer, {std::exchange(batch, {})});
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "othello-fill: " << error.what() << '\n';
  return 1;
}
