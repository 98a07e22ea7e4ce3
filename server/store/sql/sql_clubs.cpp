#include "server/store/sql/sql_clubs.hpp"

#include <map>

#include "protocol/names.hpp"
#include "server/store/codec/club_format.hpp"

namespace othello::store {
namespace {

using protocol::ClubAccess;
using protocol::ClubRole;

ClubRole role_in(const Row& row, int column) {
  return row.has(column) ? from_word<ClubRole>(row.bytes(column)).value_or(ClubRole::none) : ClubRole::none;
}

std::vector<protocol::ClubSummary> club_summaries_in(const Sql::Rows& rows) {
  std::vector<protocol::ClubSummary> clubs;
  for (const Row& row : rows) {
    clubs.push_back({protocol::ClubCode(row.number(0)), row.bytes(1),
                     from_word<ClubAccess>(row.bytes(2)).value_or(ClubAccess::link), row.count(3),
                     role_in(row, 4)});
    if (clubs.back().role >= ClubRole::organiser) clubs.back().requests = row.count(5);
  }
  return clubs;
}

}  // namespace

std::optional<club::Club> SqlClubs::find(ClubCode code) const {
  const Sql::Rows rows = sql_.run("SELECT record FROM clubs WHERE code = $1", code);
  if (rows.empty()) return std::nullopt;
  Club club = read_club(rows.front().bytes(0));
  for (const Row& row : sql_.run("SELECT player, role, since FROM club_ties WHERE club = $1", code))
    club.ties[PlayerId(row.number(0))] = {role_in(row, 1), row.time(2)};
  return club;
}

tournament::HostClub SqlClubs::host_for(ClubCode code, PlayerId person) const {
  const Sql::Rows rows = sql_.run(
      "SELECT access, role FROM clubs LEFT JOIN club_ties ON club = code AND player = $2 WHERE code = $1",
      code, person);
  if (rows.empty()) return {};
  return {rows.front().bytes(0) == word(ClubAccess::open), {{person, role_in(rows.front(), 1)}}};
}

std::vector<protocol::ClubSummary> SqlClubs::joined_by(PlayerId player) const {
  return club_summaries_in(sql_.run(
      "SELECT code, name, access, members, role, applicants FROM club_ties JOIN clubs ON code = club "
      "WHERE player = $1 AND role <> 'barred' AND deleted = 0 ORDER BY name_key, code",
      player));
}

std::vector<protocol::ClubSummary> SqlClubs::listed(const std::string& part, PlayerId viewer,
                                                    int limit) const {
  const std::string place_of = sql_.dialect() == Dialect::sqlite ? "instr" : "strpos";
  return club_summaries_in(
      sql_.run("SELECT code, name, access, members, role, applicants FROM clubs LEFT JOIN club_ties ON club "
               "= code AND player = $2 "
               "WHERE deleted = 0 AND access <> 'link' AND " +
                   place_of + "(name_key, $1) > 0 ORDER BY members DESC, name_key LIMIT $3",
               part, viewer, limit));
}

std::vector<protocol::ClubCode> SqlClubs::called(const std::string& name) const {
  return codes_in<ClubCode>(
      sql_.run("SELECT code FROM clubs WHERE name_key = $1 AND deleted = 0", protocol::name_key(name)));
}

std::vector<protocol::ClubCode> SqlClubs::due_by(game::WallTime time, int limit) const {
  return codes_in<ClubCode>(
      sql_.run("SELECT code FROM clubs WHERE due <= $1 ORDER BY due LIMIT $2", time, limit));
}

void SqlClubs::save(const Club* before, const Club& after) {
  sql_.run(
      "INSERT INTO clubs (code, name, name_key, access, deleted, members, applicants, due, record) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)" +
          std::string(before == nullptr
                          ? ""
                          : " ON CONFLICT (code) DO UPDATE SET name = $2, name_key = $3, access = $4, "
                            "deleted = $5, members = $6, applicants = $7, due = $8, record = $9"),
      after.code, after.name, protocol::name_key(after.name), word(after.access), after.is_deleted,
      after.with_role(ClubRole::member).size(),
      after.with_role(ClubRole::applicant, ClubRole::applicant).size(), after.due(), Blob{write_club(after)});
  std::map<PlayerId, club::Tie> gone;
  if (before != nullptr) gone = before->ties;
  for (const auto& [player, tie] : after.ties) {
    if (const auto known = gone.extract(player); !known || known.mapped() != tie)
      sql_.run(
          "INSERT INTO club_ties (club, player, role, since) VALUES ($1, $2, $3, $4) ON CONFLICT (club, "
          "player) DO UPDATE SET role = $3, since = $4",
          after.code, player, word(tie.role), tie.since);
  }
  for (const auto& [player, tie] : gone)
    sql_.run("DELETE FROM club_ties WHERE club = $1 AND player = $2", after.code, player);
}

std::vector<tournament::Place> SqlClubs::places_in(protocol::TournamentCode event) const {
  const Sql::Rows rows = sql_.run("SELECT record FROM event_places WHERE tournament = $1", event);
  return rows.empty() ? std::vector<tournament::Place>() : read_places(rows.front().bytes(0));
}

void SqlClubs::save_places(protocol::TournamentCode event, const std::vector<tournament::Place>& places) {
  sql_.run(
      "INSERT INTO event_places (tournament, record) VALUES ($1, $2) ON CONFLICT (tournament) DO UPDATE SET "
      "record = $2",
      event, Blob{write_places(places)});
}

}  // namespace othello::store
