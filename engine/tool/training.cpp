// The subcommands that make the files which are compiled into the engine.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "engine/search/balanced.hpp"
#include "engine/text/unicode.hpp"
#include "engine/tool/commands.hpp"

namespace othello::tool {

void train(const search::Training& training, const std::string& path) {
  // Opened first, so that a wrong path does not cost the training, and renamed last, so that an interrupted
  // training does not cost the old weights.
  const std::string draft = path + ".part";
  std::ofstream file(draft, std::ios::binary);
  const auto check = [&] {
    if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + printable(draft));
  };
  check();
  int reported = 0;
  file << search::train(training, [&](search::TrainingProgress progress) {
            const int percent = static_cast<int>(std::int64_t{100} * progress.games / training.games);
            if (std::exchange(reported, percent) == percent) return;
            std::cerr << fmt::format("{:3}%  {} games, error {:.2f} discs\n", percent, progress.games,
                                     progress.error);
          }).write();
  file.close();
  check();
  std::filesystem::rename(draft, path);
}

void print_probcut(const search::Fitting& fitting) {
  const search::Deviations deviations = search::fit_probcut(fitting, [&](int games) {
    if (games % 10 == 0) std::cerr << fmt::format("{} of {} games\n", games, fitting.games);
  });
  if (!(std::cout << deviations.write() << std::flush))
    throw std::runtime_error("the output cannot be written");
}

void print_openings(int count, std::uint64_t seed) {
  search::generate_balanced(count, seed, [](const Game& game) {
    if (!(std::cout << game.transcript() << '\n' << std::flush))
      throw std::runtime_error("the output cannot be written");
  });
}

}  // namespace othello::tool
