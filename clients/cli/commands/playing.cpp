#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/connection/habits.hpp"
#include "clients/cli/play/game_loop.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

std::unique_ptr<Client> signed_in_as(const Identity& identity, const SeatChoice& as) {
  auto client = std::make_unique<Client>(identity.destination);
  if (as.key && client->resume({*as.key})) {
    identity.on_signed_in();
  } else {
    client->sign_in(identity, as.persona);
  }
  return client;
}

bool has_seat(const Invocation& how, const protocol::GameDocument& game) {
  return std::ranges::any_of(how.identity.keyring.keys(), [&](const Key& key) {
    return std::ranges::any_of(both_colors, [&](Color color) {
      const auto& seat = game.room.players[color];
      return seat && seat->id == key.player;
    });
  });
}

/// Who is meant. A name that was not given yields to the player without one if that has the seat, and if the
/// game is the name's own invitation: then this is the second terminal.
Invocation player_for(const Invocation& how, const protocol::GameDocument& game, bool resumes) {
  const bool is_waiting = game.state.status == protocol::Status::waiting;
  Invocation unnamed = how;
  unnamed.identity = how.identity.called("");
  if (how.has_usual_name &&
      (is_waiting && !resumes ? has_seat(how, game) : has_seat(unnamed, game) && !has_seat(how, game))) {
    if (is_waiting)
      warn(how.identity.name + " made that invitation, so you join as your player without a --name");
    return unnamed;
  }
  if (has_seat(how, game) || (is_waiting && !resumes)) return how;
  for (const Invocation& other : how.other_players()) {
    if (has_seat(other, game))
      throw std::runtime_error(fmt::format("another of your players has that game: {} resume {}",
                                           other.command(), game.room.game.text()));
  }
  return how;
}

}  // namespace

std::string Invocation::command() const {
  std::string text = shell_word(program);
  const Destination& destination = identity.destination;
  const Habits habits(Keyring::default_folder());
  if (destination.address != Address{} ||
      habits.server(/*also_linked=*/true).value_or(Address{}) != Address{} ||
      habits.server(/*also_linked=*/false).value_or(Address{}) != Address{})
    text += " --server " + shell_word(destination.address.url());
  if (!destination.ca_file.empty()) text += " --ca-file " + shell_word(destination.ca_file);
  if (!identity.name.empty() || !habits.name_at(destination.address).empty())
    text += " --name " + shell_word(identity.name);
  return text;
}

std::vector<Invocation> Invocation::other_players() const {
  std::vector<Invocation> others;
  if (identity.keyring.is_given()) return others;
  for (const std::string& name : Keyring::names_at(Keyring::default_folder(), identity.destination.address)) {
    if (name != identity.name) others.push_back({identity.called(name), style, as_json, program});
  }
  return others;
}

std::unique_ptr<Console> console_for(const Invocation& how) {
  return !how.as_json && isatty(STDIN_FILENO) == 1 && is_smart_terminal() ? editing_console()
                                                                          : plain_console();
}

void play(const Invocation& how, std::unique_ptr<Client> client, const protocol::Request& entry) {
  const protocol::Site& site = client->welcome().site;
  const std::string notice = site.notice.value_or("");
  for (std::string_view rest = notice; !rest.empty();)
    how.tell(fmt::format("{}: {}\n", how.style.safe(site.name.value_or("")),
                         how.style.safe(take_until(rest, '\n'))));
  play(how, *console_for(how), std::move(client), entry, /*until_the_end=*/false);
}

bool play(const Invocation& how, Console& console, std::unique_ptr<Client> client,
          const protocol::Request& entry, bool until_the_end) {
  const Incoming joined = client->ask(entry);
  const auto* seat = joined.message ? std::get_if<protocol::Joined>(&*joined.message) : nullptr;
  if (seat == nullptr) throw std::runtime_error("the server answered with something other than a game");

  Screen screen(console, how.style, how.as_json, how.command());
  const Destination& destination = how.identity.destination;
  if (const auto* create = std::get_if<protocol::Create>(&entry); create != nullptr && !create->computer) {
    screen.show_invite(seat->game, destination.address, client->welcome().site, shell_word(how.program));
  }
  Follower follower(destination, std::move(client), joined, screen);
  GameLoop(console, screen, follower, how.command() + " join").run(until_the_end);
  return screen.view() != nullptr && screen.view()->has_ended();
}

std::unique_ptr<Client> signed_in(const Identity& identity) {
  return signed_in_as(identity, {});
}

std::unique_ptr<Client> signed_in_after(const Invocation& how, const std::exception& loss) {
  std::cerr << fmt::format("Disconnected: {}. Reconnecting...\n", how.style.safe(loss.what()));
  for (BackOff back_off;;) {
    for (back_off.fail(); !back_off.is_over();) ::poll(nullptr, 0, 50);
    if (was_interrupted()) throw std::runtime_error("interrupted");
    try {
      return signed_in(how.identity);
    } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): it is tried again
    } catch (const Refused& refusal) {
      if (!passes_with_time(refusal.code())) throw;
    }
  }
}

void new_game(const Invocation& how, const protocol::Create& request) {
  play(how, signed_in(how.identity), request);
}

void join_game(const Invocation& how, protocol::GameCode code, bool resumes) {
  // Over HTTP, since following the game would itself make a seat look connected. If that gives nothing,
  // `join` will say why.
  const bool is_new_here = how.identity.keyring.keys().empty() && how.other_players().empty();
  const auto game = is_new_here ? std::nullopt : look_up(how.identity, code);
  const Invocation as = game ? player_for(how, *game, resumes) : how;
  const SeatChoice seat = game ? choose_seat(as.identity.keyring.keys(), *game) : SeatChoice{};
  play(as, signed_in_as(as.identity, seat), protocol::Join{{code}});
}

void watch_game(const Invocation& how, protocol::GameCode code) {
  if (how.identity.keyring.current().is_member) {
    play(how, signed_in(how.identity), protocol::Watch{{code}});
    return;
  }
  // A stored guest may hold a seat here, and would then count as present and read the players' chat.
  auto visitor = std::make_unique<Client>(how.identity.destination);
  visitor->greet(hello_as(how.identity.name));
  play(how, std::move(visitor), protocol::Watch{{code}});
}

}  // namespace othello::cli
