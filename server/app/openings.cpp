#include "server/app/openings.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "engine/records/file.hpp"
#include "engine/text/unicode.hpp"

namespace othello::app {

std::vector<Game> openings_in(const std::filesystem::path& path) try {
  constexpr int longest = 20;
  records::File file(path, {}, [](const std::string& note) { spdlog::warn("{}", note); });
  std::vector<Game> openings;
  while (const auto entry = file.next()) {
    if (const auto* problem = std::get_if<records::Problem>(&*entry))
      throw std::runtime_error(problem->text());
    const Game& game = std::get<records::Record>(*entry).game;
    if (!records::has_standard_start(game) || game.is_over() || game.ply() == 0 || game.ply() > longest) {
      throw std::runtime_error(fmt::format(
          "game {} is not 1 to {} moves of a game that goes on, from the usual start", file.game(), longest));
    }
    openings.push_back(game);
  }
  if (openings.empty()) throw std::runtime_error("it holds none");
  return openings;
} catch (const std::runtime_error& failure) {
  throw std::runtime_error(
      fmt::format("the openings in {} cannot be used: {}", printable(path.string()), failure.what()));
}

}  // namespace othello::app
