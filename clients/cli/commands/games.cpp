// The subcommands that print something and end.

#include <algorithm>
#include <ctime>
#include <iostream>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

using protocol::Summary;

constexpr int largest_page = 100;

std::string standing(const Summary& game, const std::vector<Key>& keys) {
  if (game.result) return records::result_sentence(*game.result, game.discs);
  if (game.status == protocol::Status::aborted) return "aborted";
  if (!game.turn) return "waiting for an opponent";
  const auto mover = game.players[*game.turn].value_or(protocol::Player{}).id;
  return fmt::format("{}-{}, {}{}", game.discs.black, game.discs.white,
                     std::ranges::count(keys, mover, &Key::player) > 0
                         ? "your move"
                         : fmt::format("{} to move", title(*game.turn)),
                     game.clock ? fmt::format(", {} left{}", span_text(game.clock->left[*game.turn]),
                                              game.clock->running ? "" : ", on vacation")
                                : "");
}

std::string offers_in(const Summary& game) {
  std::string text;
  for (const auto kind :
       {protocol::OfferKind::draw, protocol::OfferKind::takeback, protocol::OfferKind::rematch}) {
    if (const auto by = game.offers.value_or(protocol::StandingOffers{})[kind])
      text += game.result ? fmt::format(" {} asks for a {}.", title(*by), word(kind))
                          : fmt::format("; {} asks for a {}", title(*by), word(kind));
  }
  return text;
}

/// The commands that list the games of this user's other players, of those who have any.
std::vector<std::string> ways_to_other_games(const Invocation& how, bool finished) {
  // Each takes a connection.
  constexpr std::size_t most_asked = 8;
  std::vector<Invocation> others = how.other_players();
  while (others.size() > most_asked) others.pop_back();
  std::vector<std::string> commands;
  for (const Invocation& other : others) {
    try {
      if (!own_games(other.identity, finished, 1).empty())
        commands.push_back(other.command() + (finished ? " games --finished" : " games"));
    } catch (const std::runtime_error&) {
      continue;  // They are logged out, or not admitted.
    }
  }
  return commands;
}

}  // namespace

void print_games(const Invocation& how, const std::vector<Summary>& games) {
  const std::vector<Key> keys = how.identity.keyring.keys();
  for (const Summary& game : games) {
    const auto name = [&](Color color) {
      const auto& player = game.players[color];
      return fmt::format("{} ({})", player ? how.style.nameplate(*player, game.settings.is_slow()) : "nobody",
                         title(color));
    };
    how.tell(fmt::format("{}  {:%Y-%m-%d %H:%M}  {:7}  {} v {}: {}\n",
                         how.style.painted("1", game.game.text()), local_time(game.updated_at),
                         time_control_text(game.settings.clock), name(Color::black), name(Color::white),
                         standing(game, keys) + offers_in(game)));
  }
}

std::vector<Summary> own_games(const Identity& identity, bool finished, int limit) {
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

protocol::GameCode latest_game(const Invocation& how, bool finished) {
  if (const auto games = own_games(how.identity, finished, 1); !games.empty()) return games.front().game;
  offer_adoption(how);
  const std::vector<std::string> others = ways_to_other_games(how, finished);
  throw std::runtime_error(
      fmt::format("you have no {} game here{}", finished ? "finished" : "unfinished",
                  others.empty() ? "" : "; another of your players has: " + others.front()));
}

void list_games(const Invocation& how, bool finished, int limit) {
  const std::vector<Summary> games = own_games(how.identity, finished, limit);
  if (how.as_json) return print_json(protocol::Games{finished, games});
  print_games(how, games);
  if (games.empty()) {
    how.tell(finished ? "You have no finished game here.\n" : "You have no unfinished game here.\n");
  } else {
    how.tell(fmt::format("\n{} {} CODE\n",
                         finished ? "To see one: " + how.command() : "To go on: " + how.command(),
                         finished ? "watch" : "join"));
  }
  for (const std::string& command : ways_to_other_games(how, finished))
    how.tell("Another of your players has some: " + command + "\n");
  offer_adoption(how);
}

void list_lobby(const Invocation& how, bool all) {
  const auto client = signed_in(how.identity);
  auto lobby = client->query<protocol::Lobby>(protocol::WatchLobby{});
  if (all) {
    lobby.live.clear();
    protocol::ListGames request{.limit = largest_page, .is_public = true};
    do {
      auto page = client->query<protocol::Games>(request);
      std::ranges::move(page.games, std::back_inserter(lobby.live));
      request.before = page.next;
    } while (request.before);
    lobby.live_total = static_cast<int>(lobby.live.size());
  }
  how.report(lobby, fmt::format("Open games, to join: {}\n", lobby.open_total));
  print_games(how, lobby.open);
  how.tell(fmt::format("Live games, to watch: {}\n", lobby.live_total));
  print_games(how, lobby.live);
  if (std::ssize(lobby.live) < lobby.live_total)
    how.tell(fmt::format("To see them all: {} lobby --all\n", how.command()));
}

void export_games(const Invocation& how, std::optional<protocol::GameCode> code, records::Style style) {
  std::string token = how.identity.keyring.current().token;
  if (!code) {
    // The second persona's games are all against the first, and so are among these.
    Client client(how.identity.destination);
    if (!client.resume(how.identity.keyring.keys(Persona::first)))
      throw std::runtime_error("you have not played here; give a game's code to export that game");
    token = client.welcome().token;
  }
  const std::string path =
      fmt::format("/api/v1/{}.{}{}", code ? "games/" + code->text() : "me/games", extension_of(style.format),
                  style.is_standard ? "?orientation=standard" : "");
  download(how, path, token);
  if (style.format == records::Format::transcript && isatty(STDERR_FILENO) == 1)
    warn("a transcript holds only the moves; --to pgn keeps the names, the ending and a drawn opening");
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
    how.report(protocol::Renamed{welcome.player},
               fmt::format("You are now {}. Unfinished games: {}\n", how.style.safe(welcome.player.name),
                           welcome.games.size()));
    return;
  }
  client.sign_in(how.identity, Persona::first);
  const auto issued = client.query<protocol::TransferCode>(protocol::Transfer{});
  how.report(
      issued,
      fmt::format(
          "{0}\nWithin {2} minutes, enter that at {1}/continue\nor run: othello --server {1} transfer {0}\n"
          "It works once, and whoever uses it plays as you.\n",
          how.style.safe(issued.code), site_url(how, client),
          std::chrono::floor<std::chrono::minutes>(issued.expires_in).count()));
}

}  // namespace othello::cli
