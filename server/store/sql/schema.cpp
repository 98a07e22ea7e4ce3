#include "server/store/sql/schema.hpp"

#include <array>

namespace othello::store {

std::span<const char* const> migrations() {
  static constexpr std::array steps{R"(
CREATE TABLE site (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE players (id BIGINT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE games (
  code BIGINT PRIMARY KEY,
  black BIGINT,
  white BIGINT,
  phase SMALLINT NOT NULL,
  updated_at BIGINT NOT NULL,
  record BLOB NOT NULL
);
CREATE INDEX unfinished_games ON games (phase, updated_at) WHERE phase < 3;
CREATE INDEX unfinished_as_black ON games (black) WHERE phase < 3;
CREATE INDEX unfinished_as_white ON games (white) WHERE phase < 3;
CREATE INDEX finished_as_black ON games (black, updated_at, code) WHERE phase = 3;
CREATE INDEX finished_as_white ON games (white, updated_at, code) WHERE phase = 3;
CREATE TABLE journal (number INTEGER PRIMARY KEY, records BLOB NOT NULL);
)",
                                    R"(
CREATE TABLE reviews (game_key TEXT PRIMARY KEY, judgements BLOB NOT NULL);
)",
                                    R"(
ALTER TABLE players ADD COLUMN muted SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN deleted SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN hidden_players TEXT NOT NULL DEFAULT '';
CREATE INDEX sanctioned_players ON players (id) WHERE muted + banned > 0;
CREATE TABLE members (
  id BIGINT PRIMARY KEY,
  name_key TEXT UNIQUE,
  password_hash TEXT NOT NULL,
  token_digests TEXT NOT NULL,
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
) WITHOUT ROWID;
CREATE UNIQUE INDEX rated_games ON rating_changes (game, player);
CREATE TABLE invitations (digest TEXT PRIMARY KEY, uses INTEGER NOT NULL, expires_at BIGINT NOT NULL);
ALTER TABLE games ADD COLUMN listed SMALLINT NOT NULL DEFAULT 0;
CREATE INDEX listed_as_black ON games (black, updated_at, code) WHERE phase = 3 AND listed = 1;
CREATE INDEX listed_as_white ON games (white, updated_at, code) WHERE phase = 3 AND listed = 1;
)",
                                    R"(
CREATE TABLE tournaments (
  code BIGINT PRIMARY KEY,
  director BIGINT NOT NULL,
  listed SMALLINT NOT NULL,
  ended SMALLINT NOT NULL,
  running SMALLINT NOT NULL,
  created_at BIGINT NOT NULL,
  record BLOB NOT NULL
);
CREATE INDEX listed_tournaments ON tournaments (ended, created_at DESC) WHERE listed = 1;
CREATE INDEX running_tournaments ON tournaments (code) WHERE running = 1;
CREATE TABLE rounds (
  tournament BIGINT NOT NULL,
  number INTEGER NOT NULL,
  record BLOB NOT NULL,
  PRIMARY KEY (tournament, number)
);
CREATE TABLE participants (
  player BIGINT NOT NULL,
  tournament BIGINT NOT NULL,
  PRIMARY KEY (player, tournament)
) WITHOUT ROWID;
)",
                                    R"(
ALTER TABLE players ADD COLUMN last_change BIGINT;
CREATE INDEX changed_players ON players (last_change) WHERE last_change IS NOT NULL;
)",
                                    R"(
ALTER TABLE members ADD COLUMN skeleton TEXT;
ALTER TABLE members ADD COLUMN lower_skeleton TEXT;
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
  channel TEXT NOT NULL,
  player BIGINT NOT NULL,
  line TEXT NOT NULL,
  kept_from BIGINT,
  PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE INDEX ended_chat ON chat (kept_from) WHERE kept_from IS NOT NULL;
)"};
  return steps;
}

Phase phase_of(const game::GameRecord& record) {
  switch (record.status) {
    case protocol::Status::waiting: return Phase::waiting;
    case protocol::Status::playing: return record.has_deadline() ? Phase::ticking : Phase::playing;
    case protocol::Status::finished: return Phase::finished;
    case protocol::Status::aborted: break;
  }
  return Phase::aborted;
}

}  // namespace othello::store
