// Other programs as players. docs/engine.md says what real ones need, which is why so little is asked of
// them.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/bridge/process.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::bridge {
namespace {

using std::chrono::seconds;

/// Engines know only Black-first games, so a White-first one is shown to them in the mirror.
class Outside : public Player {
 public:
  explicit Outside(const EngineSetup& setup) : process(setup) {}

  std::string name() const override { return own_name; }

  std::optional<Square> choose(const Game& game, const std::optional<Clocks>& clocks) final {
    const bool is_mirrored = game.start() == Position::standard(Color::white);
    const Game shown = is_mirrored ? game.with_first(Color::black) : game;
    auto shown_clocks = clocks;
    if (shown_clocks && is_mirrored) std::swap(shown_clocks->left.black, shown_clocks->left.white);

    const std::string answer = ask(shown, shown_clocks);
    if (lower_case(answer) == "resign") return std::nullopt;
    const auto square = Square::parse(answer);
    if (!square || !shown.legal_moves().contains(*square)) {
      throw EngineError(fmt::format("the engine answered {}, which is not a legal move for {} {}",
                                    quote(answer), title(shown.turn()),
                                    shown.ply() == 0 ? "at the start" : "after " + shown.transcript()));
    }
    return is_mirrored ? square->mirrored() : *square;
  }

 protected:
  virtual std::string ask(const Game& game, const std::optional<Clocks>& clocks) = 0;

  Process process;
  std::string own_name;
};

class GtpEngine final : public Outside {
 public:
  explicit GtpEngine(const EngineSetup& setup) : Outside(setup) {
    own_name = attempt("name").value_or("");
    attempt("set_game Othello");
    attempt("boardsize 8");
  }

  bool takes_positions() const override { return false; }

 private:
  std::string ask(const Game& game, const std::optional<Clocks>& clocks) override {
    if (game.start() != Position::standard(Color::black))
      throw EngineError("a GTP engine cannot play from a set-up position");
    if (!known_ || !known_->leads_to(game)) {
      demand("clear_board");
      known_ = Game(game.start());
    }
    for (int ply = known_->ply(); ply < game.ply(); ++ply)
      demand(fmt::format("play {} {}", word(game.mover(ply)), game.moves()[ply].text()));
    if (clocks) tell_time(*clocks, game);

    std::string answer = demand(fmt::format("genmove {}", word(game.turn())));
    known_ = game;
    if (const auto square = Square::parse(answer); !square || !known_->play(*square)) known_.reset();
    return answer;
  }

  /// GTP has no increment, so that counts only once it is on the clock.
  void tell_time(const Clocks& clocks, const Game& game) {
    if (std::exchange(initial_, clocks.initial) != clocks.initial)
      attempt(fmt::format("time_settings {} 0 0", std::chrono::floor<seconds>(clocks.initial).count()));
    attempt(fmt::format("time_left {} {} 0", word(game.turn()),
                        std::max(std::chrono::floor<seconds>(clocks.left[game.turn()]), seconds(1)).count()));
  }

  /// The first line of the reply, with its `=` or `?`. Banners before it and further lines are skipped.
  std::string reply_to(const std::string& command) {
    process.send(command);
    std::string first = process.receive();
    while (!first.starts_with('=') && !first.starts_with('?')) first = process.receive();
    while (!process.receive().empty()) {
    }
    return first;
  }

  std::optional<std::string> attempt(const std::string& command) {
    const std::string reply = reply_to(command);
    return reply[0] == '=' ? std::optional(std::string(trimmed(reply.substr(1)))) : std::nullopt;
  }

  std::string demand(const std::string& command) {
    const std::string reply = reply_to(command);
    std::string text(trimmed(std::string_view(reply).substr(1)));
    if (reply[0] == '?')
      throw EngineError(fmt::format("the engine refused {}: {}", quote(command), quote(text)));
    return text;
  }

  /// What is on the engine's board.
  std::optional<Game> known_;
  Millis initial_{};
};

class NboardEngine final : public Outside {
 public:
  explicit NboardEngine(const EngineSetup& setup) : Outside(setup) {
    process.send("nboard 2");
    process.send(fmt::format("set depth {}", setup.depth));
    process.send("ping 1");
    await("pong");
  }

 private:
  std::string ask(const Game& game, const std::optional<Clocks>& clocks) override {
    records::Record record{.game = game, .names = {"black", "white"}};
    // Without the time of each move, the engine takes the game's clock for what it has left.
    if (clocks) {
      record.clock = {std::max(std::chrono::floor<seconds>(clocks->left[game.turn()]), seconds(1)),
                      std::chrono::floor<seconds>(clocks->increment)};
    }
    process.send("set game " + std::string(trimmed(write(record, {records::Format::ggf}))));
    process.send("go");
    const std::string reply = await("===");
    return reply.substr(0, reply.find_first_of("/ \t"));
  }

  /// What follows `start` on the next line that begins so.
  std::string await(std::string_view start) {
    constexpr std::string_view introduction = "set myname";
    for (;;) {
      const std::string line = process.receive();
      if (line.starts_with(introduction))
        own_name = trimmed(std::string_view(line).substr(introduction.size()));
      if (line.starts_with(start)) return std::string(trimmed(std::string_view(line).substr(start.size())));
    }
  }
};

}  // namespace

std::unique_ptr<Player> start_engine(const EngineSetup& setup) {
  if (setup.protocol == Protocol::gtp) return std::make_unique<GtpEngine>(setup);
  return std::make_unique<NboardEngine>(setup);
}

}  // namespace othello::bridge
