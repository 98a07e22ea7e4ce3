#include "server/store/sql/sql_accounts.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/text/ascii.hpp"
#include "protocol/text.hpp"
#include "server/store/sql/sql_logins.hpp"
#include "server/store/sql/sql_push.hpp"

namespace othello::store {

namespace {

using accounts::Account;
using accounts::Member;
using protocol::PlayerId;

/// The `ladder` column, by which one index gives each leaderboard in order.
enum Ladder : std::uint8_t { unranked = 0, people = 1, bots = 2 };

Ladder ladder_of(const Account& account, const accounts::Strength& strength) {
  if (strength.tally.games() == 0) return unranked;
  return account.is_bot() ? bots : people;
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  while (!text.empty()) words.emplace_back(take_until(text, ' '));
  return words;
}

Member member_in(const Row& row) {
  Member member{.password_hash = row.bytes(5),
                .tokens = words_in(row.bytes(6)),
                .is_admin = row.flag(8),
                .joined_at = row.time(9)};
  if (row.has(7)) member.owner = PlayerId(row.number(7));
  return member;
}

Account account_in(const Row& row) {
  Account account{PlayerId(row.number(19)), row.bytes(0), row.flag(1), row.flag(2), row.flag(3)};
  for (const std::string& id : words_in(row.bytes(4)))
    account.hidden.push_back(PlayerId::parse(id).value_or(PlayerId()));
  if (row.has(5)) account.member = member_in(row);
  account.heir = row.maybe<PlayerId>(10);
  account.muted_until = row.maybe<game::WallTime>(20);
  account.banned_until = row.maybe<game::WallTime>(21);
  return account;
}

constexpr std::string_view select_accounts =
    "SELECT name, muted, banned, deleted, hidden_players, password_hash, token_digests, owner, admin, "
    "joined_at, heir, pool, rating, deviation, volatility, wins, draws, losses, rated_at, id, muted_until, "
    "banned_until "
    "FROM players LEFT JOIN members USING (id) LEFT JOIN ratings ON player = id WHERE ";

/// There is a row for each pool in which a member has played.
std::vector<Account> whole_accounts_in(const Sql::Rows& rows) {
  std::vector<Account> found;
  for (const Row& row : rows) {
    if (found.empty() || found.back().id != PlayerId(row.number(19))) found.push_back(account_in(row));
    if (row.has(11))
      found.back().as_member().in(static_cast<accounts::Pool>(row.number(11))) = {
          {row.real(12), row.real(13), row.real(14)},
          {row.count(15), row.count(16), row.count(17)},
          row.time(18)};
  }
  return found;
}

}  // namespace

std::optional<Account> SqlAccounts::find(PlayerId player) const {
  static const std::string text = std::string(select_accounts) + "id = $1";
  std::vector<Account> found = whole_accounts_in(sql_.run(text, player));
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<Account> SqlAccounts::tied_to(protocol::ClubCode club) const {
  return whole_accounts_in(sql_.run(
      std::string(select_accounts) + "id IN (SELECT player FROM club_ties WHERE club = $1) ORDER BY id",
      club));
}

std::vector<Account> SqlAccounts::accounts_in(const Sql::Rows& rows) const {
  std::vector<Account> found;
  for (const Row& row : rows) {
    if (auto account = find(PlayerId(row.number(0)))) found.push_back(std::move(*account));
  }
  return found;
}

std::optional<Account> SqlAccounts::member_called(std::string_view name) const {
  const Sql::Rows rows = sql_.run("SELECT id FROM members WHERE name_key = $1", protocol::name_key(name));
  return rows.empty() ? std::nullopt : find(PlayerId(rows.front().number(0)));
}

std::vector<Account> SqlAccounts::members_resembling(std::string_view name) const {
  const protocol::Skeletons look = protocol::skeletons_of(name);
  return accounts_in(
      sql_.run("SELECT id FROM members WHERE skeleton IN ($1, $2) UNION SELECT id FROM members WHERE "
               "lower_skeleton IN ($1, $2)",
               look.as_written, look.in_lower_case));
}

std::vector<Account> SqlAccounts::members_starting(std::string_view name, int limit) const {
  const std::string key = protocol::name_key(name);
  return accounts_in(
      sql_.run("SELECT id FROM members WHERE name_key BETWEEN $1 AND $2 ORDER BY name_key LIMIT $3", key,
               key + "\U0010FFFF", limit));
}

std::vector<Account> SqlAccounts::marked(int limit) const {
  return accounts_in(
      sql_.run("SELECT id FROM members WHERE admin = 1 UNION ALL "
               "SELECT id FROM players WHERE muted + banned > 0 LIMIT $1",
               limit));
}

std::vector<Account> SqlAccounts::sanctioned_until(game::WallTime time, int limit) const {
  return accounts_in(
      sql_.run("SELECT id FROM players WHERE muted + banned > 0 AND (muted_until <= $1 OR banned_until <= "
               "$1) LIMIT $2",
               time, limit));
}

std::optional<game::WallTime> SqlAccounts::next_end_of_sanction() const {
  return sql_
      .run(
          "SELECT min(ends) FROM (SELECT muted_until AS ends FROM players WHERE muted + banned > 0 "
          "UNION ALL SELECT banned_until FROM players WHERE muted + banned > 0) AS sanctions")
      .at(0)
      .maybe<game::WallTime>(0);
}

int SqlAccounts::count_members() const {
  return sql_.run("SELECT count(name_key) FROM members WHERE owner IS NULL").at(0).count(0);
}

std::vector<Account> SqlAccounts::bots_of(PlayerId owner) const {
  return accounts_in(sql_.run("SELECT id FROM members WHERE owner = $1 ORDER BY joined_at, id", owner));
}

std::vector<Account> SqlAccounts::leaders(accounts::Pool pool, bool of_bots, int limit) const {
  return accounts_in(
      sql_.run("SELECT player FROM ratings WHERE pool = $1 AND ladder = $2 AND (SELECT banned + deleted FROM "
               "players WHERE id = player) = 0 ORDER BY merit DESC, player LIMIT $3",
               static_cast<int>(pool), int{of_bots ? bots : people}, limit));
}

void SqlAccounts::save(const Account& account) {
  // A name's keys are slow to make and to index.
  const bool has_keys =
      account.member &&
      !sql_.run("SELECT 1 FROM members JOIN players USING (id) WHERE id = $1 AND name = $2 AND deleted = $3",
                account.id, account.name, account.is_deleted)
           .empty();
  std::string hidden;
  for (const PlayerId other : account.hidden) hidden += other.text() + " ";
  sql_.run(
      "INSERT INTO players (id, name, muted, banned, deleted, hidden_players, leaving, heir, muted_until, "
      "banned_until) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (id) DO UPDATE "
      "SET name = $2, muted = $3, banned = $4, deleted = $5, hidden_players = $6, leaving = $7, heir = $8, "
      "muted_until = $9, banned_until = $10",
      account.id, account.name, account.is_muted, account.is_banned, account.is_deleted, hidden,
      account.has_left(), account.heir, account.muted_until, account.banned_until);
  end_subscriptions(account);
  if (!account.member) return;
  SqlLogins(sql_).trim(account);
  if (account.is_deleted) {
    sql_.run("DELETE FROM studies WHERE owner = $1", account.id);
    sql_.run("DELETE FROM bot_faults WHERE bot = $1", account.id);
    sql_.run("DELETE FROM player_lists WHERE owner = $1", account.id);
    sql_.run("DELETE FROM puzzle_attempts WHERE player = $1", account.id);
    sql_.run("DELETE FROM ratings WHERE player = $1 AND pool = $2", account.id,
             static_cast<int>(accounts::Pool::puzzles));
  }
  const Member& member = *account.member;
  sql_.run(
      "INSERT INTO members (id, password_hash, token_digests, owner, admin, joined_at) VALUES ($1, $2, $3, "
      "$4, $5, $6) "
      "ON CONFLICT (id) DO UPDATE SET password_hash = $2, token_digests = $3, owner = $4, admin = $5, "
      "joined_at = $6",
      account.id, member.password_hash, fmt::format("{}", fmt::join(member.tokens, " ")), member.owner,
      member.is_admin, member.joined_at);

  if (!has_keys) index_name(account);
}

void SqlAccounts::save_rating(const Account& account, accounts::Pool pool) {
  if (!account.member) return;
  const accounts::Strength& strength = account.member->in(pool);
  const auto& [rating, tally, rated_at] = strength;
  sql_.run(
      "INSERT INTO ratings (player, pool, rating, deviation, volatility, wins, draws, losses, rated_at, "
      "ladder, merit) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (player, pool) DO UPDATE SET rating "
      "= $3, "
      "deviation = $4, volatility = $5, wins = $6, draws = $7, losses = $8, rated_at = $9, ladder = $10, "
      "merit = $11",
      account.id, static_cast<int>(pool), rating.value, rating.deviation, rating.volatility, tally.wins,
      tally.draws, tally.losses, rated_at, int{ladder_of(account, strength)}, rating.merit());
}

/// Here, so that no way of signing a device out can forget it.
void SqlAccounts::end_subscriptions(const Account& account) {
  SqlPush push(sql_);
  for (const notification::Subscription& subscription : push.subscriptions_of(account.id)) {
    if (account.has_left() || !account.accepts(subscription.token_digest))
      push.unsubscribe(account.id, subscription.endpoint);
  }
}

void SqlAccounts::add_guest(const protocol::Player& guest) {
  sql_.run("INSERT INTO players (id, name) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING", guest.id,
           guest.name);
}

/// A deleted member's name is free again.
void SqlAccounts::index_name(const Account& account) {
  const auto unless_deleted = [&](const std::string& key) {
    return account.is_deleted ? std::nullopt : std::optional(key);
  };
  const protocol::Skeletons look = protocol::skeletons_of(account.name);
  sql_.run("UPDATE members SET name_key = $2, skeleton = $3, lower_skeleton = $4 WHERE id = $1", account.id,
           unless_deleted(protocol::name_key(account.name)), unless_deleted(look.as_written),
           unless_deleted(look.in_lower_case));
}

std::vector<PlayerId> SqlAccounts::leavers(int limit) const {
  return codes_in<PlayerId>(sql_.run("SELECT id FROM players WHERE leaving = 1 LIMIT $1", limit));
}

std::vector<PlayerId> SqlAccounts::adopted_by(PlayerId heir, int limit) const {
  return codes_in<PlayerId>(sql_.run("SELECT id FROM players WHERE heir = $1 LIMIT $2", heir, limit));
}

void SqlAccounts::note_gone(PlayerId leaver) {
  sql_.run("UPDATE players SET leaving = 0 WHERE id = $1", leaver);
}

/// Transactions that change accounts take turns, so the numbers are committed in order.
void SqlAccounts::note_change(PlayerId player) {
  sql_.run("UPDATE players SET last_change = $2 WHERE id = $1", player, last_change() + 1);
}

std::int64_t SqlAccounts::last_change() const {
  return sql_.run("SELECT coalesce(max(last_change), 0) FROM players WHERE last_change IS NOT NULL")
      .at(0)
      .number(0);
}

std::vector<std::pair<std::int64_t, Account>> SqlAccounts::changes_after(std::int64_t number,
                                                                         int limit) const {
  std::vector<std::pair<std::int64_t, Account>> changes;
  for (const Row& row :
       sql_.run("SELECT last_change, id FROM players WHERE last_change > $1 ORDER BY last_change LIMIT $2",
                number, limit))
    changes.emplace_back(row.number(0), account_of({PlayerId(row.number(1))}));
  return changes;
}

}  // namespace othello::store
