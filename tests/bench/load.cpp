// The load generator: legal games, spectators and idle connections over real sockets on loopback. It prints
// JSON lines, the last of which has the figures. tests/bench/run.mjs drives it.

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/bench/table.hpp"

namespace {

using namespace othello;
using namespace othello::bench;
using Json = nlohmann::ordered_json;
using Seconds = std::chrono::duration<double>;

struct Options {
  std::vector<std::uint16_t> ports{8080};
  int pid = 0;
  int games = 0;
  double rate = 0;
  double warm_up = 2;
  double seconds = 5;
  bool is_public = false;
  bool plays_out = false;
  int drop = 0;
  int churn = 0;
  int crowd = 0;
  std::string watch;
};

double cpu_seconds(int pid) {
  std::ifstream stat(fmt::format("/proc/{}/stat", pid));
  std::string skipped;
  std::getline(stat, skipped, ')');
  for (int column = 0; column < 11; ++column) stat >> skipped;
  double user = 0;
  double system = 0;
  stat >> user >> system;
  return (user + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double resident_mib(int pid) {
  std::ifstream statm(fmt::format("/proc/{}/statm", pid));
  double pages = 0;
  statm >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1U << 20U);
}

class Load {
 public:
  explicit Load(Options options) : options_(std::move(options)) {
    hall_.ports = options_.ports;
    hall_.is_public = options_.is_public;
    if (options_.rate > 0)
      hall_.period = std::chrono::round<Clock::duration>(Seconds(options_.games / options_.rate));
  }

  Json run() {
    const double empty_mib = resident_mib(options_.pid);
    gather_crowd();
    seat_players();
    std::cout << Json{{"ready", true}, {"game", tables_.empty() ? "" : tables_.front().code()}} << '\n'
              << std::flush;
    play_for(options_.warm_up);

    std::cout << Json{{"measuring", true}} << '\n' << std::flush;
    hall_.moves = hall_.games = 0;
    hall_.latencies_ms.clear();
    const double cpu_before = cpu_seconds(options_.pid);
    const auto start = Clock::now();
    const double return_seconds = options_.drop > 0 ? drop_and_return(options_.drop) : 0;
    while (options_.churn > 0 && Seconds(Clock::now() - start).count() + 1 < options_.seconds) {
      play_for(1 - drop_and_return(options_.churn));
    }
    play_for(options_.seconds - Seconds(Clock::now() - start).count());
    const double cpu = cpu_seconds(options_.pid) - cpu_before;
    const double seconds = Seconds(Clock::now() - start).count();

    const auto moves = static_cast<double>(hall_.moves);
    std::ranges::sort(hall_.latencies_ms);
    return {{"moves_per_second", moves / seconds},
            {"games_ended", hall_.games},
            {"cpu_us_per_move", moves > 0 ? 1e6 * cpu / moves : 0},
            {"cores", cpu / seconds},
            {"empty_mib", empty_mib},
            {"resident_mib", resident_mib(options_.pid)},
            {"p50_ms", latency(0.5)},
            {"p90_ms", latency(0.9)},
            {"p99_ms", latency(0.99)},
            {"return_seconds", return_seconds},
            {"crowd_messages", crowd_messages_}};
  }

 private:
  /// Connections are opened no faster than the server takes them, so that its backlog never overflows.
  static constexpr int most_opening = 500;

  double latency(double share) const {
    const auto& sorted = hall_.latencies_ms;
    return sorted.empty() ? 0 : sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
  }

  void step() {
    hall_.poller.poll();
    if (!hall_.has_begun) return;
    for (const auto now = Clock::now(); !hall_.due.empty() && hall_.due.begin()->first <= now;) {
      hall_.due.extract(hall_.due.begin()).mapped()->act();
    }
  }

  void play_for(double seconds) {
    for (const auto end = Clock::now() + Seconds(seconds); Clock::now() < end;) step();
  }

  void play_until(const std::function<bool()>& is_done) {
    for (const auto deadline = Clock::now() + std::chrono::minutes(1); !is_done(); step()) {
      if (Clock::now() > deadline) throw std::runtime_error("the server made no progress for a minute");
    }
  }

  void seat_players() {
    for (int opened = 0; opened < options_.games; ++opened) {
      play_until([&] { return opened - hall_.seated < most_opening; });
      tables_.emplace_back(hall_,
                           options_.plays_out ? Game::max_plies : 1 + static_cast<int>(hall_.random() % 60));
    }
    play_until([&] { return hall_.seated == options_.games; });
    hall_.has_begun = true;
  }

  void gather_crowd() {
    for (int opened = 0; opened < options_.crowd; ++opened) {
      play_until([&] { return opened - crowd_welcomed_ < most_opening; });
      Socket& socket = crowd_.emplace_back();
      socket.on_open = [this, &socket] {
        socket.send(R"({"type":"hello","protocol":1})");
        if (options_.watch == "lobby") {
          socket.send(R"({"type":"watch_lobby"})");
        } else if (!options_.watch.empty()) {
          socket.send(fmt::format(R"({{"type":"watch","game":"{}"}})", options_.watch));
        }
      };
      socket.on_message = [this](std::string_view message) { on_crowd_message(message); };
      socket.connect(hall_.poller, hall_.next_port());
    }
    play_until([&] { return crowd_welcomed_ == options_.crowd; });
  }

  void on_crowd_message(std::string_view message) {
    const std::string_view type = field(message, "type");
    ++crowd_messages_;
    if (type == "error") throw std::runtime_error(std::string(message));
    if (type == "welcome") ++crowd_welcomed_;
    if (type != "state" || message == checked_state_) return;
    Game game;
    for (std::string_view moves = field(message, "moves"); moves.size() >= 2; moves.remove_prefix(2)) {
      std::ignore = game.play(Square::parse(moves.substr(0, 2)).value_or(Square()));
    }
    if (field(message, "board") != game.board().text())
      throw std::runtime_error("wrong state: " + std::string(message));
    checked_state_ = message;
  }

  /// The seconds until all of them are back in their games.
  double drop_and_return(int players) {
    const auto start = Clock::now();
    std::vector<std::pair<Table*, Color>> dropped;
    for (int tries = 0; std::ssize(dropped) < players && tries < 100 * players; ++tries) {
      Table& table = tables_[hall_.random() % tables_.size()];
      const Color color = both_colors[hall_.random() % 2];
      if (table.drop(color)) dropped.emplace_back(&table, color);
    }
    for (const auto& [table, color] : dropped) table->come_back(color);
    play_until([&] { return hall_.returning == 0; });
    return Seconds(Clock::now() - start).count();
  }

  Options options_;
  Hall hall_;
  std::deque<Table> tables_;
  std::deque<Socket> crowd_;
  int crowd_welcomed_ = 0;
  std::int64_t crowd_messages_ = 0;
  std::string checked_state_;
};

}  // namespace

int main(int argc, char** argv) try {
  Options options;
  CLI::App app("Plays legal games against a server on loopback, which needs --no-rate-limits.",
               "othello-load");
  app.add_option("--port", options.ports, "The server's port, or those of several nodes");
  app.add_option("--pid", options.pid, "The server's process, for its CPU time and memory");
  auto* games = app.add_option("--games", options.games, "Games at once, two connections each")
                    ->check(CLI::Range(1, 100'000));
  app.add_option("--rate", options.rate, "Moves a second in all (default: as fast as answered)");
  app.add_option("--warm-up", options.warm_up, "Seconds before measuring")->check(CLI::Range(0, 600));
  app.add_option("--seconds", options.seconds, "Seconds measured")->check(CLI::Range(0, 3600));
  app.add_flag("--public", options.is_public, "List the games in the lobby");
  app.add_flag("--play-out", options.plays_out, "Play the first games to the end too");
  app.add_option("--drop", options.drop, "Players who drop and reconnect at once")->needs(games);
  app.add_option("--churn", options.churn, "Players who drop and reconnect each second")->needs(games);
  app.add_option("--crowd", options.crowd, "Connections that do not play")->check(CLI::Range(0, 100'000));
  app.add_option("--watch", options.watch, "What the crowd follows: a game's code, or lobby");
  CLI11_PARSE(app, argc, argv);

  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  const Json figures = Load(options).run();
  std::cout << figures << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << "othello-load: " << error.what() << '\n';
  return 1;
}
