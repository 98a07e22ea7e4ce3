#include "server/services/reports/report_service.hpp"

#include "server/model/game/chat.hpp"

namespace othello::services {
namespace {

using protocol::Report;
using protocol::ReportKind;

constexpr int most_open_reports = 10;
constexpr int reports_a_page = 20;
constexpr int deeds_a_page = 50;
constexpr std::chrono::days deeds_kept_for{730};

/// With the evidence, which is only what the reporter can see themself.
Outcome<Report> report_for(const Tables& tables, const protocol::MakeReport& request, PlayerId reporter,
                           bool shows_chat, WallTime now) {
  const auto accused = tables.accounts->find(request.player);
  if (request.player == reporter || (accused && accused->profile().person() == reporter))
    return why::reporting_oneself();
  if (!accused || accused->is_deleted || game::is_computer(accused->id)) return why::no_such_player();
  Report report{.kind = request.kind,
                .made_at = now.time_since_epoch(),
                .reporter = {reporter},
                .accused = {{accused->id}},
                .name = accused->name,
                .comment = request.comment,
                .game = request.game,
                .text = request.text};
  if (!request.game) return report;

  const auto record = tables.games->find(*request.game);
  if (!record) return why::no_such_game(request.game->text());
  report.moves = record->game.transcript();
  if (shows_chat && (record->seat_of(reporter) || !record->is_shielded()))
    report.chat = game::ChatLog(tables.chat->lines_of(record->code)).read_by(*record, reporter);
  if (request.kind == ReportKind::game && !record->seat_of(accused->id)) return why::not_in_that_game();
  const auto is_theirs = [&](const protocol::ChatLine& line) { return line.from.id == accused->id; };
  if (request.kind == ReportKind::chat && std::ranges::none_of(report.chat, is_theirs))
    return why::nothing_said();
  return report;
}

std::vector<std::string> said_by_accused(const Report& report) {
  std::vector<std::string> said;
  for (const protocol::ChatLine& line : report.chat) {
    if (line.from.id == report.accused.player.id) said.push_back(line.text);
  }
  return said;
}

/// Gives whether it is a new one, as it is if the accused has said more since.
Outcome<bool> file_report(Tables& tables, const protocol::MakeReport& request,
                          const protocol::Player& reporter, bool shows_chat, WallTime now) {
  const auto report = report_for(tables, request, reporter.id, shows_chat, now);
  if (!report) return report.error();
  const auto subject_of = [](const Report& each) {
    return std::tie(each.kind, each.accused.player.id, each.name, each.game, each.text);
  };
  std::vector<Report> open = tables.moderation->open_reports_by(reporter.id);
  for (Report& earlier : open) {
    if (subject_of(earlier) != subject_of(*report) || said_by_accused(earlier) != said_by_accused(*report))
      continue;
    if (report->comment) earlier.comment = report->comment;
    tables.moderation->update(earlier);
    return false;
  }
  if (is_at(most_open_reports, open.size())) return why::too_many_open_reports(most_open_reports);
  tables.accounts->add_guest(reporter);
  tables.moderation->add(*report);
  return true;
}

/// Takes off the one item that was read beyond a page, and gives the number to go on from, if there was one.
std::optional<std::int64_t> trim_to_page(auto& items, int page) {
  if (std::ssize(items) <= page) return std::nullopt;
  items.pop_back();
  return items.back().number;
}

/// Nobody judges a report about themself or their bots, or learns who made it.
protocol::Reports queue_for(const Tables& tables, const protocol::ListReports& request, PlayerId admin) {
  protocol::Reports page{
      tables.moderation->reports({request.closed.value_or(false), request.after, admin, reports_a_page + 1}),
      tables.moderation->count_open_reports(admin)};
  page.next = trim_to_page(page.reports, reports_a_page);
  ports::AccountCache known(*tables.accounts);
  for (Report& report : page.reports) {
    report.accused = tables.accounts->account_of(report.accused.player).dossier();
    report.reporter = known[report.reporter.id].profile();
    for (protocol::ChatLine& line : report.chat) line.from = known[line.from.id].profile();
  }
  return page;
}

bool has_logged(const Tables& tables, const Report& report, const std::string& note) {
  return std::ranges::any_of(tables.moderation->log({.player = report.accused.player.id}, deeds_a_page),
                             [&](const protocol::AdminLogEntry& entry) {
                               return entry.subject == std::to_string(report.number) && entry.note == note;
                             });
}

/// Two administrators may close one report, and then the log has the note of each.
Outcome<bool> close_report(Tables& tables, const protocol::CloseReport& request, PlayerId admin,
                           WallTime now) {
  auto report = tables.moderation->report(request.report);
  if (!report || tables.accounts->account_of(report->accused.player).profile().person() == admin)
    return why::no_such_report();
  if (report->closed_at && (!request.note || has_logged(tables, *report, *request.note))) return false;
  report->closed_at = report->closed_at.value_or(now.time_since_epoch());
  tables.moderation->update(*report);
  tables.moderation->note({.at = now,
                           .by = admin,
                           .action = protocol::AdminAction::close_report,
                           .player = report->accused.player.id,
                           .subject = std::to_string(report->number),
                           .note = request.note});
  return true;
}

}  // namespace

ReportService::ReportService(Core& core)
    : Service(core),
      made_(Rate::per_hour(core.limits.reports_per_hour)),
      old_reports_(core, core.limits.report,
                   [](Tables& tables, WallTime before, int limit) {
                     return tables.moderation->delete_reports(before, limit);
                   }),
      old_deeds_(core, deeds_kept_for, [](Tables& tables, WallTime before, int limit) {
        return tables.moderation->delete_deeds(before, limit);
      }) {}

void ReportService::handle(const protocol::MakeReport& request, const Caller& caller, Moment now) {
  if (const auto wait = made_.take(caller.client->address, now.instant))
    return caller.refuse(why::too_many_reports().after(*wait));
  core_.store.write<bool>(
      caller.acting(),
      [request, reporter = caller.player().profile, shows_chat = core_.site.chat, now](Tables& tables) {
        return file_report(tables, request, reporter, shows_chat, now.wall);
      },
      now,
      [this, caller](const Outcome<bool>& is_new, Moment then) {
        if (!is_new || !*is_new) made_.give_back(caller.client->address);
        caller.then_acknowledge<bool>()(is_new, then);
      });
}

void ReportService::handle(const protocol::ListReports& request, const Caller& caller, Moment /*now*/) {
  const auto answer = [this, caller](protocol::Reports page, Moment /*then*/) {
    for (Report& report : page.reports)
      report.accused.is_online = core_.sessions.find(report.accused.player.id) != nullptr;
    caller.answer(page);
  };
  core_.store.read<protocol::Reports>(
      Lane::browse, caller.asking(),
      [request, admin = caller.player().profile.id](const Tables& tables) {
        return queue_for(tables, request, admin);
      },
      caller.then<protocol::Reports>(answer));
}

void ReportService::handle(const protocol::CloseReport& request, const Caller& caller, Moment now) {
  core_.store.write<bool>(
      caller.acting(),
      [request, admin = caller.player().profile.id, now](Tables& tables) {
        return close_report(tables, request, admin, now.wall);
      },
      now, caller.then_acknowledge<bool>());
}

void ReportService::handle(const protocol::AskAdminLog& request, const Caller& caller, Moment /*now*/) {
  const auto read = [request, admin = caller.player().profile.id](const Tables& tables) {
    protocol::AdminLog page{tables.moderation->log(request, deeds_a_page + 1)};
    page.next = trim_to_page(page.entries, deeds_a_page);
    ports::AccountCache known(*tables.accounts);
    for (protocol::AdminLogEntry& entry : page.entries) {
      if (entry.by) entry.by = known[entry.by->id].profile();
      if (entry.player) entry.player = known[entry.player->id].profile();
    }
    std::erase_if(page.entries, [admin](const protocol::AdminLogEntry& entry) {
      return entry.action == protocol::AdminAction::close_report && entry.player &&
             entry.player->person() == admin;
    });
    return page;
  };
  core_.store.read<protocol::AdminLog>(Lane::browse, caller.asking(), read,
                                       caller.then_answer<protocol::AdminLog>());
}

void ReportService::tick(Moment now) {
  old_reports_.tick(now);
  old_deeds_.tick(now);
}

}  // namespace othello::services
