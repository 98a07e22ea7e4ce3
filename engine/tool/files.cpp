// The subcommands that work through files of games.

#include <chrono>
#include <iostream>
#include <system_error>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/records/file.hpp"
#include "engine/search/review_text.hpp"
#include "engine/tool/commands.hpp"

namespace othello::tool {
namespace {

using records::Record;

/// `done` is what `take` does to a game, for the summary.
bool for_each_game(const Files& files, std::string_view done,
                   const std::function<void(const Record&)>& take) {
  long taken = 0;
  long problems = 0;
  for (const std::string& path : files.paths) {
    try {
      records::File file(path, files.encoding);
      for (auto entry = file.next(); entry && std::cout; entry = file.next()) {
        if (const auto* record = std::get_if<Record>(&*entry)) {
          take(*record);
          ++taken;
        } else {
          std::cerr << file.describe(std::get<records::Problem>(*entry)) + "\n";
          ++problems;
        }
      }
    } catch (const std::system_error& unopened) {
      std::cerr << unopened.what() << '\n';
      ++problems;
    }
  }
  if (!std::cout.flush()) throw std::runtime_error("the output cannot be written");
  if (problems > 0 && taken > 0)
    std::cerr << fmt::format("Games {0}: {1}. Not {0}: {2}.\n", done, taken, problems);
  return problems == 0;
}

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string json_of(const Record& record, const std::vector<search::Turn>& turns) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const search::Turn& turn : turns) {
    list.push_back({{"ply", turn.ply},
                    {"color", word(turn.color)},
                    {"square", turn.played.text()},
                    {"best", turn.best.text()},
                    {"score", turn.score},
                    {"lost", turn.lost},
                    {"exact", turn.is_exact},
                    {"turning_point", turn.is_turning_point},
                    {"decisive", turn.is_decisive},
                    {"drawn", turn.is_drawn}});
  }
  const Json written = Json::parse(write(record, {records::Format::json}));
  return Json{{"black", written["black"]},         {"white", written["white"]},
              {"result", written["result"]},       {"position", record.game.start().text()},
              {"moves", record.game.transcript()}, {"turns", list},
              {"engine", search::engine_version}}
      .dump();
}

}  // namespace

bool convert(const Files& files, records::Style style) {
  return for_each_game(files, "converted", [&](const Record& record) { std::cout << write(record, style); });
}

bool solve(const Files& files, const search::Limits& limits, const search::Searcher::Options& options) {
  const auto began = Clock::now();
  search::Searcher searcher(options);
  std::uint64_t nodes = 0;
  const bool is_whole = for_each_game(files, "solved", [&](const Record& record) {
    const auto start = Clock::now();
    // A position is answered for the side that it names, even if that has to pass.
    const Game& game = record.game;
    const Position position = game.ply() == 0 ? game.start() : game.position();
    const search::Verdict verdict = searcher.best(position, limits);
    const char* none = game.is_over() ? "end" : "pass";
    std::cout << fmt::format(
                     "{} {:+} {}, {} nodes, {:.2f} s\n",
                     verdict.moves.empty() ? none : verdict.moves.front().square.text(), verdict.score,
                     verdict.is_exact ? "exact" : fmt::format("estimate at depth {}", verdict.effort.depth),
                     verdict.nodes, seconds_since(start))
              << std::flush;
    nodes += verdict.nodes;
  });
  if (nodes > 0) std::cerr << fmt::format("In all: {} nodes, {:.2f} s\n", nodes, seconds_since(began));
  return is_whole;
}

bool review(const Files& files, bool as_json, int threads) {
  search::Searcher searcher({.table_bits = 20, .threads = threads});
  int number = 0;
  return for_each_game(files, "reviewed", [&](const Record& record) {
    searcher.forget();
    const auto turns =
        search::review(searcher, record.game, search::Circumstances::of(record.opening_plies, record.result),
                       [&](int done) { search::show_progress(done, record.game.ply()); });
    if (as_json) {
      std::cout << json_of(record, turns) << '\n';
    } else {
      std::cout << (number++ > 0 ? "\n" : "") << heading_of(record) << '\n'
                << search::review_text(turns, ending_of(record));
    }
    std::cout.flush();
  });
}

}  // namespace othello::tool
