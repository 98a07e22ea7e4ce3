#include "engine/tool/players.hpp"

#include <fstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "engine/search/levels.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::tool {
namespace {

using Chooser = std::function<Square(const Game&)>;

class BuiltIn final : public bridge::Player {
 public:
  BuiltIn(std::string name, Chooser chooser) : name_(std::move(name)), chooser_(std::move(chooser)) {}

  std::string name() const override { return name_; }
  std::optional<Square> choose(bridge::GameId /*id*/, const Game& game,
                               const std::optional<bridge::Clocks>& /*clocks*/) override {
    return chooser_(game);
  }

 private:
  std::string name_;
  Chooser chooser_;
};

search::Weights weights_in(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot open " + printable(path));
  // Any more than this is no weights file either.
  std::string bytes(std::size_t{1} << 22, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return search::Weights::read(bytes);
}

Chooser engine(const Thinking& thinking, const std::string& weights) {
  const auto evaluation =
      weights.empty() ? nullptr : std::make_shared<search::Evaluation>(weights_in(weights));
  const auto searcher = std::make_shared<search::Searcher>(search::Searcher::Options{20, evaluation.get()});
  search::Limits limits{.time = thinking.move_time.value_or(search::Millis(100))};
  if (thinking.depth) limits = {{*thinking.depth, search::Confidence::p73}};
  return [evaluation, searcher, limits](const Game& game) {
    return searcher->best(game.position(), limits).moves.front().square;
  };
}

Chooser computer(int level, search::Dice& dice) {
  return [&dice, level, searcher = std::make_shared<search::Searcher>()](const Game& game) {
    return search::move_at_level(level, *searcher, game.position(), dice.next());
  };
}

}  // namespace

std::unique_ptr<bridge::Player> player_called(std::string_view name, const Thinking& thinking,
                                              search::Dice& dice, bridge::EngineSetup setup) {
  std::string_view rest = name;
  const std::string_view kind = take_until(rest, ':');
  if (name == "random")
    return std::make_unique<BuiltIn>("Random",
                                     [&dice](const Game& game) { return dice.one_of(game.legal_moves()); });
  if (kind == "engine") return std::make_unique<BuiltIn>("Engine", engine(thinking, std::string(rest)));
  if (const int level = number_in<int>(name).value_or(0); level >= 1 && level <= search::top_level)
    return std::make_unique<BuiltIn>(fmt::format("Level {}", level), computer(level, dice));

  const auto protocol = bridge::protocol_called(kind);
  if (!protocol || rest.empty())
    throw std::invalid_argument(fmt::format("{} is not a player: use {}", quote(name), player_forms));
  setup.command = rest;
  setup.protocol = *protocol;
  setup.depth = thinking.depth.value_or(setup.depth);
  return start_engine(setup);
}

}  // namespace othello::tool
