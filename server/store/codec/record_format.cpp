#include "server/store/codec/record_format.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

namespace othello::store {
namespace {

using game::GameRecord;
using game::Millis;
using protocol::Status;

constexpr std::uint64_t format = 1;
constexpr std::size_t length_size = 2;

// A value's place in its list is its number on disk: add at the end only.
constexpr std::array statuses{Status::waiting, Status::playing, Status::finished, Status::aborted};
constexpr std::array<std::optional<Color>, 3> winners{std::nullopt, Color::black, Color::white};
constexpr std::array reasons{Reason::wipeout,     Reason::board_full, Reason::blocked,
                             Reason::resignation, Reason::timeout,    Reason::abandonment,
                             Reason::agreement,   Reason::forfeit,    Reason::adjudication};
constexpr std::array offer_kinds{protocol::OfferKind::draw, protocol::OfferKind::takeback,
                                 protocol::OfferKind::rematch};

constexpr std::array reminders{game::Reminder::none, game::Reminder::day_left, game::Reminder::hour_left};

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
constexpr unsigned has_tournament = 2048;
constexpr unsigned is_silent = 4096;
constexpr unsigned has_offers = 8192;
constexpr unsigned keeps_ticking = 16384;
constexpr unsigned has_aborter = 32768;
constexpr unsigned is_per_move = 65536;
constexpr unsigned first_unknown = 131072;
}  // namespace flag

unsigned flags_of(const GameRecord& record) {
  const auto when = [](bool condition, unsigned bit) { return condition ? bit : 0U; };
  return when(record.is_public, flag::is_public) | when(record.is_set_up, flag::is_set_up) |
         when(record.game.start().turn == Color::white, flag::white_first) |
         when(record.players.black.has_value(), flag::has_player.black) |
         when(record.players.white.has_value(), flag::has_player.white) |
         when(record.terms.clock.has_value(), flag::has_clock) |
         when(record.result.has_value(), flag::has_result) |
         when(record.rematch.has_value(), flag::has_rematch) |
         when(record.terms.is_balanced, flag::is_balanced) | when(record.terms.is_rated, flag::is_rated) |
         when(record.grace.has_value(), flag::has_grace) |
         when(record.tournament.has_value(), flag::has_tournament) | when(!record.has_chat, flag::is_silent) |
         when(record.offers != game::Offers{}, flag::has_offers) |
         when(record.keeps_ticking, flag::keeps_ticking) |
         when(record.aborted_by.has_value(), flag::has_aborter) |
         when(record.terms.clock && record.terms.clock->is_per_move(), flag::is_per_move);
}

void write_slow_part(Output& out, const GameRecord& record) {
  out.time(record.slow_turn.began.time_since_epoch());
  out.time(record.slow_turn.put_off_until.time_since_epoch());
  out.choice(reminders, record.slow_turn.reminder);
  for (const Color color : both_colors) {
    out.number(record.conditional[color].size());
    for (const game::ConditionalLine& line : record.conditional[color]) {
      out.number(line.size());
      for (const Square square : line) out.number(square.index());
    }
  }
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
  std::array<std::uint32_t, Game::max_plies> squares{};
  std::ranges::transform(record.game.moves(), squares.begin(), &Square::index);
  out.numbers(squares, record.game.ply());
  if (const auto& clock = record.terms.clock) {
    for (const Millis time :
         {clock->initial, clock->gain(), record.clock.left.black, record.clock.left.white})
      out.time(time);
    out.numbers(record.clock.after_ply, record.game.ply());
  }
  if (const auto& result = record.result) {
    out.choice(winners, result->winner);
    out.choice(reasons, result->reason);
    for (const Color color : both_colors) out.number(result->score[color]);
  }
  if (record.rematch) out.number(record.rematch->value());
  if (record.terms.is_balanced) out.number(record.opening_plies);
  if (record.grace) out.time(*record.grace);
  if (record.tournament) out.number(record.tournament->value());
  if (game::Offers offers = record.offers; offers != game::Offers{}) {
    for (const protocol::OfferKind kind : offer_kinds) {
      out.choice(winners, offers.standing[kind]);
      for (const Color color : both_colors) out.number(offers.count(color, kind));
    }
  }
  if (record.aborted_by) out.choice(winners, record.aborted_by);
  if (record.terms.is_slow()) write_slow_part(out, record);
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

game::Offers read_offers(Input& in) {
  game::Offers offers;
  for (const protocol::OfferKind kind : offer_kinds) {
    offers.standing[kind] = in.choice(winners);
    for (const Color color : both_colors)
      offers.count(color, kind) = in.below(std::numeric_limits<int>::max());
  }
  return offers;
}

void read_slow_part(Input& in, GameRecord& record) {
  record.slow_turn = {game::SiteTime(in.time()), game::SiteTime(in.time()), in.choice(reminders)};
  for (const Color color : both_colors) {
    record.conditional[color].resize(in.below(protocol::most_conditional_lines + 1));
    for (game::ConditionalLine& line : record.conditional[color]) {
      Game game = record.game;
      for (int moves = in.below(protocol::longest_conditional_line + 1); moves > 0; --moves) {
        if (!game.play(line.emplace_back(in.below(Square::count))))
          throw Damaged("a conditional move is illegal");
      }
      if (line.empty()) throw Damaged("a conditional line is empty");
    }
  }
}

GameRecord read_body(Input in) {
  if (in.number() != format) throw Damaged("a game's record is in an unknown format");
  const std::uint64_t flags = in.below(flag::first_unknown);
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
  record.terms.first = record.game.start().turn;
  if (has(flag::has_clock)) {
    record.terms.clock =
        protocol::TimeControl{in.time(), in.time(), protocol::if_set(has(flag::is_per_move))};
    game::Clock& clock = record.clock;
    clock.left = {in.time(), in.time()};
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
  record.terms.is_balanced = has(flag::is_balanced);
  if (record.terms.is_balanced)
    record.opening_plies = static_cast<std::uint8_t>(in.below(record.game.ply() + 1));
  record.terms.is_rated = has(flag::is_rated);
  if (has(flag::has_grace)) record.grace = in.time();
  if (has(flag::has_tournament)) record.tournament = protocol::TournamentCode(in.number());
  record.has_chat = !has(flag::is_silent);
  if (has(flag::has_offers)) record.offers = read_offers(in);
  record.keeps_ticking = has(flag::keeps_ticking);
  if (has(flag::has_aborter)) record.aborted_by = in.choice(winners);
  if (record.terms.is_slow()) read_slow_part(in, record);
  return record;
}

}  // namespace

void append_record(std::string& bytes, const GameRecord& record) {
  const std::size_t start = bytes.size();
  bytes.append(length_size, '\0');
  append_checked(bytes, [&](Output& out) { write_body(out, record); });
  const std::size_t length = bytes.size() - start - length_size - checksum_size;
  put_little_endian<length_size>(bytes, start, length);
}

GameRecord take_record(std::string_view& bytes) {
  const std::uint64_t length = little_endian_at<length_size>(Input::take(bytes, length_size));
  return read_body(checked(Input::take(bytes, length + checksum_size)));
}

std::string review_key(const Game& game) {
  return game.start().text() + " " + game.transcript();
}

std::string write_review(std::span<const search::Judgement> judgements) {
  std::string bytes;
  Output out(bytes);
  out.number(format);
  for (const auto& [best, score, lost, is_exact] : judgements) {
    for (const int number : {best.index(), score + Square::count, lost, static_cast<int>(is_exact)})
      out.number(number);
  }
  return bytes;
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
