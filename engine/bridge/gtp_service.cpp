#include <map>
#include <random>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/bridge/services.hpp"
#include "engine/rules/game.hpp"
#include "engine/search/levels.hpp"
#include "engine/text/ascii.hpp"

namespace othello::bridge {
namespace {

using Words = std::string_view;

struct Failure {
  const char* message;
};

Color take_color(Words& words) {
  const std::string word = lower_case(take_word(words));
  if (word == "b" || word == "black") return Color::black;
  if (word == "w" || word == "white") return Color::white;
  throw Failure{"syntax error"};
}

int take_number(Words& words) {
  const auto number = number_in<int>(take_word(words));
  if (!number || *number < 0) throw Failure{"syntax error"};
  return *number;
}

class GtpSession {
 public:
  explicit GtpSession(const Service& service)
      : move_time_(service.move_time),
        level_(service.level),
        searcher_({.table_bits = service.table_bits, .threads = service.threads}) {
    const auto says = [](std::string text) { return [text = std::move(text)](Words) { return text; }; };
    commands_ = {
        {"protocol_version", says("2")},
        {"name", says("othello-engine")},
        {"version", says(service.version)},
        {"komi", says("")},
        {"quit", says("")},
        {"known_command", [this](Words words) { return commands_.contains(words) ? "true" : "false"; }},
        {"list_commands", [this](Words) { return command_list(); }},
        {"set_game",
         [](Words words) { return lower_case(words) == "othello" ? "" : throw Failure{"unsupported game"}; }},
        {"boardsize",
         [this](Words words) {
           return take_number(words) == 8 ? clear() : throw Failure{"unacceptable size"};
         }},
        {"clear_board", [this](Words) { return clear(); }},
        {"play", [this](Words words) { return play(words); }},
        {"genmove", [this](Words words) { return generate(take_color(words), /*is_played=*/true); }},
        {"reg_genmove", [this](Words words) { return generate(take_color(words), /*is_played=*/false); }},
        {"undo", [this](Words) { return undo(); }},
        {"showboard", [this](Words) { return board(); }},
        {"final_score", [this](Words) { return final_score(); }},
        {"time_settings", [this](Words words) { return set_time(words); }},
        {"time_left", [this](Words words) { return set_time_left(words); }},
    };
  }
  GtpSession(const GtpSession&) = delete;
  GtpSession& operator=(const GtpSession&) = delete;

  /// Throws `Failure`.
  std::string run(std::string_view command, Words words) {
    const auto found = commands_.find(command);
    if (found == commands_.end()) throw Failure{"unknown command"};
    return found->second(words);
  }

 private:
  /// Time for so many moves, or for the whole game if that is 0.
  struct Allowance {
    Millis time{};
    int moves = 0;
  };

  const Game& game() const { return history_.back(); }
  bool can_move(Color color) const { return !Position{game().board(), color}.legal_moves().empty(); }

  std::string command_list() const {
    std::string list;
    for (const auto& [name, command] : commands_) list += (list.empty() ? "" : "\n") + name;
    return list;
  }

  std::string clear() {
    history_.resize(1);
    left_ = {set_, set_};
    return "";
  }

  /// A pass may be sent or left out. One that is sent counts for `undo`.
  std::string play(Words words) {
    const Color color = take_color(words);
    const auto square = Square::parse(words);
    if (!square && lower_case(words) != "pass") throw Failure{"syntax error"};
    Game next = game();
    if (square ? color != next.turn() || !next.play(*square) : can_move(color)) throw Failure{"illegal move"};
    history_.push_back(next);
    return "";
  }

  std::string generate(Color color, bool is_played) {
    if (can_move(color) && color != game().turn()) throw Failure{"wrong color"};
    const std::string move = can_move(color) ? choose(color).text() : "pass";
    if (is_played) play(fmt::format("{} {}", title(color), move));
    return move;
  }

  Square choose(Color color) {
    const Position position{game().board(), color};
    const search::Limits limits{.time = time_for(color)};
    if (level_) return search::move_at_level(*level_, searcher_, position, std::random_device()(), limits);
    return searcher_.best(position, limits).moves.front().square;
  }

  Millis time_for(Color color) const {
    const auto& left = left_[color];
    if (!left) return move_time_.value_or(std::chrono::seconds(1));
    const int empties = search::Node::of({game().board(), color}).empties();
    const Millis share =
        left->moves > 0 ? left->time / (left->moves + 1) : search::time_for_move(left->time, {}, empties);
    return std::min(share, move_time_.value_or(share));
  }

  std::string undo() {
    if (history_.size() == 1) throw Failure{"cannot undo"};
    history_.pop_back();
    return "";
  }

  std::string board() const {
    const std::string marks = game().board().text();
    std::string text = "\n  a b c d e f g h";
    for (std::size_t row = 0; row < 8; ++row)
      text += fmt::format("\n{} {}", row + 1, fmt::join(marks.substr(row * 8, 8), " "));
    return text;
  }

  std::string final_score() const {
    const auto result = game().result();
    if (!result) throw Failure{"cannot score"};
    const int margin = result->score.black - result->score.white;
    return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'B' : 'W', std::abs(margin));
  }

  std::string set_time(Words words) {
    const std::chrono::seconds main(take_number(words));
    const std::chrono::seconds period(take_number(words));
    const int moves = take_number(words);
    set_ = main.count() > 0 ? Allowance{main} : Allowance{period, moves};
    // That is GTP's way to say that there is no clock.
    if (moves == 0 && (period.count() > 0 || main.count() == 0)) set_.reset();
    left_ = {set_, set_};
    return "";
  }

  std::string set_time_left(Words words) {
    const Color color = take_color(words);
    const std::chrono::seconds time(take_number(words));
    left_[color] = Allowance{time, take_number(words)};
    return "";
  }

  std::map<std::string, std::function<std::string(Words)>, std::less<>> commands_;
  std::optional<Millis> move_time_;
  std::optional<int> level_;
  search::Searcher searcher_;
  std::vector<Game> history_{Game(Position::standard(Color::black))};
  std::optional<Allowance> set_;
  ByColor<std::optional<Allowance>> left_;
};

}  // namespace

void serve_gtp(const Service& service, Lines& input, std::ostream& output) {
  GtpSession session(service);
  while (const auto line = input.next()) {
    Words words = trimmed(Words(*line).substr(0, line->find('#')));
    if (words.empty()) continue;
    const std::string_view id = is_digit(words[0]) ? take_word(words) : "";
    const std::string_view command = take_word(words);
    try {
      const std::string reply = session.run(command, words);
      output << '=' << id << ' ' << reply;
    } catch (const Failure& failure) {
      output << '?' << id << ' ' << failure.message;
    }
    output << "\n\n" << std::flush;
    if (command == "quit") return;
  }
}

}  // namespace othello::bridge
