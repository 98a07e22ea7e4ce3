// The subcommands that print something and end.

#include <algorithm>
#include <ctime>
#include <iostream>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/play/narration.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

using protocol::Summary;

std::string standing(const Summary& game) {
  if (game.result) return result_sentence(*game.result, game.discs);
  if (!game.turn) return "waiting for an opponent";
  return fmt::format("{}-{}, {} to move", game.discs.black, game.discs.white, title(*game.turn));
}

}  // namespace

void print_games(const std::vector<Summary>& games, const Style& style) {
  for (const Summary& game : games) {
    const auto name = [&](Color color) {
      const auto& player = game.players[color];
      return fmt::format("{} ({})", player ? style.nameplate(*player) : "nobody", title(color));
    };
    std::cout << fmt::format("{}  {:%Y-%m-%d %H:%M}  {:7}  {} v {}: {}\n",
                             style.painted("1", game.game.text()), local_time(game.updated_at),
                             time_control_text(game.settings.clock), name(Color::black), name(Color::white),
                             standing(game));
  }
}

std::vector<Summary> own_games(const Identity& identity, bool finished, int limit) {
  constexpr int largest_page = 100;
  std::vector<Summary> games;
  for (const Persona persona : {Persona::first, Persona::second}) {
    const std::vector<Key> keys = identity.keyring.keys(persona);
    if (keys.empty() && persona == Persona::second) continue;
    Client client(identity.destination);
    if (!client.resume(keys)) continue;
    protocol::ListGames request{.finished = finished, .limit = std::min(limit, largest_page)};
    for (int listed = 0; listed < limit && (listed == 0 || request.before); listed += largest_page) {
      auto page = client.query<protocol::Games>(request);
      std::ranges::move(page.games, std::back_inserter(games));
      request.before = page.next;
    }
  }
  std::ranges::sort(games, std::greater{},
                    [](const Summary& game) { return std::pair(game.updated_at, game.game); });
  games.erase(std::ranges::unique(games, {}, &Summary::game).begin(), games.end());
  if (std::ssize(games) > limit) games.resize(limit);
  return games;
}

void list_games(const Invocation& how, bool finished, int limit) {
  const std::vector<Summary> games = own_games(how.identity, finished, limit);
  if (how.as_json) {
    print_json(protocol::Games{finished, games});
  } else if (games.empty()) {
    std::cout << (finished ? "You have no finished game here.\n" : "You have no unfinished game here.\n");
  } else {
    print_games(games, how.style);
    std::cout << fmt::format("\n{} {} CODE\n",
                             finished ? "To see one: " + how.command() : "To go on: " + how.command(),
                             finished ? "watch" : "join");
  }
}

void list_lobby(const Invocation& how) {
  Client client(how.identity.destination);
  client.sign_in(how.identity, Persona::first);
  const auto lobby = client.query<protocol::Lobby>(protocol::WatchLobby{});
  if (how.as_json) {
    print_json(lobby);
    return;
  }
  std::cout << fmt::format("Open games, to join: {}\n", lobby.open_total);
  print_games(lobby.open, how.style);
  std::cout << fmt::format("Live games, to watch: {}\n", lobby.live_total);
  print_games(lobby.live, how.style);
}

void export_games(const Invocation& how, std::optional<protocol::GameCode> code, records::Style style) {
  std::string token = how.identity.keyring.current().token;
  if (!code) {
    // The second persona only ever plays the first.
    Client client(how.identity.destination);
    if (!client.resume(how.identity.keyring.keys(Persona::first)))
      throw std::runtime_error("you have not played here; give a game's code to export that game");
    token = client.welcome().token;
  }
  const std::string path =
      fmt::format("/api/v1/{}.{}{}", code ? "games/" + code->text() : "me/games", extension_of(style.format),
                  style.is_standard ? "?orientation=standard" : "");
  download(how, path, token);
}

void download(const Invocation& how, const std::string& path, const std::string& token) {
  const Page page = fetch(how.identity.destination, path, token, &std::cout);
  if (page.status != 200) throw_refusal(page);
  if (!std::cout.flush()) throw std::runtime_error("the output cannot be written");
}

void transfer(const Invocation& how, const std::string& code) {
  Client client(how.identity.destination);
  if (!code.empty()) {
    client.enrol(how.identity, Persona::first, {.transfer = printable(code)});
    const protocol::Welcome& welcome = client.welcome();
    if (how.as_json) {
      print_json(protocol::Renamed{welcome.player});
    } else {
      std::cout << fmt::format("You are now {}. Unfinished games: {}\n", how.style.safe(welcome.player.name),
                               welcome.games.size());
    }
    return;
  }
  client.sign_in(how.identity, Persona::first);
  const auto issued = client.query<protocol::TransferCode>(protocol::Transfer{});
  if (how.as_json) {
    print_json(issued);
    return;
  }
  const std::string site = client.welcome().site.url.value_or(how.identity.destination.address.url());
  std::cout << fmt::format(
      "{}\nEnter that at {}/continue, or give it to `othello transfer`, within {} minutes.\n"
      "It works once, and whoever uses it plays as you.\n",
      how.style.safe(issued.code), how.style.safe(site),
      std::chrono::floor<std::chrono::minutes>(issued.expires_in).count());
}

}  // namespace othello::cli
