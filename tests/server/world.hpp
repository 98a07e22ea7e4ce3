#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/runtime/runtime.hpp"
#include "tests/support/fakes.hpp"

namespace othello::testing {

/// A connection that keeps all that it was sent.
class Guest final : public ports::Peer {
 public:
  void send(ports::Payload payload, ports::Urgency /*urgency*/) override;
  void expel() override { is_expelled = true; }
  ports::Millis lag() const override { return measured_lag; }

  template <class Message>
  std::vector<Message> all() const {
    std::vector<Message> found;
    for (const auto& message : received) {
      if (const auto* body = std::get_if<Message>(&message)) found.push_back(*body);
    }
    return found;
  }

  /// Throws if there is none.
  template <class Message>
  Message last() const {
    const auto found = all<Message>();
    return found.at(found.size() - 1);
  }

  protocol::PlayerId id() const { return last<protocol::Welcome>().player.id; }
  protocol::State state() const { return last<protocol::State>(); }
  protocol::Room room() const { return last<protocol::Room>(); }
  protocol::ClockReading clock() const { return state().clock.value(); }
  /// The types of what came since the last call, such as "joined room state".
  std::string news();
  /// As `World::ask` gives it, for the first reply after that many messages.
  std::string reply_since(std::size_t before) const;

  std::shared_ptr<core::Session> session;
  std::vector<protocol::ServerMessage> received;
  ports::Millis measured_lag{};
  bool is_expelled = false;

 private:
  std::size_t reported_ = 0;
};

/// The real runtime with fake time, store and connections. The store answers at once unless told otherwise.
class World : public ::testing::Test {
 protected:
  enum class Disk : std::uint8_t { fine, full, hung };

  static constexpr const char* password = "correct horse";

  /// Also restarts, as after a crash.
  void start();
  Guest& open(const std::string& address = "home");
  Guest& connect(const protocol::Hello& hello = {});
  Guest& reconnect(const Guest& guest) { return connect({.token = guest.last<protocol::Welcome>().token}); }
  /// Registers with `password`.
  Guest& enrol(const std::string& name) {
    return connect({.name = name, .password = password, .registers = true});
  }
  Guest& log_in(const std::string& name) { return connect({.name = name, .password = password}); }
  Guest& appoint(const std::string& name);
  void disconnect(Guest& guest);

  /// The code of the refusal, "ok" for any other direct reply, or "" if there is none yet.
  std::string ask(Guest& guest, const protocol::Request& request);
  /// Like `ask`, but nothing that takes a while happens before the next `settle`.
  void send(Guest& guest, const protocol::Request& request);
  /// Lets the time pass with a tick at every interval.
  void wait(ports::Duration span);
  /// And then long enough for what is old to be deleted.
  void let_days_pass(int days) {
    time.instant += std::chrono::days(days);
    wait(std::chrono::minutes(11));
  }
  /// Lets the time pass unnoticed.
  void jump(ports::Duration span) { time.instant += span; }
  void settle();
  /// Runs searches until none is left. They wait for this.
  void think();

  /// Seats `black` and `white` in a Black-first game.
  void start_game(std::optional<protocol::TimeControl> clock = std::nullopt);
  /// Has whoever is on turn play each move.
  void play(std::string_view transcript);
  std::string move(Guest& guest, std::string_view name);
  protocol::AboutOffer about(protocol::OfferKind kind) const { return {game, kind}; }
  runtime::Runtime& server() { return runtime_.value(); }

  runtime::Runtime::Config config{.hash_cost = cheap_hashes};
  FakeTime time;
  SeededRandom random{1};
  FakeStore store;
  FakeSearchWorkers workers;
  FakeWorkers hashing;
  /// For pairing and importing.
  FakeWorkers background;
  FakeNotifier notifier;
  bool is_browsing_stuck = false;
  bool are_reads_failing = false;
  bool is_hashing_stuck = false;
  Disk disk = Disk::fine;
  FakeStore::Fate fate_when_full = FakeStore::Fate::lost;
  protocol::AboutGame game;
  Guest* black = nullptr;
  Guest* white = nullptr;

 private:
  std::deque<Guest> guests_;
  std::deque<std::function<void()>> posted_;
  runtime::SingleNode node_;
  std::optional<runtime::Runtime> runtime_;
};

}  // namespace othello::testing
