// The simulator: the real runtime under fake time, with a network, a disk and a process that fail.

#include <algorithm>
#include <deque>
#include <iostream>

#include <CLI/CLI.hpp>
#include <spdlog/spdlog.h>

#include "tests/sim/bot.hpp"

namespace {

using namespace othello;
using namespace othello::sim;
using namespace std::chrono_literals;
using Tally = std::map<std::string, int>;

constexpr int bot_count = 8;
constexpr auto storm = 3min;
constexpr auto calm = 20min;

void cause_faults(Events& events, Machine& machine, const Club& club) {
  events.after(events.between(500, 30'000), [&events, &machine, &club] {
    if (club.is_closing) return;
    switch (events.below(4)) {
      case 0: machine.crash(); break;
      case 1: machine.stall(); break;
      case 2: machine.fill_disk(); break;
      default: machine.hang_disk(); break;
    }
    cause_faults(events, machine, club);
  });
}

/// Returns the run's fingerprint.
std::size_t simulate(std::uint64_t seed, bool plants_fault, Tally& tally) {
  Events events(seed);
  Machine machine(events, ~seed);
  if (plants_fault) machine.make_disk_lie();
  Club club;
  std::deque<Bot> bots;
  for (int count = 0; count < bot_count; ++count) bots.emplace_back(events, machine, club);
  cause_faults(events, machine, club);

  const auto run_for = [&events](Duration span) {
    for (const Instant end = events.now() + span; events.now() < end;) events.run_next();
  };
  run_for(storm);
  club.is_closing = true;
  const auto is_open = [](const auto& entry) { return !entry.second.has_ended(); };
  for (const Instant deadline = events.now() + calm; std::ranges::any_of(machine.store().games(), is_open);
       run_for(5s)) {
    if (events.now() < deadline) continue;
    const game::GameRecord& stuck = std::ranges::find_if(machine.store().games(), is_open)->second;
    throw Violation(fmt::format("game {} is still {} long after the faults have stopped", stuck.code.text(),
                                word(stuck.status)));
  }
  machine.checkers().check_nothing_is_lost();
  machine.store().amend([&](const accounts::Roll& roll) { machine.checkers().check_ratings(roll); });
  for (const auto& [what, count] : machine.checkers().tally) tally[what] += count;
  return machine.fingerprint();
}

/// A simulator that no longer reaches these would pass without showing anything.
void require_coverage(const Tally& tally) {
  for (const char* what :
       {"crash", "stall", "full disk", "hung disk", "disconnect", "pass", "takeback", "rematch", "rated",
        "paired", "clock checked", "clock checked across downtime", "ended: board_full", "ended: timeout",
        "ended: abandonment", "ended: agreement", "refused: unavailable", "refused: stale_move"}) {
    if (!tally.contains(what)) throw Violation(std::string("no run reached: ") + what);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::uint64_t first = 1;
  std::uint64_t runs = 1;
  bool plants_fault = false;
  CLI::App app("Simulates games through disconnects, failed commits, stalls and crashes.", "othello-sim");
  app.add_option("--seed", first, "The first run's seed")->capture_default_str();
  app.add_option("--runs", runs, "Each with the next seed")->capture_default_str();
  app.add_flag("--plant-fault", plants_fault, "Make the disk lie, to see a checker fire");
  CLI11_PARSE(app, argc, argv);
  spdlog::set_level(spdlog::level::off);

  Tally tally;
  for (std::uint64_t seed = first; seed < first + runs; ++seed) {
    try {
      const std::size_t fingerprint = simulate(seed, plants_fault, tally);
      Tally ignored;
      if (seed == first && simulate(seed, plants_fault, ignored) != fingerprint)
        throw Violation("a seed gave two different runs");
    } catch (const std::exception& failure) {
      std::cout << failure.what() << "\nReplay with: " << argv[0] << " --seed " << seed
                << (plants_fault ? " --plant-fault\n" : "\n");
      return 1;
    }
  }
  for (const auto& [what, count] : tally) std::cout << count << '\t' << what << '\n';
  if (runs >= 20) require_coverage(tally);
  return 0;
} catch (const std::exception& error) {
  std::cout << error.what() << '\n';
  return 1;
}
