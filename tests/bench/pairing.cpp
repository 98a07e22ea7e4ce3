// Times the pairing of each round of a Swiss with 512 players.

#include "server/model/tournament/pairing.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <vector>

int main() {
  using namespace othello;
  std::mt19937_64 random(1);
  tournament::Tournament event{.settings = {.rounds = protocol::most_swiss_rounds},
                               .entrants = std::vector<tournament::Entrant>(protocol::most_entrants)};
  std::chrono::steady_clock::duration slowest{};
  while (event.has_more_rounds()) {
    const auto began = std::chrono::steady_clock::now();
    event.rounds.push_back(othello::tournament::swiss_format().pair(event));
    slowest = std::max(slowest, std::chrono::steady_clock::now() - began);
    for (tournament::Board& board : event.rounds.back().boards) {
      const int black = static_cast<int>(random() % 65);
      board.score = {black, Square::count - black};
    }
  }
  std::cout << "the slowest of " << event.rounds.size() << " rounds took "
            << std::chrono::ceil<std::chrono::milliseconds>(slowest).count() << " ms\n";
}
