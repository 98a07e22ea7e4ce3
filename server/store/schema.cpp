#include "server/store/schema.hpp"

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
CREATE TABLE reviews (game TEXT PRIMARY KEY, judgements BLOB NOT NULL);
)"};
  return steps;
}

Phase phase_of(const game::GameRecord& record) {
  switch (record.status) {
    case protocol::Status::waiting: return Phase::waiting;
    case protocol::Status::playing: return record.is_ticking() ? Phase::ticking : Phase::playing;
    case protocol::Status::finished: return Phase::finished;
    case protocol::Status::aborted: break;
  }
  return Phase::aborted;
}

}  // namespace othello::store
