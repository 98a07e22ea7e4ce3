// GTP and NBoard engines as players. docs/bots.md says what real ones need, which is why so little is asked
// of them.

#include "engine/bridge/outside.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/bridge/codingame.hpp"
#include "engine/bridge/process.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::bridge {
namespace {

using std::chrono::seconds;

class GtpProcess {
 public:
  static constexpr bool takes_positions = false;

  explicit GtpProcess(const EngineSetup& setup) : process_(setup) {
    try {
      name_ = attempt("name").value_or("");
    } catch (const EngineError& error) {
      if (error.fault() != Fault::time) throw;
      throw EngineError(Fault::time,
                        fmt::format("{}: it must speak GTP, and flush its output", error.what()));
    }
    attempt("set_game Othello");
    attempt("boardsize 8");
  }

  const std::string& name() const { return name_; }

  std::string ask(const Game& game, const std::optional<Clocks>& clocks) {
    if (game.start() != Position::standard(Color::black))
      throw EngineError(Fault::crash, "a GTP engine cannot play from a set-up position");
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

 private:
  /// GTP has no increment, so that counts only once it is on the clock.
  void tell_time(const Clocks& clocks, const Game& game) {
    if (std::exchange(initial_, clocks.initial) != clocks.initial)
      attempt(fmt::format("time_settings {} 0 0", std::chrono::floor<seconds>(clocks.initial).count()));
    attempt(fmt::format("time_left {} {} 0", word(game.turn()),
                        std::max(std::chrono::floor<seconds>(clocks.left[game.turn()]), seconds(1)).count()));
  }

  /// The first line of the reply, with its `=` or `?`. Banners before it and further lines are skipped.
  std::string reply_to(const std::string& command) {
    process_.send(command);
    std::string first = process_.receive();
    while (!first.starts_with('=') && !first.starts_with('?')) first = process_.receive();
    while (!process_.receive().empty()) {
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
      throw EngineError(Fault::crash, fmt::format("the engine refused {}: {}", quote(command), quote(text)));
    return text;
  }

  Process process_;
  std::string name_;
  /// What is on the engine's board.
  std::optional<Game> known_;
  Millis initial_{};
};

class NboardProcess {
 public:
  static constexpr bool takes_positions = true;

  explicit NboardProcess(const EngineSetup& setup) : process_(setup) {
    process_.send("nboard 2");
    process_.send(fmt::format("set depth {}", setup.depth));
    process_.send("ping 1");
    await("pong");
  }

  const std::string& name() const { return name_; }

  std::string ask(const Game& game, const std::optional<Clocks>& clocks) {
    records::Record record{.game = game, .names = {"black", "white"}};
    // Without the time of each move, the engine takes the game's clock for what it has left.
    if (clocks) {
      record.clock = {std::max(std::chrono::floor<seconds>(clocks->left[game.turn()]), seconds(1)),
                      std::chrono::floor<seconds>(clocks->increment)};
    }
    process_.send("set game " + std::string(trimmed(write(record, {records::Format::ggf}))));
    process_.send("go");
    const std::string reply = await("===");
    return reply.substr(0, reply.find_first_of("/ \t"));
  }

 private:
  /// What follows `start` on the next line that begins so.
  std::string await(std::string_view start) {
    constexpr std::string_view introduction = "set myname";
    for (;;) {
      const std::string line = process_.receive();
      if (line.starts_with(introduction)) name_ = trimmed(std::string_view(line).substr(introduction.size()));
      if (line.starts_with(start)) return std::string(trimmed(std::string_view(line).substr(start.size())));
    }
  }

  Process process_;
  std::string name_;
};

/// An engine that can be told of any game, so that one process plays them all.
template <class EngineProcess>
class SharedEngine final : public Outside {
 public:
  explicit SharedEngine(const EngineSetup& setup)
      : setup_(setup), process_(std::make_unique<EngineProcess>(setup)), name_(process_->name()) {}

  std::string name() const override { return name_; }
  bool takes_positions() const override { return EngineProcess::takes_positions; }

 private:
  std::string ask(GameId /*id*/, const Game& game, const std::optional<Clocks>& clocks) override {
    if (!process_) process_ = std::make_unique<EngineProcess>(setup_);
    return process_->ask(game, clocks);
  }

  void discard(GameId /*id*/) override { process_.reset(); }

  EngineSetup setup_;
  std::unique_ptr<EngineProcess> process_;
  std::string name_;
};

}  // namespace

std::optional<Square> Outside::choose(GameId id, const Game& game, const std::optional<Clocks>& clocks) try {
  const bool is_mirrored = game.start() == Position::standard(Color::white);
  const Game shown = is_mirrored ? game.with_first(Color::black) : game;
  auto shown_clocks = clocks;
  if (shown_clocks && is_mirrored) std::swap(shown_clocks->left.black, shown_clocks->left.white);

  const std::string answer = ask(id, shown, shown_clocks);
  if (lower_case(answer) == "resign") return std::nullopt;
  const auto square = Square::parse(answer);
  if (!square || !shown.legal_moves().contains(*square)) {
    throw EngineError(
        Fault::illegal_move,
        fmt::format("the engine answered {}, which is not a legal move for {} {}{}", quote(answer),
                    title(shown.turn()), shown.ply() == 0 ? "at the start" : "after " + shown.transcript(),
                    is_mirrored ? ", in the mirrored game that it sees" : ""));
  }
  return is_mirrored ? square->mirrored() : *square;
} catch (...) {
  discard(id);
  throw;
}

std::optional<Protocol> protocol_called(std::string_view name) {
  if (name == "gtp") return Protocol::gtp;
  if (name == "nboard") return Protocol::nboard;
  if (name == "codingame") return Protocol::codingame;
  return std::nullopt;
}

std::unique_ptr<Player> start_engine(const EngineSetup& setup) {
  if (setup.protocol == Protocol::codingame) return start_codingame(setup);
  if (setup.protocol == Protocol::gtp) return std::make_unique<SharedEngine<GtpProcess>>(setup);
  return std::make_unique<SharedEngine<NboardProcess>>(setup);
}

}  // namespace othello::bridge
