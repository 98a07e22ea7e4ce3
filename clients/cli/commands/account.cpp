// The subcommands for one's own account and bots.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/commands/password.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {

namespace {

std::string recovery_text(const Invocation& how, const std::vector<std::string>& codes) {
  std::string text = fmt::format(
      "If you forget your password, each of these codes works once with: {} login NAME --recover\nThey are "
      "shown only now, so keep them somewhere safe.\n",
      how.command());
  for (const std::string& code : codes) text += "  " + how.style.safe(code) + "\n";
  return text;
}

void become(const Invocation& how, const protocol::Hello& hello) {
  // Only now, since the server does not wait long for a hello.
  Client client(how.identity.destination);
  client.enrol(how.identity, Persona::first, hello);
  const protocol::Welcome& welcome = client.welcome();
  how.report(protocol::AccountNews{welcome.player, welcome.account},
             fmt::format("You are logged in as {}.\n", how.style.nameplate(welcome.player)));
  if (const auto& codes = welcome.recovery_codes)
    how.report(protocol::RecoveryCodes{*codes}, recovery_text(how, *codes));
}

void require_login(const Invocation& how) {
  if (!how.identity.keyring.current().is_member) throw std::runtime_error("log in or register first");
}

std::unique_ptr<Client> logged_in(const Invocation& how) {
  require_login(how);
  return signed_in(how.identity);
}

/// The guest that this user was last, if any.
std::optional<Key> former_guest(const Keyring& keyring) {
  const std::vector<Key> keys = keyring.keys(Persona::first);
  const auto is_still_a_guest = [&](const Key& key) {
    return std::ranges::none_of(
        keys, [&](const Key& other) { return other.player == key.player && other.is_member; });
  };
  const auto guest = std::ranges::find_if(keys, is_still_a_guest);
  return guest == keys.end() ? std::nullopt : std::optional(*guest);
}

protocol::PlayerId bot_called(Client& client, const std::string& name) {
  for (const protocol::Player& bot : client.query<protocol::Bots>(protocol::ListBots{}).bots) {
    if (protocol::name_key(bot.name) == protocol::name_key(name)) return bot.id;
  }
  throw std::runtime_error("you have no bot called " + quote(name));
}

void print_token(const Invocation& how, const protocol::BotToken& issued) {
  how.report(issued, how.style.safe(issued.token) + "\n");
  warn(fmt::format(
      "that is the token of {}, and it is shown only now. Put it in OTHELLO_TOKEN for othello bot",
      issued.bot.name));
}

}  // namespace

void register_as(const Invocation& how, const std::string& name, const std::string& invitation) {
  protocol::Hello hello{.name = name, .password = read_new_password(), .registers = true};
  if (!invitation.empty()) hello.invitation = printable(invitation);
  if (const Key guest = how.identity.keyring.current(); !guest.token.empty() && !guest.is_member) {
    try {
      protocol::Hello keeping_games = hello;
      keeping_games.token = guest.token;
      become(how, keeping_games);
      return;
    } catch (const Refused& refusal) {
      if (refusal.code() != protocol::ErrorCode::bad_token) throw;
    }
  }
  become(how, hello);
}

void log_in(const Invocation& how, const std::string& name) {
  become(how, {.name = name, .password = read_password("Password")});
  offer_adoption(how);
}

void recover_account(const Invocation& how, const std::string& name) {
  const std::string code = printable(read_password("Recovery code"));
  become(how, {.name = name, .password = read_new_password(), .recovery_code = code});
  const int left =
      signed_in(how.identity)->query<protocol::Logins>(protocol::ListLogins{}).recovery_codes_left;
  how.tell(fmt::format("Your other devices are logged out. Recovery codes left: {}\n", left));
}

void renew_recovery_codes(const Invocation& how) {
  require_login(how);
  const protocol::NewRecoveryCodes request{
      read_password("To replace your recovery codes, type your password")};
  const auto fresh = signed_in(how.identity)->query<protocol::RecoveryCodes>(request);
  how.report(fresh, recovery_text(how, fresh.codes));
}

void list_logins(const Invocation& how) {
  const auto list = logged_in(how)->query<protocol::Logins>(protocol::ListLogins{});
  std::string text;
  for (const auto& [id, device, first_seen, last_seen, is_current] : list.logins) {
    text += fmt::format(
        "{}  {}{}{}{}\n", how.style.safe(id), device.empty() ? "unknown device" : how.style.safe(device),
        is_current ? " (this one)" : "", first_seen ? ", since " + date_text(*first_seen) : "",
        last_seen && !is_current ? ", last used " + date_text(*last_seen) : "");
  }
  how.report(list, fmt::format("{}To end one: {} account end-login ID\nRecovery codes left: {}\n", text,
                               how.command(), list.recovery_codes_left));
}

void end_login(const Invocation& how, const std::string& login) {
  const auto client = logged_in(how);
  for (const protocol::Login& each : client->query<protocol::Logins>(protocol::ListLogins{}).logins) {
    if (each.is_current && each.id == login) return log_out(how, /*everywhere=*/false);
  }
  client->ask(protocol::LogOut{.login = printable(login)});
  how.tell("That login has ended.\n");
}

void export_own_data(const Invocation& how, const std::string& file) {
  namespace fs = std::filesystem;
  constexpr const char* path = "/api/v1/me/data.json";
  std::string token;
  try {
    token = signed_in(how.identity)->welcome().token;
  } catch (const Refused& refusal) {
    token = how.identity.keyring.current().token;
    if (refusal.code() != protocol::ErrorCode::banned || token.empty()) throw;
  }
  if (file == "-") return download(how, path, token);
  if (fs::exists(file)) throw std::runtime_error(printable(file) + " exists already; choose another name");
  std::ofstream output(file, std::ios::binary);
  if (!output) throw std::runtime_error("cannot write " + printable(file));
  try {
    // It holds the codes of private games.
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    if (const Page page = fetch(how.identity.destination, path, token, &output); page.status != 200)
      throw_refusal(page);
    if (!output.flush()) throw std::runtime_error("cannot write " + printable(file));
  } catch (const std::exception&) {
    fs::remove(file);
    throw;
  }
  how.tell(fmt::format("Your data is in {}.\n", how.style.safe(file)));
}

void offer_adoption(const Invocation& how) try {
  const auto key = former_guest(how.identity.keyring);
  if (!key || how.as_json || !how.identity.keyring.current().is_member) return;
  Client guest(how.identity.destination);
  if (!guest.resume({*key})) return;
  if (guest.welcome().games.empty() &&
      guest.query<protocol::Games>(protocol::ListGames{.finished = true, .limit = 1}).games.empty() &&
      guest.query<protocol::Tournaments>(protocol::ListTournaments{}).own.empty())
    return;
  how.tell(fmt::format(
      "You have played here as the guest {}. To make those games and entries yours: {} account adopt\n",
      how.style.safe(guest.welcome().player.name), how.command()));
} catch (const Refused&) {  // NOLINT(bugprone-empty-catch): the guest is not admitted
}

void adopt_guest(const Invocation& how) {
  const auto client = logged_in(how);
  const auto guest = former_guest(how.identity.keyring);
  if (!guest)
    throw std::runtime_error(
        "you have not played here as a guest; to adopt one with a --name, log in under that --name");
  client->ask(protocol::AdoptGuest{guest->token});
  how.tell("The guest's games and entries are yours now.\n");
}

void log_out(const Invocation& how, bool everywhere) {
  require_login(how);
  try {
    signed_in(how.identity)->ask(protocol::LogOut{everywhere});
  } catch (const SignedOut&) {
    if (everywhere) throw;
  } catch (const Refused& refusal) {
    if (everywhere || refusal.code() != protocol::ErrorCode::banned) throw;
  }
  how.identity.keyring.forget_members();
  how.tell(everywhere ? "You are logged out everywhere.\n" : "You are logged out.\n");
}

void change_password(const Invocation& how) {
  require_login(how);
  const std::string password = read_password("Present password");
  const protocol::ChangePassword request{password, read_new_password()};
  const auto fresh = signed_in(how.identity)->query<protocol::RecoveryCodes>(request);
  how.tell("Your password is changed, and your other devices are logged out.\n");
  if (!fresh.codes.empty())
    how.report(fresh, "Your old recovery codes have ended. " + recovery_text(how, fresh.codes));
}

void delete_account(const Invocation& how) {
  require_login(how);
  const protocol::DeleteAccount request{
      read_password("To delete your account and its bots for good, type your password")};
  signed_in(how.identity)->ask(request);
  how.identity.keyring.forget_members();
  how.tell("Your account is deleted. Its games remain, without your name.\n");
}

void list_bots(const Invocation& how) {
  const auto list = logged_in(how)->query<protocol::Bots>(protocol::ListBots{});
  std::string text =
      list.bots.empty() ? fmt::format("You have no bot. To make one: {} bots add NAME\n", how.command()) : "";
  for (const protocol::Player& bot : list.bots) text += how.style.nameplate(bot) + "\n";
  how.report(list, text);
}

void create_bot(const Invocation& how, const std::string& name) {
  print_token(how, logged_in(how)->query<protocol::BotToken>(protocol::CreateBot{name}));
}

void renew_bot_token(const Invocation& how, const std::string& name) {
  const auto client = logged_in(how);
  print_token(how, client->query<protocol::BotToken>(protocol::RenewBotToken{bot_called(*client, name)}));
}

void list_losses(const Invocation& how, const std::string& name) {
  // In the order of `LossCause`.
  constexpr auto causes = std::to_array<std::string_view>(
      {"ran out of time", "gave an illegal move", "crashed or lost its connection", "resigned",
       "lost by a director's ruling", "was outplayed", "lost"});
  static_assert(causes.size() == words(protocol::LossCause{}).size());
  const auto client = signed_in(how.identity);
  const protocol::Player& self = client->welcome().player;
  if (name.empty() && !self.is_bot()) throw UsageError("say which of your bots: othello bots losses NAME");
  if (self.is_bot() && !name.empty() && protocol::name_key(name) != protocol::name_key(self.name))
    throw std::runtime_error(fmt::format("OTHELLO_TOKEN is that of {}, which sees only its own losses",
                                         how.style.safe(self.name)));
  const auto list = client->query<protocol::BotLosses>(
      protocol::AskLosses{self.is_bot() ? self.id : bot_called(*client, name)});
  std::string text = list.losses.empty() ? "It has lost none of its last games.\n" : "";
  for (const auto& [game, cause, detail] : list.losses) {
    const Color color = opponent(game.result.value_or(Result{}).winner.value_or(Color::black));
    text += fmt::format("{}  {}  {} against {}, {}-{} after {} moves: {}{}\n",
                        how.style.painted("1", game.game.text()), date_text(game.updated_at), title(color),
                        how.style.nameplate(game.players[opponent(color)].value_or(protocol::Player{})),
                        game.discs[color], game.discs[opponent(color)], game.ply,
                        causes.at(static_cast<std::size_t>(cause)),
                        detail ? " (" + how.style.safe(*detail) + ")" : "");
  }
  how.report(list, text);
}

void delete_bot(const Invocation& how, const std::string& name) {
  const auto client = logged_in(how);
  client->ask(protocol::DeleteBot{bot_called(*client, name)});
  how.tell("The bot is deleted. Its games remain, without its name.\n");
}

}  // namespace othello::cli
