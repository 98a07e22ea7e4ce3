#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/writer.hpp"
#include "engine/search/probcut_fit.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/trainer.hpp"

/// What each subcommand does. Results go to standard output, and all else to standard error. Those that read
/// files go on past a broken game, and return whether there was none.
namespace othello::tool {

struct Files {
  std::vector<std::string> paths;
  /// Empty unless the user names it.
  std::string encoding;
};

// files.cpp
bool convert(const Files& files, records::Style style);
/// The last position of each game.
bool solve(const Files& files, const search::Limits& limits, const search::Searcher::Options& options);
bool review(const Files& files, bool as_json, int threads);

// training.cpp
void train(const search::Training& training, const std::string& path);
void print_probcut(const search::Fitting& fitting);
void print_openings(int count, std::uint64_t seed);

// match.cpp
struct Match {
  /// "random", a level, "engine", "engine:WEIGHTS", "gtp:COMMAND" or "nboard:COMMAND".
  std::string first;
  std::string second;
  int games = 100;
  std::uint64_t seed = 1;
  search::Millis move_time{100};
  /// For "engine" in place of the time, and for NBoard engines.
  std::optional<int> depth;
};

/// Throws `std::invalid_argument` for a player that it does not know.
void play_match(const Match& match);

}  // namespace othello::tool
