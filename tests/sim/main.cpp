// The simulator: the real runtime under fake time, with a network, a disk and a process that fail.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <deque>
#include <iostream>
#include <map>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>
#include <spdlog/spdlog.h>

#include "tests/sim/arena_checkers.hpp"
#include "tests/sim/bot.hpp"
#include "tests/sim/official.hpp"

namespace {

using namespace othello;
using namespace othello::sim;
using namespace std::chrono_literals;

constexpr int bot_count = 8;
constexpr auto storm = 3min;
constexpr auto calm = 20min;

struct Options {
  int nodes = 1;
  bool plants_fault = false;
};

void cause_faults(Events& events, Site& site, const Club& club) {
  events.after(events.between(500, 30'000), [&events, &site, &club] {
    if (club.is_closing) return;
    site.cause_fault();
    cause_faults(events, site, club);
  });
}

/// In the storm by less than the shortest slow move, and afterwards fast enough for vacations to end.
void let_days_pass(Events& events, Site& site, const Club& club) {
  events.after(club.is_closing ? 12s : events.between(15'000, 40'000), [&events, &site, &club] {
    if (!club.is_closing || site.is_calm()) site.skip(club.is_closing ? 12h : events.between(0, 3'000'000));
    let_days_pass(events, site, club);
  });
}

/// The name of a game or tournament that is not over, if there is one.
std::optional<std::string> unfinished(const Site& site) {
  std::optional<std::string> found;
  if (!site.slow_checkers().is_outbox_empty()) found = "the outbox";
  for (const game::GameRecord& record : site.games().all_games(/*are_unfinished=*/true))
    found = "game " + record.code.text();
  site.games().read([&](const ports::Tables& tables) {
    for (const auto code : tables.tournaments->running()) found = "tournament " + code.text();
    for (const auto code : tables.tournaments->starting_by(game::WallTime::max()))
      found = "the start of " + code.text();
  });
  return found;
}

/// Returns the run's fingerprint.
std::size_t simulate(std::uint64_t seed, const Options& options, Tally& tally) {
  Events events(seed);
  Site site(events, ~seed * 16, options.nodes);
  if (options.plants_fault) site.plant_fault();
  Club club;
  std::deque<Bot> bots;
  for (int count = 0; count < bot_count; ++count) bots.emplace_back(events, site, club);
  Venue venue;
  std::deque<Official> officials;
  for (const int number : {0, 1}) officials.emplace_back(events, site, club, venue, number);
  cause_faults(events, site, club);
  let_days_pass(events, site, club);
  const auto run_for = [&events](Duration span) {
    for (const Instant end = events.now() + span; events.now() < end;) events.run_next();
  };
  run_for(storm);
  club.is_closing = true;
  if (events.one_in(4)) {
    site.black_out(70min);
    run_for(70min);
  }
  for (const Instant deadline = events.now() + calm; const auto stuck = unfinished(site); run_for(5s)) {
    if (events.now() >= deadline) throw Violation(*stuck + " is not over long after the faults have stopped");
  }
  Checkers& checkers = site.checkers();
  checkers.check_nothing_is_lost();
  checkers.check_ratings();
  check_venue(site, venue, tally);
  check_arenas(site, club, tally);
  site.check_site_time();
  site.slow_checkers().check_nothing_is_owed();
  for (const game::GameRecord& record : site.games().all_games()) {
    if (record.tournament) ++tally["tournament game"];
  }
  for (const auto& [what, count] : checkers.tally) tally[what] += count;
  return site.fingerprint();
}

/// A simulator that no longer reaches these would pass without showing anything.
void require_coverage(const Tally& tally, int nodes) {
  const auto require_all = [&](std::initializer_list<const char*> events) {
    for (const char* what : events) {
      if (!tally.contains(what)) throw Violation(std::string("no run reached: ") + what);
    }
  };
  require_all({"crash",
               "stall",
               "full disk",
               "hung disk",
               "disconnect",
               "pass",
               "takeback",
               "rematch",
               "rated",
               "rated, but forfeited",
               "paired",
               "tournament game",
               "arena: counted",
               "arena: doubled",
               "arena: two games counted",
               "finals",
               "rated at a real board",
               "ruling: publish_edited",
               "ruling: undo_round",
               "ruling: reopen",
               "ruling: agreed",
               "ended: board_full",
               "ended: timeout",
               "ended: abandonment",
               "ended: agreement",
               "refused: unavailable",
               "refused: stale_move",
               "a step threw",
               "blackout",
               "conditional move",
               "deadline checked",
               "deadline checked across a vacation",
               "push failed",
               "owed push delivered",
               "pushed: move",
               "pushed: hour_left",
               "pushed: challenge",
               "pushed: start"});
  if (nodes == 1) {
    require_all({"clock checked", "clock checked across downtime"});
  } else {
    require_all({"hand-over", "fenced", "no NATS", "no PostgreSQL", "lossy NATS", "slow NATS",
                 "node without NATS", "flag checked"});
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::uint64_t first = 1;
  std::uint64_t runs = 1;
  Options options;
  CLI::App app("Simulates games through disconnects, failed commits, stalls and crashes.", "othello-sim");
  app.add_option("--seed", first, "The first run's seed")->capture_default_str();
  app.add_option("--runs", runs, "Each with the next seed")->capture_default_str();
  app.add_option("--nodes", options.nodes, "More than one make a cluster")
      ->check(CLI::Range(1, 16))
      ->capture_default_str();
  app.add_flag("--plant-fault", options.plants_fault,
               "Make the disk lie, or ignore fences, to see a checker fire");
  CLI11_PARSE(app, argc, argv);
  spdlog::set_level(spdlog::level::off);

  Tally tally;
  for (std::uint64_t seed = first; seed < first + runs; ++seed) {
    try {
      const std::size_t fingerprint = simulate(seed, options, tally);
      Tally ignored;
      if (seed == first && simulate(seed, options, ignored) != fingerprint)
        throw Violation("a seed gave two different runs");
    } catch (const std::exception& failure) {
      std::cout << failure.what() << "\nReplay with: " << argv[0] << " --seed " << seed << " --nodes "
                << options.nodes << (options.plants_fault ? " --plant-fault\n" : "\n");
      return 1;
    }
  }
  for (const auto& [what, count] : tally) std::cout << count << '\t' << what << '\n';
  if (runs >= 20) {
    require_coverage(tally, options.nodes);
  } else {
    std::cout << "ok 1 - the simulator reached every kind of event # SKIP that takes 20 runs\n";
  }
  return 0;
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}
