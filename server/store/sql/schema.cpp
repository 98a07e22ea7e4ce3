#include "server/store/sql/schema.hpp"

#include <array>

#include <fmt/format.h>

#include "server/store/sql/upgrade.hpp"

namespace othello::store {
namespace {

struct Migration {
  /// For both databases, with {blob}, {text} and {without_rowid} where their words differ.
  const char* tables = "";
  const char* sqlite_only = "";
  const char* postgres_only = "";
  /// Runs after those.
  void (*convert_rows)(Sql&) = nullptr;
};

/// Migration N, counted from 1, takes the schema from version N-1 to N. What a released one does never
/// changes.
constexpr std::array<Migration, schema_version> migrations{{
    {.tables = R"(
CREATE TABLE site (name {text} PRIMARY KEY, value {blob} NOT NULL);
CREATE TABLE players (id BIGINT PRIMARY KEY, name {text} NOT NULL);
CREATE TABLE games (
  code BIGINT PRIMARY KEY,
  black BIGINT,
  white BIGINT,
  phase SMALLINT NOT NULL,
  updated_at BIGINT NOT NULL,
  record {blob} NOT NULL
);
CREATE INDEX unfinished_games ON games (phase, updated_at) WHERE phase < 3;
CREATE INDEX unfinished_as_black ON games (black) WHERE phase < 3;
CREATE INDEX unfinished_as_white ON games (white) WHERE phase < 3;
CREATE INDEX finished_as_black ON games (black, updated_at, code) WHERE phase = 3;
CREATE INDEX finished_as_white ON games (white, updated_at, code) WHERE phase = 3;
)",
     .sqlite_only = "CREATE TABLE journal (number INTEGER PRIMARY KEY, records BLOB NOT NULL);",
     .postgres_only =
         "CREATE TABLE othello_schema (version INTEGER NOT NULL); INSERT INTO othello_schema VALUES (0);",
     .convert_rows = make_site_key},
    {.tables = R"(
CREATE TABLE reviews (game_key {text} PRIMARY KEY, judgements {blob} NOT NULL);
)"},
    {.tables = R"(
ALTER TABLE players ADD COLUMN muted SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN deleted SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN hidden_players {text} NOT NULL DEFAULT '';
CREATE INDEX sanctioned_players ON players (id) WHERE muted + banned > 0;
CREATE TABLE members (
  id BIGINT PRIMARY KEY,
  name_key {text} UNIQUE,
  password_hash {text} NOT NULL,
  token_digests {text} NOT NULL,
  owner BIGINT,
  admin SMALLINT NOT NULL,
  rating DOUBLE PRECISION NOT NULL,
  deviation DOUBLE PRECISION NOT NULL,
  volatility DOUBLE PRECISION NOT NULL,
  wins INTEGER NOT NULL,
  draws INTEGER NOT NULL,
  losses INTEGER NOT NULL,
  joined_at BIGINT NOT NULL,
  rated_at BIGINT NOT NULL,
  ladder SMALLINT NOT NULL
);
CREATE INDEX ladders ON members (ladder, rating DESC, id);
CREATE INDEX bots ON members (owner) WHERE owner IS NOT NULL;
CREATE INDEX administrators ON members (id) WHERE admin = 1;
CREATE TABLE rating_changes (
  game BIGINT NOT NULL,
  player BIGINT NOT NULL,
  number INTEGER NOT NULL,
  rated_at BIGINT NOT NULL,
  old_rating INTEGER NOT NULL,
  new_rating INTEGER NOT NULL,
  PRIMARY KEY (player, number)
) {without_rowid};
CREATE UNIQUE INDEX rated_games ON rating_changes (game, player);
CREATE TABLE invitations (digest {text} PRIMARY KEY, uses INTEGER NOT NULL, expires_at BIGINT NOT NULL);
ALTER TABLE games ADD COLUMN listed SMALLINT NOT NULL DEFAULT 0;
CREATE INDEX listed_as_black ON games (black, updated_at, code) WHERE phase = 3 AND listed = 1;
CREATE INDEX listed_as_white ON games (white, updated_at, code) WHERE phase = 3 AND listed = 1;
)"},
    {.tables = R"(
CREATE TABLE tournaments (
  code BIGINT PRIMARY KEY,
  director BIGINT NOT NULL,
  listed SMALLINT NOT NULL,
  ended SMALLINT NOT NULL,
  running SMALLINT NOT NULL,
  created_at BIGINT NOT NULL,
  record {blob} NOT NULL
);
CREATE INDEX listed_tournaments ON tournaments (ended, created_at DESC) WHERE listed = 1;
CREATE INDEX running_tournaments ON tournaments (code) WHERE running = 1;
CREATE TABLE rounds (
  tournament BIGINT NOT NULL,
  number INTEGER NOT NULL,
  record {blob} NOT NULL,
  PRIMARY KEY (tournament, number)
);
CREATE TABLE participants (
  player BIGINT NOT NULL,
  tournament BIGINT NOT NULL,
  PRIMARY KEY (player, tournament)
) {without_rowid};
)"},
    {.tables = R"(
ALTER TABLE players ADD COLUMN last_change BIGINT;
CREATE INDEX changed_players ON players (last_change) WHERE last_change IS NOT NULL;
)",
     .postgres_only = R"(
CREATE TABLE nodes (id BIGINT PRIMARY KEY, expires_at TIMESTAMPTZ NOT NULL);
CREATE TABLE shards (number INTEGER PRIMARY KEY, node BIGINT REFERENCES nodes ON DELETE SET NULL, fence BIGINT NOT NULL);
INSERT INTO shards SELECT generate_series(0, 63), NULL, 0;
)"},
    {.tables = R"(
ALTER TABLE members ADD COLUMN skeleton {text};
ALTER TABLE members ADD COLUMN lower_skeleton {text};
CREATE INDEX skeletons ON members (skeleton);
CREATE INDEX lower_skeletons ON members (lower_skeleton);
ALTER TABLE players ADD COLUMN leaving SMALLINT NOT NULL DEFAULT 0;
UPDATE players SET leaving = 1 WHERE banned + deleted > 0;
CREATE INDEX leavers ON players (id) WHERE leaving = 1;
ALTER TABLE games ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE participants ADD COLUMN invited SMALLINT NOT NULL DEFAULT 0;
CREATE TABLE board_scores (game BIGINT PRIMARY KEY, black INTEGER NOT NULL, white INTEGER NOT NULL);
CREATE TABLE chat (
  game BIGINT NOT NULL,
  number BIGINT NOT NULL,
  channel {text} NOT NULL,
  player BIGINT NOT NULL,
  line {text} NOT NULL,
  kept_from BIGINT,
  PRIMARY KEY (game, number)
) {without_rowid};
CREATE INDEX ended_chat ON chat (kept_from) WHERE kept_from IS NOT NULL;
)",
     .convert_rows = renew_name_keys},
    {.tables = R"(
ALTER TABLE games ADD COLUMN unplayed SMALLINT NOT NULL DEFAULT 0;
CREATE INDEX unplayed_games ON games (updated_at) WHERE unplayed = 1;
ALTER TABLE reviews ADD COLUMN opened_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX opened_reviews ON reviews (opened_at);
ALTER TABLE tournaments ADD COLUMN entries {blob} NOT NULL DEFAULT '';
)",
     .convert_rows = upgrade_games_and_tournaments},
    {.tables = R"(
ALTER TABLE players ADD COLUMN heir BIGINT;
CREATE INDEX listed_under_way ON games (code) WHERE phase IN (1, 2) AND listed = 1;
     )"},
    {.tables = R"(
       CREATE TABLE ratings (
         player BIGINT NOT NULL, pool SMALLINT NOT NULL,
         rating DOUBLE PRECISION NOT NULL, deviation DOUBLE PRECISION NOT NULL, volatility DOUBLE PRECISION NOT NULL,
         wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
         rated_at BIGINT NOT NULL, ladder SMALLINT NOT NULL, PRIMARY KEY (player, pool)
       ) {without_rowid};
       INSERT INTO ratings SELECT id, 0, rating, deviation, volatility, wins, draws, losses, rated_at, ladder
         FROM members WHERE wins + draws + losses > 0;
       DROP INDEX ladders;
       CREATE INDEX ladders ON ratings (pool, ladder, rating DESC, player);
       ALTER TABLE members DROP COLUMN rating;
       ALTER TABLE members DROP COLUMN deviation;
       ALTER TABLE members DROP COLUMN volatility;
       ALTER TABLE members DROP COLUMN wins;
       ALTER TABLE members DROP COLUMN draws;
       ALTER TABLE members DROP COLUMN losses;
       ALTER TABLE members DROP COLUMN rated_at;
       ALTER TABLE members DROP COLUMN ladder;
       CREATE TABLE rating_history (
         player BIGINT NOT NULL, pool SMALLINT NOT NULL, number INTEGER NOT NULL, game BIGINT NOT NULL,
         rated_at BIGINT NOT NULL, old_rating INTEGER NOT NULL, new_rating INTEGER NOT NULL,
         PRIMARY KEY (player, pool, number)
       ) {without_rowid};
       INSERT INTO rating_history SELECT player, 0, number, game, rated_at, old_rating, new_rating FROM rating_changes;
       DROP TABLE rating_changes;
       CREATE UNIQUE INDEX rated_games ON rating_history (game, player);

       CREATE TABLE site_time (id INTEGER PRIMARY KEY, served BIGINT NOT NULL);
       CREATE TABLE slow_games (code BIGINT PRIMARY KEY, due BIGINT NOT NULL, open_terms {text});
       CREATE INDEX due_games ON slow_games (due, code);
       CREATE INDEX open_slow_games ON slow_games (due, code) WHERE open_terms IS NOT NULL;
       CREATE INDEX open_slow_terms ON slow_games (open_terms, due) WHERE open_terms IS NOT NULL;
       CREATE INDEX aborted_as_black ON games (black, updated_at) WHERE phase = 4;
       CREATE INDEX aborted_as_white ON games (white, updated_at) WHERE phase = 4;
       CREATE TABLE vacations (
         player BIGINT NOT NULL, begins BIGINT NOT NULL, ends BIGINT NOT NULL, year INTEGER NOT NULL,
         PRIMARY KEY (player, begins)
       ) {without_rowid};
       CREATE TABLE challenges (
         id BIGINT PRIMARY KEY, challenger BIGINT NOT NULL, opponent BIGINT NOT NULL, color {text} NOT NULL,
         first_mover {text} NOT NULL, move_time BIGINT NOT NULL, balanced SMALLINT NOT NULL, rated SMALLINT NOT NULL,
         expires BIGINT NOT NULL, status {text} NOT NULL
       );
       CREATE INDEX challenges_from ON challenges (challenger);
       CREATE INDEX challenges_to ON challenges (opponent) WHERE status = 'open';
       CREATE INDEX expiring_challenges ON challenges (expires);

       CREATE TABLE subscriptions (
         device {text} PRIMARY KEY, endpoint {text} NOT NULL, p256dh {text} NOT NULL, auth {text} NOT NULL,
         service {text} NOT NULL, player BIGINT NOT NULL, token_digest {text} NOT NULL, language {text} NOT NULL,
         kinds INTEGER NOT NULL, renewed_at BIGINT NOT NULL
       );
       CREATE INDEX players_subscriptions ON subscriptions (player);
       CREATE INDEX renewed_subscriptions ON subscriptions (renewed_at);
       CREATE TABLE outbox (
         device {text} NOT NULL, sort SMALLINT NOT NULL, subject BIGINT NOT NULL, service {text} NOT NULL,
         kind SMALLINT NOT NULL, expires BIGINT NOT NULL, due BIGINT NOT NULL, serial BIGINT NOT NULL,
         failures INTEGER NOT NULL, PRIMARY KEY (device, sort, subject)
       ) {without_rowid};
       CREATE INDEX due_parcels ON outbox (service, due, expires);
     )"},
    {"ALTER TABLE reviews ADD COLUMN engine INTEGER NOT NULL DEFAULT 1;"},
    {.tables = R"(
       CREATE TABLE library_games (
         source SMALLINT NOT NULL, number INTEGER NOT NULL, moves_hash BIGINT NOT NULL, game_hash BIGINT NOT NULL,
         record {blob} NOT NULL, PRIMARY KEY (source, number)
       ) {without_rowid};
       CREATE TABLE library_index (
         source SMALLINT NOT NULL, segment INTEGER NOT NULL, bucket INTEGER NOT NULL, postings {blob} NOT NULL,
         PRIMARY KEY (source, segment, bucket)
       );
       ALTER TABLE games ADD COLUMN filed SMALLINT NOT NULL DEFAULT 0;
       CREATE INDEX unfiled_games ON games (updated_at) WHERE phase = 3 AND listed = 1 AND filed = 0;
       CREATE INDEX heirs ON players (heir) WHERE heir IS NOT NULL;

       CREATE TABLE puzzles (
         number INTEGER PRIMARY KEY, position_key BIGINT NOT NULL UNIQUE, origin {blob} NOT NULL,
         self_play SMALLINT NOT NULL, discs SMALLINT NOT NULL, solution SMALLINT NOT NULL,
         rating DOUBLE PRECISION NOT NULL, deviation DOUBLE PRECISION NOT NULL, volatility DOUBLE PRECISION NOT NULL,
         day INTEGER UNIQUE
       );
       CREATE INDEX puzzle_ratings ON puzzles (rating, number);
       CREATE TABLE puzzle_attempts (
         player BIGINT NOT NULL, game BIGINT NOT NULL, number INTEGER NOT NULL, due BIGINT,
         PRIMARY KEY (player, game, number)
       ) {without_rowid};
       CREATE INDEX unsolved_puzzles ON puzzle_attempts (player, due) WHERE due IS NOT NULL;

       CREATE TABLE studies (
         code BIGINT PRIMARY KEY, owner BIGINT NOT NULL, name {text} NOT NULL, shared SMALLINT NOT NULL,
         revision INTEGER NOT NULL, updated_at BIGINT NOT NULL, sgf {text} NOT NULL
       );
       CREATE INDEX owners_studies ON studies (owner);
     )"},
    {.tables = R"(
       CREATE TABLE rulings (
         tournament BIGINT NOT NULL, number BIGINT NOT NULL, record {blob} NOT NULL, PRIMARY KEY (tournament, number)
       ) {without_rowid};
       CREATE TABLE player_lists (
         owner BIGINT PRIMARY KEY, players INTEGER NOT NULL, loaded_at BIGINT NOT NULL, list {blob} NOT NULL
       );
       CREATE TABLE board_ratings (
         tournament BIGINT NOT NULL, player BIGINT NOT NULL, rated_at BIGINT NOT NULL,
         old_rating DOUBLE PRECISION NOT NULL, old_deviation DOUBLE PRECISION NOT NULL,
         old_volatility DOUBLE PRECISION NOT NULL,
         rating DOUBLE PRECISION NOT NULL, deviation DOUBLE PRECISION NOT NULL, volatility DOUBLE PRECISION NOT NULL,
         wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL, PRIMARY KEY (tournament, player)
       ) {without_rowid};
       CREATE INDEX players_board_ratings ON board_ratings (player, rated_at);
     )"},
    {.tables = R"(
       ALTER TABLE tournaments ADD COLUMN club BIGINT;
       ALTER TABLE tournaments ADD COLUMN starts_at BIGINT;
       ALTER TABLE tournaments ADD COLUMN held_at BIGINT;
       CREATE INDEX clubs_events ON tournaments (club, ended, held_at) WHERE club IS NOT NULL;
       CREATE INDEX set_starts ON tournaments (starts_at) WHERE starts_at IS NOT NULL;

       CREATE TABLE arena_players (
         tournament BIGINT NOT NULL, seat INTEGER NOT NULL, player BIGINT NOT NULL, listed SMALLINT NOT NULL,
         record {blob} NOT NULL, PRIMARY KEY (tournament, seat)
       );
       CREATE UNIQUE INDEX players_arenas ON arena_players (player, tournament);
       CREATE TABLE arena_bouts (
         tournament BIGINT NOT NULL, number BIGINT NOT NULL, black INTEGER NOT NULL, white INTEGER NOT NULL,
         ended SMALLINT NOT NULL, record {blob} NOT NULL, PRIMARY KEY (tournament, number)
       );
       CREATE INDEX bouts_as_black ON arena_bouts (tournament, black, number);
       CREATE INDEX bouts_as_white ON arena_bouts (tournament, white, number);
       CREATE INDEX live_bouts ON arena_bouts (tournament) WHERE ended = 0;

       CREATE TABLE clubs (
         code BIGINT PRIMARY KEY, name {text} NOT NULL, name_key {text} NOT NULL, access {text} NOT NULL,
         deleted SMALLINT NOT NULL, members INTEGER NOT NULL, applicants INTEGER NOT NULL, due BIGINT,
         record {blob} NOT NULL
       );
       CREATE INDEX club_names ON clubs (name_key);
       CREATE INDEX due_clubs ON clubs (due) WHERE due IS NOT NULL;
       CREATE TABLE club_ties (
         club BIGINT NOT NULL, player BIGINT NOT NULL, role {text} NOT NULL, since BIGINT NOT NULL,
         PRIMARY KEY (club, player)
       ) {without_rowid};
       CREATE INDEX players_clubs ON club_ties (player);
       CREATE TABLE event_places (tournament BIGINT PRIMARY KEY, record {blob} NOT NULL);

       CREATE TABLE bot_faults (
         bot BIGINT NOT NULL, game BIGINT NOT NULL, ended_at BIGINT NOT NULL, kind {text} NOT NULL,
         detail {text} NOT NULL, PRIMARY KEY (bot, game)
       ) {without_rowid};

       ALTER TABLE ratings ADD COLUMN merit DOUBLE PRECISION NOT NULL DEFAULT 0;
       UPDATE ratings SET ladder = (ladder + 1) / 2,
         merit = CASE WHEN deviation > 110 THEN rating - 2 * (deviation - 110) ELSE rating END;
       DROP INDEX ladders;
       CREATE INDEX ladders ON ratings (pool, ladder, merit DESC, player);
     )"},
    {.tables = R"(
       ALTER TABLE players ADD COLUMN muted_until BIGINT;
       ALTER TABLE players ADD COLUMN banned_until BIGINT;
       CREATE INDEX players_chat ON chat (player);
       CREATE TABLE logins (
         player BIGINT NOT NULL, digest {text} NOT NULL, device {text} NOT NULL, first_seen BIGINT NOT NULL,
         last_seen BIGINT NOT NULL, PRIMARY KEY (player, digest)
       ) {without_rowid};
       CREATE TABLE recovery_codes (
         player BIGINT NOT NULL, digest {text} NOT NULL, PRIMARY KEY (player, digest)
       ) {without_rowid};
       CREATE TABLE reports (
         number BIGINT PRIMARY KEY, kind {text} NOT NULL, made_at BIGINT NOT NULL, reporter BIGINT NOT NULL,
         accused BIGINT NOT NULL, name {text} NOT NULL, remark {text}, game BIGINT, moves {text}, line {text},
         closed_at BIGINT
       );
       CREATE INDEX open_reports ON reports (number) WHERE closed_at IS NULL;
       CREATE INDEX players_reports ON reports (reporter);
       CREATE TABLE reported_chat (
         report BIGINT NOT NULL, number INTEGER NOT NULL, channel {text} NOT NULL, player BIGINT NOT NULL,
         line {text} NOT NULL, PRIMARY KEY (report, number)
       ) {without_rowid};
       CREATE TABLE admin_log (
         number BIGINT PRIMARY KEY, done_at BIGINT NOT NULL, admin BIGINT, action {text} NOT NULL, player BIGINT,
         ends_at BIGINT, subject {text}, note {text}
       );
       CREATE INDEX players_admin_log ON admin_log (player, number);
       UPDATE ratings SET ladder = coalesce((SELECT 2 FROM members WHERE id = player AND owner IS NOT NULL), 1)
         WHERE ladder = 0 AND wins + draws + losses > 0;
     )",
     .postgres_only = "CREATE TABLE rating_locks (player BIGINT PRIMARY KEY);"},
    {.tables = R"(
       ALTER TABLE tournaments ADD COLUMN called_off_at BIGINT;
       CREATE INDEX called_off ON tournaments (called_off_at) WHERE called_off_at IS NOT NULL;
       CREATE INDEX tournaments_participants ON participants (tournament);
     )"},
}};

}  // namespace

void migrate(Sql& sql, int from, int to) {
  const bool is_sqlite = sql.dialect() == Dialect::sqlite;
  for (int version = from; version < to; ++version) {
    const Migration& migration = migrations.at(version);
    // In both, names are compared and ordered by their bytes.
    sql.script(fmt::format(fmt::runtime(migration.tables), fmt::arg("blob", is_sqlite ? "BLOB" : "BYTEA"),
                           fmt::arg("text", is_sqlite ? "TEXT" : R"(TEXT COLLATE "C")"),
                           fmt::arg("without_rowid", is_sqlite ? "WITHOUT ROWID" : "")) +
               (is_sqlite ? migration.sqlite_only : migration.postgres_only));
    if (migration.convert_rows != nullptr) migration.convert_rows(sql);
  }
}

}  // namespace othello::store
