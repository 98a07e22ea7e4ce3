// `othello report`.

#include <fmt/format.h>

#include "clients/cli/commands/actions.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {
namespace {

/// The players of a game, and those who have spoken in it.
std::vector<protocol::Player> people_in(Client& client, protocol::GameCode game) {
  std::vector<protocol::Player> people;
  const auto note = [&](const Incoming& incoming) {
    if (const auto* room = incoming.as<protocol::Room>()) {
      for (const Color color : both_colors) {
        if (const auto& seat = room->players[color]) people.push_back(*seat);
      }
    } else if (const auto* history = incoming.as<protocol::ChatHistory>()) {
      for (const protocol::ChatLine& line : history->lines) people.push_back(line.from);
    }
  };
  client.ask(protocol::Watch{{game}, /*visible=*/false});
  // They come after the reply, and so before that of the next request to the game.
  client.ask(protocol::FocusGame{{game}}, note);
  return people;
}

protocol::PlayerId accused_called(Client& client, const std::string& name,
                                  std::optional<protocol::GameCode> game) {
  if (!game) return client.query<protocol::Profile>(protocol::AskProfile{name}).player.id;
  std::set<protocol::PlayerId> meant;
  for (const protocol::Player& person : people_in(client, *game)) {
    if (protocol::name_key(person.name) == protocol::name_key(name) || person.id.text() == name)
      meant.insert(person.id);
  }
  if (meant.size() == 1) return *meant.begin();
  throw std::runtime_error(
      meant.empty() ? fmt::format("nobody called {} has played or spoken in that game", quote(name))
                    : "several people there have that name: give an id from othello --json watch");
}

}  // namespace

void report_player(const Invocation& how, const std::string& name, protocol::MakeReport request) {
  const auto client = signed_in(how.identity);
  request.player = accused_called(*client, name, request.game);
  client->ask(request);
  how.tell("Your report has gone to the administrators.\n");
}

}  // namespace othello::cli
