#include "server/store/record_format.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include <zlib.h>

namespace othello::store {
namespace {

using game::GameRecord;
using game::Millis;
using protocol::Status;

constexpr std::uint64_t format = 1;
constexpr std::size_t length_size = 2;
constexpr std::size_t checksum_size = 4;

// A value's place in its list is its number on disk: add at the end only.
constexpr std::array statuses{Status::waiting, Status::playing, Status::finished, Status::aborted};
constexpr std::array<std::optional<Color>, 3> winners{std::nullopt, Color::black, Color::white};
constexpr std::array reasons{Reason::wipeout,     Reason::board_full, Reason::blocked,
                             Reason::resignation, Reason::timeout,    Reason::abandonment,
                             Reason::agreement,   Reason::forfeit,    Reason::adjudication};

namespace flag {
constexpr unsigned is_public = 1;
constexpr unsigned is_set_up = 2;
constexpr unsigned white_first = 4;
constexpr ByColor<unsigned> has_player{.black = 8, .white = 16};
constexpr unsigned has_clock = 32;
constexpr unsigned has_result = 64;
constexpr unsigned has_rematch = 128;
constexpr unsigned is_balanced = 256;
constexpr unsigned is_rated = 512;
constexpr unsigned has_grace = 1024;
}  // namespace flag

std::uint64_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

class Output {
 public:
  /// Seven bits a byte, lowest first; the top bit says that more follow.
  void number(std::uint64_t value) {
    for (; value >= 128; value >>= 7U) bytes_[size_++] = static_cast<char>(value | 128U);
    bytes_[size_++] = static_cast<char>(value);
  }
  void time(Millis duration) { number(duration.count()); }
  void choice(const auto& list, const auto& value) { number(std::ranges::find(list, value) - list.begin()); }
  std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  /// The longest record is under 600 bytes.
  std::array<char, 640> bytes_{};
  std::size_t size_ = 0;
};

class Input {
 public:
  explicit Input(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 127U} << shift;
      if (byte < 128) return value;
    }
    throw Damaged("a game's record ends too soon");
  }

  int below(std::size_t limit) {
    const std::uint64_t value = number();
    if (value >= limit) throw Damaged("a game's record holds a value out of range");
    return static_cast<int>(value);
  }

  std::int64_t count() { return static_cast<std::int64_t>(number()); }
  Millis time() { return Millis(count()); }
  auto choice(const auto& list) { return list[below(list.size())]; }

 private:
  std::string_view rest_;
};

void append_fixed(std::string& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) bytes += static_cast<char>(value >> (8 * index));
}

std::string_view take(std::string_view& bytes, std::size_t size) {
  if (bytes.size() < size) throw Damaged("a game's record is cut short");
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return taken;
}

std::uint64_t take_fixed(std::string_view& bytes, std::size_t size) {
  std::uint64_t value = 0;
  unsigned shift = 0;
  for (const char byte : take(bytes, size)) {
    value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  return value;
}

unsigned flags_of(const GameRecord& record) {
  const auto when = [](bool condition, unsigned bit) { return condition ? bit : 0U; };
  return when(record.is_public, flag::is_public) | when(record.is_set_up, flag::is_set_up) |
         when(record.game.start().turn == Color::white, flag::white_first) |
         when(record.players.black.has_value(), flag::has_player.black) |
         when(record.players.white.has_value(), flag::has_player.white) |
         when(record.clock.has_value(), flag::has_clock) | when(record.result.has_value(), flag::has_result) |
         when(record.rematch.has_value(), flag::has_rematch) | when(record.is_balanced, flag::is_balanced) |
         when(record.is_rated, flag::is_rated) | when(record.grace.has_value(), flag::has_grace);
}

void write_body(Output& out, const GameRecord& record) {
  out.number(format);
  out.number(flags_of(record));
  out.number(record.code.value());
  out.number(record.revision);
  out.number(record.version);
  out.choice(statuses, record.status);
  out.time(record.created_at.time_since_epoch());
  out.time(record.updated_at.time_since_epoch());
  for (const Color color : both_colors) {
    if (const auto player = record.players[color]) out.number(player->value());
  }
  if (record.is_set_up) {
    for (const Color color : both_colors) out.number(record.game.start().board.discs[color]);
  }
  out.number(record.game.ply());
  for (const Square square : record.game.moves()) out.number(square.index());
  if (const auto& clock = record.clock) {
    for (const Millis time : {clock->initial, clock->increment, clock->left.black, clock->left.white})
      out.time(time);
    for (int ply = 0; ply < record.game.ply(); ++ply) out.number(clock->after_ply[ply]);
  }
  if (const auto& result = record.result) {
    out.choice(winners, result->winner);
    out.choice(reasons, result->reason);
    for (const Color color : both_colors) out.number(result->score[color]);
  }
  if (record.rematch) out.number(record.rematch->value());
  if (record.is_balanced) out.number(record.opening_plies);
  if (record.grace) out.time(*record.grace);
}

Game read_game(Input& in, std::uint64_t flags) {
  Position start = Position::standard((flags & flag::white_first) != 0 ? Color::white : Color::black);
  if ((flags & flag::is_set_up) != 0) {
    for (const Color color : both_colors) start.board.discs[color] = in.number();
    if ((start.board.discs.black & start.board.discs.white) != 0)
      throw Damaged("a game has two discs on a square");
  }
  Game game(start);
  for (int plies = in.below(Game::max_plies + 1); plies > 0; --plies) {
    if (!game.play(Square(in.below(Square::count)))) throw Damaged("a game's record holds an illegal move");
  }
  return game;
}

GameRecord read_body(Input in) {
  if (in.number() != format) throw Damaged("a game's record is in an unknown format");
  const std::uint64_t flags = in.number();
  const auto has = [flags](unsigned bit) { return (flags & bit) != 0; };

  GameRecord record{.is_public = has(flag::is_public), .is_set_up = has(flag::is_set_up), .game = Game()};
  record.code = game::GameCode(in.number());
  record.revision = in.count();
  record.version = in.count();
  record.status = in.choice(statuses);
  record.created_at = game::WallTime(in.time());
  record.updated_at = game::WallTime(in.time());
  for (const Color color : both_colors) {
    if (has(flag::has_player[color])) record.players[color] = game::PlayerId(in.number());
  }
  record.game = read_game(in, flags);
  if (has(flag::has_clock)) {
    game::Clock& clock = record.clock.emplace();
    for (Millis* time : {&clock.initial, &clock.increment, &clock.left.black, &clock.left.white})
      *time = in.time();
    for (int ply = 0; ply < record.game.ply(); ++ply)
      clock.after_ply[ply] = static_cast<std::uint32_t>(in.number());
  }
  if (has(flag::has_result)) {
    Result& result = record.result.emplace();
    result.winner = in.choice(winners);
    result.reason = in.choice(reasons);
    for (const Color color : both_colors) result.score[color] = in.below(Square::count + 1);
  }
  if (has(flag::has_rematch)) record.rematch = game::GameCode(in.number());
  record.is_balanced = has(flag::is_balanced);
  if (record.is_balanced) record.opening_plies = static_cast<std::uint8_t>(in.below(record.game.ply() + 1));
  record.is_rated = has(flag::is_rated);
  if (has(flag::has_grace)) record.grace = in.time();
  return record;
}

}  // namespace

void append_record(std::string& bytes, const GameRecord& record) {
  Output body;
  write_body(body, record);
  append_fixed(bytes, body.bytes().size(), length_size);
  bytes += body.bytes();
  append_fixed(bytes, checksum(body.bytes()), checksum_size);
}

GameRecord take_record(std::string_view& bytes) {
  const std::string_view body = take(bytes, take_fixed(bytes, length_size));
  if (take_fixed(bytes, checksum_size) != checksum(body)) throw Damaged("a game's record fails its checksum");
  return read_body(Input(body));
}

std::string review_key(const Game& game) {
  return game.start().text() + " " + game.transcript();
}

std::string write_review(std::span<const search::Judgement> judgements) {
  Output out;
  out.number(format);
  for (const auto& [best, score, lost, is_exact] : judgements) {
    for (const int number : {best.index(), score + Square::count, lost, static_cast<int>(is_exact)})
      out.number(number);
  }
  return std::string(out.bytes());
}

std::vector<search::Judgement> read_review(std::string_view bytes, int plies) {
  constexpr int scores = (2 * Square::count) + 1;
  Input in(bytes);
  if (in.number() != format) throw Damaged("a review is in an unknown format");
  std::vector<search::Judgement> judgements(plies);
  for (search::Judgement& judgement : judgements)
    judgement = {Square(in.below(Square::count)), in.below(scores) - Square::count, in.below(scores),
                 in.below(2) == 1};
  return judgements;
}

}  // namespace othello::store
