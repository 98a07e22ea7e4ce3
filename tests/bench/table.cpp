#include "tests/bench/table.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace othello::bench {

Table::Table(Hall& hall, int first_length)
    : hall_(hall), seats_{{.seen = Game()}, {.seen = Game()}}, length_(first_length) {
  const auto phase = std::uniform_int_distribution<Clock::rep>(0, hall.period.count())(hall.random);
  next_move_ = Clock::now() + Clock::duration(phase);
  for (const Color color : both_colors) {
    Seat& seat = seats_[color];
    seat.socket.on_open = [&seat] {
      seat.socket.send(seat.token.empty()
                           ? R"({"type":"hello","protocol":1})"
                           : fmt::format(R"({{"type":"hello","protocol":1,"token":"{}"}})", seat.token));
    };
    seat.socket.on_message = [this, color](std::string_view message) { receive(color, message); };
    seat.socket.connect(hall.poller, hall.next_port());
  }
}

void Table::create() {
  game_ = Game();
  is_resigned_ = false;
  code_.clear();
  for (const Color color : both_colors) {
    seats_[color].seen = game_;
    seats_[color].version = 0;
    seats_[color].has_seen_end = false;
  }
  seats_.white.socket.send(fmt::format(
      R"({{"type":"create","color":"white","public":{},"clock":{{"initial_ms":900000,"increment_ms":2000}}}})",
      hall_.is_public));
}

void Table::receive(Color color, std::string_view message) {
  const std::string_view type = field(message, "type");
  const auto join = [&](Color who) {
    seats_[who].socket.send(fmt::format(R"({{"type":"join","game":"{}"}})", code_));
  };
  if (type == "state") {
    on_state(color, message);
  } else if (type == "welcome") {
    seats_[color].token = field(message, "token");
    if (seats_[color].is_returning) join(color);
    if (++welcomed_ == 2) create();
  } else if (type == "joined" && code_.empty()) {
    code_ = field(message, "game");
    join(Color::black);
  } else if (type == "error") {
    // What a player sent just before being dropped may have arrived after all.
    const std::string_view code = field(message, "code");
    if (welcomed_ == 2 || (code != "stale_move" && code != "game_over"))
      throw std::runtime_error(std::string(message));
  }
}

void Table::check(Seat& seat, std::string_view state) const {
  const int ply = number(state, "ply");
  const int version = number(state, "version");
  bool is_right = ply >= seat.seen.ply() && ply <= game_.ply() && version >= seat.version;
  while (is_right && seat.seen.ply() < ply) is_right = seat.seen.play(game_.moves()[seat.seen.ply()]);
  seat.version = version;

  const std::string_view status = field(state, "status");
  const std::string_view turn = seat.seen.turn() == Color::black ? "black" : "white";
  if (!is_right || field(state, "board") != seat.seen.board().text() ||
      field(state, "moves") != seat.seen.transcript() ||
      (status == "playing" && (seat.seen.is_over() || field(state, "turn") != turn)) ||
      (status == "finished" && !seat.seen.is_over() && !is_resigned_)) {
    throw std::runtime_error(fmt::format("wrong state after {}: {}", game_.transcript(), state));
  }
}

void Table::on_state(Color color, std::string_view state) {
  Seat& seat = seats_[color];
  if (field(state, "game") != code_ || seat.has_seen_end) return;
  const int version_before = seat.version;
  check(seat, state);
  const bool has_returned = std::exchange(seat.is_returning, false);
  if (has_returned) --hall_.returning;

  if (sent_at_ && seats_.black.seen.ply() == game_.ply() && seats_.white.seen.ply() == game_.ply()) {
    hall_.latencies_ms.push_back(std::chrono::duration<float, std::milli>(Clock::now() - *sent_at_).count());
    sent_at_.reset();
  }
  const std::string_view status = field(state, "status");
  if (status == "playing") {
    if (!std::exchange(is_seated_, true)) ++hall_.seated;
    if (seat.seen.turn() == color && (has_returned || seat.version != version_before)) on_turn(color);
  } else if (status == "finished") {
    seat.has_seen_end = true;
    seat.socket.send(fmt::format(R"({{"type":"leave","game":"{}"}})", code_));
    if (!seats_[opponent(color)].has_seen_end) return;
    ++hall_.games;
    length_ = Game::max_plies;
    create();
  }
}

void Table::on_turn(Color color) {
  const Seat& seat = seats_[color];
  if (seat.seen.ply() < game_.ply()) {
    seat.socket.send(fmt::format(R"({{"type":"move","game":"{}","square":"{}","version":{}}})", code_,
                                 game_.moves().back().text(), seat.version));
  } else if (hall_.has_begun && hall_.period == Clock::duration{}) {
    act();
  } else if (!std::exchange(is_due_, true)) {
    // A table that fell behind keeps its phase instead of catching up in a burst.
    const auto now = Clock::now();
    while (hall_.period > Clock::duration{} && next_move_ + hall_.period < now) next_move_ += hall_.period;
    hall_.due.emplace(next_move_, this);
    next_move_ += hall_.period;
  }
}

void Table::act() {
  is_due_ = false;
  const Color color = game_.turn();
  const Seat& seat = seats_[color];
  if (seat.is_returning || seat.has_seen_end || seat.version == 0) return;
  if (game_.ply() >= length_) {
    is_resigned_ = true;
    seat.socket.send(fmt::format(R"({{"type":"resign","game":"{}"}})", code_));
    return;
  }
  auto square = game_.legal_moves().begin();
  for (auto skip = hall_.random() % game_.legal_moves().size(); skip > 0; --skip) ++square;
  std::ignore = game_.play(*square);
  ++hall_.moves;
  sent_at_ = Clock::now();
  on_turn(color);
}

bool Table::drop(Color color) {
  Seat& seat = seats_[color];
  if (seat.is_returning || seat.version < 2 || is_resigned_ || game_.is_over()) return false;
  seat.socket.drop();
  seat.is_returning = true;
  ++hall_.returning;
  sent_at_.reset();
  return true;
}

}  // namespace othello::bench
