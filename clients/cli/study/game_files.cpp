#include "clients/cli/study/game_files.hpp"

#include <iostream>

#include <fmt/format.h>

#include "clients/cli/terminal/arguments.hpp"
#include "clients/cli/terminal/style.hpp"
#include "engine/records/file.hpp"
#include "engine/records/moves.hpp"

namespace othello::cli {
namespace {

bool is_moves(const std::string& source) {
  std::error_code unknown;
  const records::MoveText text = records::scan_moves(source);
  return text.squares > 0 && text.rest.empty() && !std::filesystem::exists(source, unknown);
}

records::File open(const std::string& source) {
  return is_moves(source) ? records::File("the moves", source) : records::File(source);
}

std::string line_of(int number, const records::Entry& entry) {
  const auto* record = std::get_if<records::Record>(&entry);
  if (record == nullptr) return std::get<records::Problem>(entry).text();
  const bool has_names = record->names != ByColor<std::string>{};
  return fmt::format("game {}: {}", number,
                     has_names ? heading_of(*record) : record->game.transcript().substr(0, 40));
}

[[noreturn]] void ask_which(records::File& file, const records::Entry& first, const records::Entry& second) {
  constexpr int most_listed = 20;
  const Style style = Style::detect();
  std::cerr << style.safe(line_of(1, first)) << '\n' << style.safe(line_of(2, second)) << '\n';
  while (const auto entry = file.next()) {
    if (file.game() <= most_listed) std::cerr << style.safe(line_of(file.game(), *entry)) << '\n';
  }
  throw UsageError(fmt::format("there are {} games: choose one with --game N", file.game()));
}

}  // namespace

bool is_local(const std::string& source) {
  std::error_code unknown;
  if (std::filesystem::exists(source, unknown) || is_moves(source)) return true;
  return source.find("/g/") == std::string::npos && !protocol::GameCode::parse(source);
}

records::Record load_game(const GameChoice& choice) {
  records::File file = open(choice.source);
  std::optional<records::Entry> entry = file.next();
  while (entry && file.game() > 0 && file.game() < choice.game.value_or(1)) entry = file.next();
  if (!entry)
    throw std::runtime_error(
        fmt::format("there is no game {}: the last is {}", choice.game.value_or(1), file.game()));
  if (const auto second = choice.game ? std::nullopt : file.next(); second && file.game() > 1)
    ask_which(file, *entry, *second);
  if (const auto* problem = std::get_if<records::Problem>(&*entry))
    throw std::runtime_error(file.describe(*problem));

  auto record = std::get<records::Record>(std::move(*entry));
  if (choice.ply > record.game.ply())
    throw UsageError(fmt::format("--ply must be from 0 to {}, the game's length", record.game.ply()));
  return record;
}

Position position_in(const GameChoice& choice) {
  const Game whole = load_game(choice).game;
  const Game game = whole.at_ply(choice.ply.value_or(whole.ply()));
  if (game.is_over()) throw UsageError("that game is over: choose an earlier position with --ply N");
  return game.position();
}

}  // namespace othello::cli
