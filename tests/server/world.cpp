#include "tests/server/world.hpp"

#include <spdlog/spdlog.h>

#include "server/services/accounts/moderation.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {

using namespace protocol;

void Guest::send(ports::Payload payload, ports::Urgency /*urgency*/) {
  received.push_back(read_server_message(*payload).value());
}

std::string Guest::news() {
  std::string types;
  for (; reported_ < received.size(); ++reported_) {
    types += types.empty() ? "" : " ";
    types += std::visit([](const auto& message) { return message.type; }, received[reported_]);
  }
  return types;
}

std::string Guest::reply_since(std::size_t before) const {
  for (std::size_t index = before; index < received.size(); ++index) {
    const ServerMessage& message = received[index];
    if (const auto* error = std::get_if<Error>(&message)) return std::string(word(error->code));
    if (std::visit([](const auto& body) { return requires { body.id; }; }, message)) return "ok";
  }
  return "";
}

void World::start() {
  spdlog::set_level(spdlog::level::off);
  store.crash(0);
  workers.crash();
  background.jobs.clear();
  hashing.jobs.clear();
  posted_.clear();
  notifier.under_way.clear();
  const auto post = [this](std::function<void()> job) { posted_.push_back(std::move(job)); };
  runtime_.emplace(config, runtime::Runtime::Ports{time, random, post, store, node_, workers, hashing,
                                                   background, background, notifier});
}

Guest& World::open(const std::string& address) {
  if (!runtime_) start();
  Guest& guest = guests_.emplace_back();
  guest.session = server().open(guest, {address, std::nullopt});
  return guest;
}

Guest& World::connect(const Hello& hello) {
  Guest& guest = open();
  EXPECT_EQ(ask(guest, hello), "ok");
  guest.news();
  return guest;
}

Guest& World::appoint(const std::string& name) {
  const services::Application application{.player = {PlayerId(random.next()), name},
                                          .password_hash = accounts::hash_password(password, cheap_hashes),
                                          .now = time.now().wall};
  store.amend([&](ports::Tables& tables) { EXPECT_TRUE(services::appoint(tables, application)); });
  return log_in(name);
}

void World::disconnect(Guest& guest) {
  server().close(*guest.session);
  settle();
}

void World::send(Guest& guest, const Request& request) {
  server().receive(guest.session, write(ClientMessage{request, RequestId{"1"}}));
}

std::string World::ask(Guest& guest, const Request& request) {
  const std::size_t before = guest.received.size();
  send(guest, request);
  settle();
  return guest.reply_since(before);
}

void World::settle() {
  while (true) {
    if (!posted_.empty()) {
      const auto job = std::move(posted_.front());
      posted_.pop_front();
      job();
    } else if (store.reads_waiting(ports::Lane::play) > 0) {
      store.finish_read(ports::Lane::play, !are_reads_failing);
    } else if (store.reads_waiting(ports::Lane::browse) > 0 && !is_browsing_stuck) {
      store.finish_read(ports::Lane::browse, !are_reads_failing);
    } else if (store.writes_waiting() > 0 && disk != Disk::hung) {
      store.finish_write(disk == Disk::full ? fate_when_full : FakeStore::Fate::stored);
    } else if (!hashing.jobs.empty() && !is_hashing_stuck) {
      hashing.finish();
    } else if (!background.jobs.empty()) {
      background.finish();
    } else {
      return;
    }
  }
}

void World::think() {
  for (; workers.is_busy(); settle()) workers.finish();
}

void World::wait(ports::Duration span) {
  for (const ports::Instant end = time.instant + span; time.instant < end;) {
    time.instant = std::min(end, time.instant + runtime::Runtime::tick_interval);
    server().tick();
    settle();
  }
}

void World::start_game(std::optional<TimeControl> clock) {
  black = &connect({.name = "Boris"});
  white = &connect({.name = "Wanda"});
  ASSERT_EQ(
      ask(*black, Create{.wanted = {.first = Color::black, .clock = clock}, .color = ColorChoice::black}),
      "ok");
  game = {black->state().game};
  ASSERT_EQ(ask(*white, Join{game}), "ok");
}

void World::play(std::string_view transcript) {
  for (; !transcript.empty(); transcript.remove_prefix(2)) {
    const Color turn = store.games().find(game.game)->game.turn();
    ASSERT_EQ(move(turn == Color::black ? *black : *white, transcript.substr(0, 2)), "ok") << transcript;
  }
}

std::string World::move(Guest& guest, std::string_view name) {
  return ask(guest, Move{game, square(name)});
}

}  // namespace othello::testing
