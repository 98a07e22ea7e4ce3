#include "engine/bridge/codingame.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "engine/bridge/outside.hpp"
#include "engine/bridge/process.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::bridge {
namespace {

constexpr std::string_view one_line_a_turn = "print one move a turn, and all else on standard error";

/// Player 0 is whoever moved first, also in a set-up position.
char id_of(Color color, const Game& game) {
  return color == game.at_ply(0).turn() ? '0' : '1';
}

std::string rows_of(const Game& game) {
  const ByColor<char> ids{id_of(Color::black, game), id_of(Color::white, game)};
  std::string rows;
  for (int index = 0; index < Square::count; ++index) {
    const auto disc = game.board().at(Square(index));
    rows += disc ? ids[*disc] : '.';
    if (Square(index).column() == 7) rows += '\n';
  }
  return rows;
}

/// One process, which is told its colour once and so plays one game.
class CodinGameProcess {
 public:
  explicit CodinGameProcess(const EngineSetup& setup) : process_(setup) {}

  void expect_running() { process_.expect_running(); }

  /// The protocol cannot tell of a takeback, nor of a move that someone else made for the program.
  bool can_follow(const Game& game) const {
    if (!known_) return true;
    const Color own = known_->mover(known_->ply() - 1);
    return known_->leads_to(game) && game.turn() == own && game.last_ply_of(own) == known_->ply() - 1;
  }

  std::string ask(const Game& game) {
    // It would be taken for this turn's move.
    if (const auto stray = known_ ? process_.unasked() : std::nullopt) {
      throw EngineError(Fault::illegal_move, fmt::format("the engine printed {} after its move: {}",
                                                         quote(*stray), one_line_a_turn));
    }
    process_.send(turn_text(game), fmt::format("for move {}", game.ply() + 1));
    const std::string line = answer();
    const auto reply = CodinGameReply::read(line);
    const auto square = Square::parse(reply.move);
    if (!square && lower_case(reply.move) != "resign") {
      throw EngineError(Fault::illegal_move, fmt::format("the engine answered {}, which is not a move: {}",
                                                         quote(line), one_line_a_turn));
    }
    is_expert_ |= reply.is_expert;
    if (Game next = game; square && next.play(*square)) known_ = next;
    return reply.move;
  }

 private:
  std::string turn_text(const Game& game) const {
    std::string text = known_ ? "" : fmt::format("{}\n8\n", id_of(game.turn(), game));
    text += rows_of(game);
    if (known_ && is_expert_) {
      const auto since = game.moves().subspan(known_->ply());
      for (const Square square : since) text += square.text() + ";";
      text += since.empty() ? "pass;\n" : "\n";
    }
    text += std::to_string(game.legal_moves().size());
    for (const Square square : game.legal_moves()) text += "\n" + square.text();
    return text;
  }

  std::string answer() try {
    std::string line = process_.receive();
    while (line.empty()) line = process_.receive();
    return line;
  } catch (const EngineError& error) {
    // One that has answered before knows how to.
    if (error.fault() != Fault::time || known_) throw;
    throw EngineError(Fault::time,
                      fmt::format("{}: it must end its line and flush standard output", error.what()));
  }

  Process process_;
  /// The game after its last move.
  std::optional<Game> known_;
  bool is_expert_ = false;
};

/// "greedy" for "/usr/bin/python3 bots/greedy.py", since the protocol has no names.
std::string program_in(std::string command) {
  std::erase_if(command, [](char letter) { return is_any_of("'\"", letter); });
  for (std::string_view rest = trimmed(command); !rest.empty();) {
    const std::filesystem::path path(take_word(rest));
    std::error_code unknown;
    if (is_regular_file(path, unknown) && path.parent_path().filename() != "bin") return path.stem();
  }
  return "";
}

class CodinGameEngine final : public Outside {
 public:
  explicit CodinGameEngine(const EngineSetup& setup) : setup_(setup), name_(program_in(setup.command)) {
    setup_.while_waiting = [this, others = setup.while_waiting] {
      hint_at_flushing();
      if (others) others();
    };
    unused_ = std::make_unique<CodinGameProcess>(setup_);
    unused_->expect_running();
  }

  std::string name() const override { return name_; }
  void end_game(GameId id) override { games_.erase(id); }

 private:
  std::string ask(GameId id, const Game& game, const std::optional<Clocks>& /*clocks*/) override {
    auto& process = games_[id];
    if (process && !process->can_follow(game)) process.reset();
    if (!process) process = unused_ ? std::move(unused_) : std::make_unique<CodinGameProcess>(setup_);
    std::string answer = process->ask(game);
    glances_until_hint_ = 0;
    return answer;
  }

  /// The commonest slip in a new program would otherwise show only after a timeout of minutes.
  void hint_at_flushing() {
    if (glances_until_hint_ == 0) return;
    if (--glances_until_hint_ == 0)
      std::cerr << "The engine has not answered yet. It must end its line and flush standard output.\n";
  }

  void discard(GameId id) override { end_game(id); }

  EngineSetup setup_;
  std::string name_;
  /// About 12 s, and only before the first answer.
  int glances_until_hint_ = 120;
  /// The first game's, started early so that a wrong command shows before anyone waits for a move.
  std::unique_ptr<CodinGameProcess> unused_;
  std::map<GameId, std::unique_ptr<CodinGameProcess>> games_;
};

}  // namespace

CodinGameReply CodinGameReply::read(std::string_view line) {
  constexpr std::string_view expert = "expert";
  line = trimmed(line.substr(0, lower_case(line).find("msg")));
  const bool is_expert = lower_case(line).starts_with(expert);
  return {std::string(trimmed(line.substr(is_expert ? expert.size() : 0))), is_expert};
}

std::unique_ptr<Player> start_codingame(const EngineSetup& setup) {
  return std::make_unique<CodinGameEngine>(setup);
}

}  // namespace othello::bridge
