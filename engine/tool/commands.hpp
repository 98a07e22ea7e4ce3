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
#include "engine/tool/players.hpp"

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
  /// See `player_called`.
  std::string first;
  std::string second;
  int games = 100;
  std::uint64_t seed = 1;
  Thinking thinking;
};

/// Throws `std::invalid_argument` for a player that it does not know.
void play_match(const Match& match);

// rate.cpp
struct Rate {
  /// See `player_called`.
  std::string player;
  /// An even number.
  int games = 50;
  std::uint64_t seed = 1;
  /// Its time for a move is also an outside program's limit.
  Thinking thinking;
  /// See `GameFile`.
  std::string file;
  /// Whether the program's standard error is shown as it comes.
  bool shows_log = false;
  bool as_json = false;
};

/// A signal ends it early, with a report of the games so far.
void rate(const Rate& orders);

}  // namespace othello::tool
