#include "server/store/sql/sql_moderation.hpp"

#include <limits>

namespace othello::store {
namespace {

using protocol::PlayerId;
using protocol::Report;

constexpr std::int64_t past_the_newest = std::numeric_limits<std::int64_t>::max();

std::string reports_where(const std::string& condition) {
  return "SELECT number, kind, made_at, reporter, accused, name, remark, game, moves, line, closed_at FROM "
         "reports WHERE " +
         condition;
}

constexpr const char* about_others =
    "accused <> $1 AND accused NOT IN (SELECT id FROM members WHERE owner = $1)";

std::optional<protocol::Player> player_in(const Row& row, int column) {
  const auto id = row.maybe<PlayerId>(column);
  return id ? std::optional(protocol::Player{*id}) : std::nullopt;
}

}  // namespace

std::vector<Report> SqlModeration::reports_in(const Sql::Rows& rows) const {
  std::vector<Report> found;
  for (const Row& row : rows) {
    Report& report = found.emplace_back(
        Report{.number = row.number(0),
               .kind = from_word<protocol::ReportKind>(row.bytes(1)).value_or(protocol::ReportKind::name),
               .made_at = game::Millis(row.number(2)),
               .reporter = {PlayerId(row.number(3))},
               .accused = {{PlayerId(row.number(4))}},
               .name = row.bytes(5),
               .comment = row.maybe<std::string>(6),
               .game = row.maybe<protocol::GameCode>(7),
               .moves = row.maybe<std::string>(8),
               .text = row.maybe<std::string>(9),
               .closed_at = row.maybe<game::Millis>(10)});
    for (const Row& line :
         sql_.run("SELECT channel, player, line FROM reported_chat WHERE report = $1 ORDER BY number",
                  report.number))
      report.chat.push_back({from_word<protocol::Channel>(line.bytes(0)).value_or(protocol::Channel::all),
                             {PlayerId(line.number(1))},
                             line.bytes(2)});
  }
  return found;
}

std::optional<Report> SqlModeration::report(std::int64_t number) const {
  const std::vector<Report> found = reports_in(sql_.run(reports_where("number = $1"), number));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Report> SqlModeration::reports(const Wanted& wanted) const {
  const char* part = wanted.closed
                         ? " AND closed_at IS NOT NULL AND number < $2 ORDER BY number DESC LIMIT $3"
                         : " AND closed_at IS NULL AND number > $2 ORDER BY number LIMIT $3";
  return reports_in(sql_.run(reports_where(about_others) + part, wanted.not_about,
                             wanted.after.value_or(wanted.closed ? past_the_newest : 0), wanted.limit));
}

std::vector<Report> SqlModeration::open_reports_by(PlayerId reporter) const {
  return reports_in(sql_.run(reports_where("reporter = $1 AND closed_at IS NULL"), reporter));
}

int SqlModeration::count_open_reports(PlayerId not_about) const {
  return sql_
      .run(std::string("SELECT count(*) FROM reports WHERE closed_at IS NULL AND ") + about_others, not_about)
      .at(0)
      .count(0);
}

void SqlModeration::add(const Report& report) {
  // The log names a report for longer than the report is kept.
  const std::int64_t number =
      1 +
      std::max(sql_.run("SELECT coalesce(max(number), 0) FROM reports").at(0).number(0),
               sql_.run("SELECT coalesce(max(CAST(subject AS BIGINT)), 0) FROM admin_log WHERE action = $1",
                        word(protocol::AdminAction::close_report))
                   .at(0)
                   .number(0));
  sql_.run(
      "INSERT INTO reports (number, kind, made_at, reporter, accused, name, remark, game, moves, line) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      number, word(report.kind), report.made_at, report.reporter.id, report.accused.player.id, report.name,
      report.comment, report.game, report.moves, report.text);
  int place = 0;
  for (const protocol::ChatLine& line : report.chat)
    sql_.run("INSERT INTO reported_chat (report, number, channel, player, line) VALUES ($1, $2, $3, $4, $5)",
             number, ++place, word(line.channel), line.from.id, line.text);
}

void SqlModeration::update(const Report& report) {
  sql_.run("UPDATE reports SET remark = $2, closed_at = $3 WHERE number = $1", report.number, report.comment,
           report.closed_at);
}

std::vector<protocol::AdminLogEntry> SqlModeration::log(const protocol::AskAdminLog& wanted,
                                                        int limit) const {
  const std::string select =
      "SELECT number, done_at, admin, action, player, ends_at, subject, note FROM admin_log WHERE number < "
      "$1 ";
  const std::string newest_first = "ORDER BY number DESC LIMIT $2";
  const std::int64_t before = wanted.before.value_or(past_the_newest);
  const std::string query = select + (wanted.player ? "AND player = $3 " : "") + newest_first;
  std::vector<protocol::AdminLogEntry> entries;
  for (const Row& row :
       wanted.player ? sql_.run(query, before, limit, *wanted.player) : sql_.run(query, before, limit))
    entries.push_back({row.number(0), game::Millis(row.number(1)), player_in(row, 2),
                       from_word<protocol::AdminAction>(row.bytes(3)).value_or(protocol::AdminAction::other),
                       player_in(row, 4), row.maybe<game::Millis>(5), row.maybe<std::string>(6),
                       row.maybe<std::string>(7)});
  return entries;
}

void SqlModeration::note(const ports::AdminLogRow& deed) {
  sql_.run(
      "INSERT INTO admin_log (number, done_at, admin, action, player, ends_at, subject, note) "
      "VALUES ((SELECT coalesce(max(number), 0) + 1 FROM admin_log), $1, $2, $3, $4, $5, $6, $7)",
      deed.at, deed.by, word(deed.action), deed.player, deed.until, deed.subject, deed.note);
}

int SqlModeration::delete_reports(game::WallTime before, int limit) {
  const Sql::Rows rows = sql_.run(
      "DELETE FROM reports WHERE number IN (SELECT number FROM reports WHERE made_at < $1 LIMIT $2) "
      "RETURNING number",
      before, limit);
  for (const Row& row : rows) sql_.run("DELETE FROM reported_chat WHERE report = $1", row.number(0));
  return static_cast<int>(rows.size());
}

int SqlModeration::delete_deeds(game::WallTime before, int limit) {
  return sql_.count_rows(
      "DELETE FROM admin_log WHERE number IN (SELECT number FROM admin_log WHERE done_at < $1 LIMIT $2) "
      "RETURNING 1",
      before, limit);
}

}  // namespace othello::store
