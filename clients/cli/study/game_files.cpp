#include "clients/cli/study/game_files.hpp"

#include <iostream>

#include <fmt/format.h>

#include "clients/cli/terminal/arguments.hpp"
#include "clients/cli/terminal/style.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/file.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

/// Or a board, or another site's link that holds them.
bool is_moves(const std::string& source) {
  std::error_code unknown;
  const std::string plain = records::without_links(records::plain_text(source));
  const records::MoveText text = records::scan_moves(plain);
  const bool is_board = std::ranges::count_if(plain, records::is_board_mark) >= Square::count;
  return ((text.squares > 0 && (text.rest.empty() || is_any_of(plain, ' '))) || is_board) &&
         !std::filesystem::exists(source, unknown);
}

records::File open(const GameChoice& choice) {
  return is_moves(choice.source) ? records::File::of_text("the moves", choice.source)
                                 : records::File(choice.source, choice.encoding);
}

/// Throws where only naming the encoding can help, whichever game is chosen.
std::optional<records::Entry> next_in(records::File& file) {
  auto entry = file.next();
  const auto* problem = entry ? std::get_if<records::Problem>(&*entry) : nullptr;
  if (problem != nullptr && problem->is_undecodable()) throw std::runtime_error(file.describe(*problem));
  return entry;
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
  if (std::filesystem::exists(source, unknown)) return true;
  return source.find("/g/") == std::string::npos && (is_moves(source) || !protocol::GameCode::parse(source));
}

records::Record load_game(const GameChoice& choice) {
  records::File file = open(choice);
  std::optional<records::Entry> entry = next_in(file);
  while (entry && file.game() > 0 && file.game() < choice.game.value_or(1)) entry = next_in(file);
  if (!entry)
    throw std::runtime_error(
        fmt::format("there is no game {}: the last is {}", choice.game.value_or(1), file.game()));
  if (const auto second = choice.game ? std::nullopt : next_in(file); second && file.game() > 1)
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
