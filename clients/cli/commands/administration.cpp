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

std::string dossier_text(const Style& style, const protocol::Dossier& dossier) {
  return fmt::format("{}  {}{}{}{}{}", dossier.player.id.text(), style.nameplate(dossier.player),
                     dossier.is_admin ? ", administrator" : "",
                     dossier.is_muted ? ", muted" + until_text(dossier.muted_until) : "",
                     dossier.is_banned ? ", banned" + until_text(dossier.banned_until) : "",
                     dossier.is_online ? ", online" : "");
}

std::string report_text(const Style& style, const protocol::Report& report) {
  std::string text = fmt::format("{}  {}, by {}{}\n  About:    {}\n",
                                 style.painted("1", fmt::format("{}. {}", report.number, word(report.kind))),
                                 date_text(report.made_at), style.nameplate(report.reporter),
                                 report.closed_at ? ", closed" : "", dossier_text(style, report.accused));
  if (report.name != report.accused.player.name)
    text += fmt::format("  Then:     {}\n", style.safe(report.name));
  if (report.comment) text += fmt::format("  Comment:  {}\n", style.safe(*report.comment));
  if (report.game)
    text += fmt::format("  Game:     {} {}\n", report.game->text(), style.safe(report.moves.value_or("")));
  bool is_found = false;
  for (const protocol::ChatLine& line : report.chat) {
    const bool is_meant = line.from.id == report.accused.player.id && line.text == report.text;
    is_found |= is_meant;
    text += fmt::format("  {} <{}> {}\n", is_meant ? '>' : ' ', style.nameplate(line.from),
                        style.safe(line.text));
  }
  if (report.text && !is_found)
    text +=
        fmt::format("  Quoted by the reporter, but not in the stored chat: {}\n", style.safe(*report.text));
  return text + "\n";
}

std::string log_line(const Style& style, const protocol::AdminLogEntry& entry) {
  std::string action(word(entry.action));
  std::ranges::replace(action, '_', ' ');
  return fmt::format("{}  {}: {}{}{}{}{}\n", date_text(entry.at),
                     entry.by ? style.safe(entry.by->name) : "(on the server)", action,
                     entry.subject ? " " + style.safe(*entry.subject) : "",
                     entry.player ? (entry.subject ? " about " : " ") + style.safe(entry.player->name) : "",
                     until_text(entry.until), entry.note ? " (" + style.safe(*entry.note) + ")" : "");
}

}  // namespace

void list_reports(const Invocation& how, bool closed) {
  const auto client = signed_in(how.identity);
  protocol::Reports page;
  do {
    page = client->query<protocol::Reports>(protocol::ListReports{closed, page.next});
    std::string text;
    for (const protocol::Report& report : page.reports) text += report_text(how.style, report);
    how.report(page, text);
  } while (page.next);
  how.tell(page.open == 0 ? "No report is open.\n"
                          : fmt::format("Open reports: {}. To close one: {} admin close-report NUMBER\n",
                                        page.open, how.command()));
}

void close_report(const Invocation& how, const protocol::CloseReport& request) {
  signed_in(how.identity)->ask(request);
  how.tell(fmt::format("Report {} is closed.\n", request.report));
}

void show_admin_log(const Invocation& how, const std::string& who, std::optional<std::int64_t> before) {
  const auto client = signed_in(how.identity);
  protocol::AskAdminLog request{before};
  if (!who.empty()) request.player = player_called(*client, who);
  const auto log = client->query<protocol::AdminLog>(request);
  std::string text = log.entries.empty() ? "The log has nothing.\n" : "";
  for (const protocol::AdminLogEntry& entry : log.entries) text += log_line(how.style, entry);
  if (log.next) text += fmt::format("For older ones, add --before {}\n", *log.next);
  how.report(log, text);
}

void find_players(const Invocation& how, const std::string& name) {
  protocol::FindPlayers request;
  if (!name.empty()) request.name = name;
  const auto list = signed_in(how.identity)->query<protocol::Players>(request);
  std::string text = list.players.empty() ? "Nobody was found.\n" : "";
  for (const protocol::Dossier& dossier : list.players) text += dossier_text(how.style, dossier) + "\n";
  how.report(list, text);
}

void moderate(const Invocation& how, const std::string& who, protocol::Moderate request,
              const char* outcome) {
  const auto client = signed_in(how.identity);
  request.player = player_called(*client, who);
  client->ask(request);
  const auto now = std::chrono::floor<protocol::Millis>(std::chrono::system_clock::now().time_since_epoch());
  how.tell(fmt::format("{} {}{}.\n", how.style.safe(who), outcome,
                       request.duration ? until_text(now + *request.duration) : ""));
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
  how.report(invitation, fmt::format("{0}\nIt admits {1} within {2} days, at {3}/register#{0}\nor with: "
                                     "othello --server {3} register NAME --invitation {0}\n",
                                     how.style.safe(invitation.code), invitation.uses,
                                     std::chrono::floor<std::chrono::days>(invitation.expires_in).count(),
                                     site_url(how, *client)));
}

}  // namespace othello::cli
