// Plays one player against the levels, until it can be rated.

#include <algorithm>
#include <csignal>
#include <ctime>
#include <iostream>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "engine/records/dates.hpp"
#include "engine/search/balanced.hpp"
#include "engine/text/unicode.hpp"
#include "engine/tool/commands.hpp"
#include "engine/tool/game_file.hpp"
#include "engine/tool/progress_bar.hpp"
#include "engine/tool/rating_report.hpp"

namespace othello::tool {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

struct Interrupted {};

void stop_if_interrupted() {
  if (is_interrupted != 0) throw Interrupted{};
}

/// On the game's last position.
void comment_on_ending(records::Record& record, const std::string& comment) {
  record.tree = tree_of(record);
  records::MoveTree* node = &record.tree;
  while (!node->next.empty()) node = &node->next.front();
  node->comment = comment;
}

class Gauntlet {
 public:
  explicit Gauntlet(const Rate& orders)
      : orders_(orders),
        dice_(orders.seed),
        file_(orders.file),
        report_{.file = file_.path(), .seed = orders.seed, .games_wanted = orders.games} {}
  Gauntlet(const Gauntlet&) = delete;
  Gauntlet& operator=(const Gauntlet&) = delete;

  RatingReport run() try {
    const auto player = start_player();
    report_.player = player->name().empty() ? "The player" : printable(player->name());
    ProgressBar bar(orders_.games, !orders_.shows_log);
    bar.show(0, "");
    const std::vector<Game> openings = search::balanced_openings();
    // The list is in random order.
    for (std::size_t next = dice_.below(static_cast<int>(openings.size())); report_.games < orders_.games;
         ++next) {
      const std::size_t anchor = next_opponent(report_.scores);
      for (const Color color : both_colors) {
        play(*player, color, anchor, openings[next % openings.size()]);
        bar.show(report_.games, rating_text(rating_of(report_.scores)));
      }
    }
    return report_;
  } catch (const Interrupted&) {
    if (report_.games == 0) throw std::runtime_error("stopped before a game was finished");
    return report_;
  }

 private:
  std::unique_ptr<bridge::Player> start_player() try {
    constexpr bridge::Millis usual_limit = std::chrono::seconds(10);
    return player_called(orders_.player, orders_.thinking, dice_,
                         {.timeout = orders_.thinking.move_time.value_or(usual_limit),
                          .while_waiting = stop_if_interrupted,
                          .on_log = [this](const std::string& line) { take_log(line); }});
  } catch (const bridge::EngineError& error) {
    throw std::runtime_error(error.what() + log_text({.log = log_}));
  }

  void take_log(const std::string& line) {
    constexpr std::size_t lines_kept = 8;
    if (orders_.shows_log) std::cerr << line + "\n";
    if (log_.size() == lines_kept) log_.erase(log_.begin());
    log_.push_back(line);
  }

  void play(bridge::Player& player, Color color, std::size_t anchor, const Game& opening) {
    auto& computer = opponents_.at(anchor);
    if (!computer) computer = player_called(anchors.at(anchor).player, {.depth = anchor_depth}, dice_);
    const int number = report_.games + 1;
    records::Record record{
        .game = opening, .event = "Rating", .round = std::to_string(number), .opening_plies = opening.ply()};
    record.names[color] = report_.player;
    record.names[opponent(color)] = anchors.at(anchor).name;
    set_time(record, std::time(nullptr));

    Game& game = record.game;
    Reason reason = Reason::resignation;
    try {
      while (!game.is_over()) {
        stop_if_interrupted();
        const auto square = (game.turn() == color ? player : *computer).choose(number, game, {});
        if (!square) break;
        std::ignore = game.play(*square);
      }
    } catch (const bridge::EngineError& error) {
      report_.forfeits.push_back({number, error.fault(), error.what(), log_});
      give_up_if_hopeless(game.last_ply_of(color) >= opening.ply());
      reason = error.fault() == bridge::Fault::time ? Reason::timeout : Reason::other;
      comment_on_ending(record, error.what());
    }
    if (game.last_ply_of(color) >= opening.ply()) games_without_a_move_ = 0;
    player.end_game(number);
    log_.clear();

    const Result result = game.result().value_or(Result::declared(opponent(color), reason));
    record.result = result;
    file_.add(record);
    report_.scores.at(anchor).add(result.score[color] - result.score[opponent(color)]);
    report_.mistakes.add(judge_, number, game, color, opening.ply());
    report_.games = number;
  }

  /// After a fault. A rating would only hide that the program is broken.
  void give_up_if_hopeless(bool has_moved) {
    const int chances = std::min(4, orders_.games);
    const Forfeit& last = report_.forfeits.back();
    const std::string cause = last.message + log_text(last);
    if (last.game == 1 && !has_moved) throw std::runtime_error(cause);
    games_without_a_move_ += has_moved ? 0 : 1;
    if (games_without_a_move_ == chances ||
        (last.game == chances && std::ssize(report_.forfeits) == chances)) {
      throw std::runtime_error(
          fmt::format("{} games in a row were lost by a fault, so there is no rating. In the last, {}\nThe "
                      "earlier games are in {}.",
                      chances, cause, printable(file_.path())));
    }
  }

  const Rate& orders_;
  search::Dice dice_;
  GameFile file_;
  RatingReport report_;
  std::array<std::unique_ptr<bridge::Player>, anchors.size()> opponents_;
  search::Searcher judge_{{.table_bits = 20}};
  /// The program's last lines on standard error in this game.
  std::vector<std::string> log_;
  int games_without_a_move_ = 0;
};

}  // namespace

void rate(const Rate& orders) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::ignore = std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
  const RatingReport report = Gauntlet(orders).run();
  std::cout << (orders.as_json ? report_json(report) : report_text(report));
  if (!std::cout.flush()) throw std::runtime_error("the output cannot be written");
}

}  // namespace othello::tool
