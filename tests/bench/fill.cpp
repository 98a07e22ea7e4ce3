// Fills a data folder with members and their rated games through the real store, for the benchmarks.

#include <iostream>
#include <random>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "server/services/games/ratings.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace {

using namespace othello;
using namespace std::chrono_literals;

constexpr int players = 100'000;
/// Odd, so its multiples are scattered like random codes but never equal, as two of a million random ones may
/// be.
constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15;

game::PlayerId player(std::uint64_t number) {
  return game::PlayerId((number % players + 1) * scatter);
}

/// A timed game of random moves, stopped after `plies`.
game::GameRecord random_game(std::mt19937_64& random, int number, int plies) {
  game::GameRecord record{.code = game::GameCode(number * scatter), .revision = 2, .game = Game()};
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

/// With 3 days a move, at some point of its turn.
game::GameRecord slow_game(std::mt19937_64& random, int number) {
  game::GameRecord record = random_game(random, number, 20);
  record.terms.clock = protocol::TimeControl{72h, 0s, true};
  record.clock.left = {72h, 72h};
  record.slow_turn.began = game::SiteTime(game::Millis(random() % game::Millis(48h).count()));
  return record;
}

void store_now(store::Database& database, const ports::Commit& commit) {
  const auto fail = [](const std::exception& failure) { throw std::runtime_error(failure.what()); };
  if (store::write_batch(database, std::array{&commit}, fail).front() != ports::Committed::stored)
    throw std::runtime_error("a commit failed");
}

}  // namespace

int main(int argc, char** argv) try {
  std::string folder;
  int finished = 1'000'000;
  int live = 10'000;
  int slow = 0;
  CLI::App app("Fills a data folder with random games.", "othello-fill");
  app.add_option("DIR", folder)->required();
  app.add_option("--finished", finished)->capture_default_str();
  app.add_option("--live", live)->capture_default_str();
  app.add_option("--slow", slow)->capture_default_str();
  CLI11_PARSE(app, argc, argv);

  const auto database = store::open_sqlite(folder);
  ports::Commit batch;
  batch.add([](ports::Tables& tables) {
    for (int number = 0; number < players; ++number)
      tables.accounts->save(
          {.id = player(number), .name = fmt::format("Player {}", number), .member = accounts::Member{}});
  });
  std::mt19937_64 random(1);
  for (int left = finished + live; left > 0; --left) {
    const game::GameRecord& record =
        batch.games.emplace_back(random_game(random, left, left > live ? Game::max_plies : 8));
    batch.add([record](ports::Tables& tables) { services::rate(tables, record); });
    if (batch.games.size() == 200 || left == 1) store_now(*database, std::exchange(batch, {}));
  }
  batch.add([](ports::Tables& tables) { tables.site->advance_time(game::SiteTime(48h)); });
  for (int left = slow; left > 0; --left) {
    batch.games.push_back(slow_game(random, finished + live + left));
    if (batch.games.size() == 200) store_now(*database, std::exchange(batch, {}));
  }
  store_now(*database, batch);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "othello-fill: " << error.what() << '\n';
  return 1;
}
