// The subcommands of `othello admin`.

#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "clients/cli/commands/actions.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {

namespace {

/// A member is preferred to guests of the same name, as only one can be meant.
protocol::PlayerId player_called(Client& client, const std::string& who) {
  std::vector<protocol::Dossier> found = client.query<protocol::Players>(protocol::FindPlayers{who}).players;
  std::erase_if(found, [&](const protocol::Dossier& each) {
    return protocol::name_key(each.player.name) != protocol::name_key(who);
  });
  if (!found.empty() && (found.size() == 1 || found.front().player.member)) return found.front().player.id;
  if (!found.empty())
    throw std::runtime_error("several guests have that name: give an id from othello admin find");
  if (const auto id = protocol::PlayerId::parse(who)) return *id;
  throw std::runtime_error(fmt::format("no member, and no guest who is online, is called {}", quote(who)));
}

}  // namespace

void find_players(const Invocation& how, const std::string& name) {
  protocol::FindPlayers request;
  if (!name.empty()) request.name = name;
  const auto list = signed_in(how.identity)->query<protocol::Players>(request);
  std::string text = list.players.empty() ? "Nobody was found.\n" : "";
  for (const auto& [player, is_admin, is_muted, is_banned, is_online] : list.players) {
    text += fmt::format("{}  {}{}{}{}{}\n", player.id.text(), how.style.nameplate(player),
                        is_admin ? ", administrator" : "", is_muted ? ", muted" : "",
                        is_banned ? ", banned" : "", is_online ? ", online" : "");
  }
  how.report(list, text);
}

void moderate(const Invocation& how, const std::string& who, protocol::Moderate request,
              const char* outcome) {
  const auto client = signed_in(how.identity);
  request.player = player_called(*client, who);
  client->ask(request);
  how.tell(fmt::format("{} {}.\n", how.style.safe(who), outcome));
}

void reset_password(const Invocation& how, const std::string& who) {
  const auto client = signed_in(how.identity);
  const auto reset =
      client->query<protocol::NewPassword>(protocol::ResetPassword{player_called(*client, who)});
  how.report(reset, fmt::format("{} is logged out everywhere. Give them this password:\n{}\n",
                                how.style.safe(reset.player.name), how.style.safe(reset.password)));
}

void set_access(const Invocation& how, bool closed) {
  signed_in(how.identity)->ask(protocol::SetAccess{closed});
  how.tell(closed ? fmt::format("Only members can come in now. To let someone register: {} admin invite\n",
                                how.command())
                  : "Everyone can come in now.\n");
}

void invite(const Invocation& how, int uses) {
  const auto client = signed_in(how.identity);
  const auto invitation = client->query<protocol::Invitation>(protocol::CreateInvitation{uses});
  const std::string site = client->welcome().site.url.value_or(how.identity.destination.address.url());
  how.report(invitation, fmt::format("{0}\nIt admits {1} within {2} days, at {3}/register#{0}\nor with: "
                                     "othello register NAME --invitation {0}\n",
                                     how.style.safe(invitation.code), invitation.uses,
                                     std::chrono::floor<std::chrono::days>(invitation.expires_in).count(),
                                     how.style.safe(site)));
}

}  // namespace othello::cli
