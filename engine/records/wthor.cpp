#include "engine/records/wthor.hpp"

#include <fmt/format.h>

#include "engine/records/board_text.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/moves.hpp"

namespace othello::records {
namespace {

constexpr std::size_t header_size = 16;
constexpr std::size_t game_size = 68;
constexpr std::size_t player_size = 20;
constexpr std::size_t tournament_size = 26;

/// Little-endian.
std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size = 1) {
  std::uint32_t number = 0;
  while (size > 0) number = number << 8U | static_cast<unsigned char>(bytes[offset + --size]);
  return number;
}

/// A name file may be older than the games, and lack their names.
std::string name_at(const std::vector<std::string>& names, std::size_t index) {
  return index < names.size() ? names[index] : std::string();
}

}  // namespace

bool starts_wthor(std::string_view bytes) {
  // The file's date comes first: century, year, month and day.
  return bytes.size() >= header_size && number_at(bytes, 0) >= 19 && number_at(bytes, 0) <= 21 &&
         number_at(bytes, 2) <= 12 && number_at(bytes, 3) <= 31;
}

std::optional<Record> WthorReader::read() {
  while (games_left_ == 0 && !has_given_up_ && !source_.is_at_end()) read_header();
  if (games_left_ == 0 || has_given_up_) return std::nullopt;
  return read_game();
}

void WthorReader::give_up(Broken broken) {
  has_given_up_ = true;
  throw std::move(broken);
}

void WthorReader::read_header() {
  const std::string_view header = source_.peek(header_size);
  if (!starts_wthor(header)) give_up({cause::wthor_too_long()});
  games_left_ = number_at(header, 4, 4);
  const std::uint32_t names = number_at(header, 8, 2);
  const std::uint32_t year = number_at(header, 10, 2);
  const std::uint32_t size = number_at(header, 12);
  year_ = year >= 1000 && year <= 9999 ? std::to_string(year) : "";
  // Older files give no size.
  if (size != 0 && size != 8) give_up(other_size(std::to_string(size)));
  if (number_at(header, 13) != 0) give_up({cause::wthor_puzzles()});
  source_.skip(header_size);
  if (games_left_ == 0 && names > 0) read_names(names);
}

/// The header does not say which kind of names follow, but only one width ends where the file does.
void WthorReader::read_names(std::size_t count) {
  for (const std::size_t width : {player_size, tournament_size}) {
    const std::string_view bytes = source_.peek((count * width) + header_size);
    if (bytes.size() < count * width) break;
    if (bytes.size() > count * width && !starts_wthor(bytes.substr(count * width))) continue;
    auto& names = width == player_size ? names_.players : names_.tournaments;
    names.clear();
    for (std::size_t index = 0; index < count; ++index) {
      const std::string_view name = bytes.substr(index * width, width);
      const std::string text = decoder_.decode(name.substr(0, name.find('\0')));
      if (text.find(Decoder::undecodable) != std::string::npos)
        give_up({cause::wthor_undecodable_name(index, decoder_.encoding())});
      names.push_back(clean_text(text));
    }
    source_.skip(count * width);
    return;
  }
  give_up({cause::wthor_names_length()});
}

Record WthorReader::read_game() {
  const std::string_view bytes = source_.peek(game_size).substr(0, game_size);
  if (bytes.size() < game_size) give_up({cause::wthor_cut_off(games_left_)});
  source_.skip(game_size);
  --games_left_;

  Replay replay(Position::standard(Color::black));
  const std::string_view moves = bytes.substr(8);
  for (const char byte : moves.substr(0, moves.find_last_not_of('\0') + 1)) {
    const int code = static_cast<unsigned char>(byte);
    const int column = (code % 10) - 1;
    const int row = (code / 10) - 1;
    if (column < 0 || column > 7 || row < 0 || row > 7)
      throw Broken{cause::wthor_bad_square(code), replay.game().ply() + 1};
    replay.play({Square(column, row)});
  }
  const int score = static_cast<int>(number_at(bytes, 6));
  Record record{
      .names = {name_at(names_.players, number_at(bytes, 2, 2)),
                name_at(names_.players, number_at(bytes, 4, 2))},
      .event = name_at(names_.tournaments, number_at(bytes, 0, 2)),
      .date = year_,
      .recorded_result = fmt::format("{}-{}", score, Square::count - score),
  };
  conclude(record, replay.game(), result_by_score(score));
  return record;
}

}  // namespace othello::records
