#include "server/model/game/export.hpp"

#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "server/model/game/namesakes.hpp"

namespace othello::game {

std::optional<Result> ruling_of(ByColor<int> score) {
  return score == ByColor<int>{} ? std::nullopt : records::result_by_score(score.black, Reason::adjudication);
}

records::Record export_of(const NamedRecord& stored, const std::string& site_url) {
  const GameRecord& record = stored.record;
  const ByColor<protocol::Player> players = told_apart(stored.profiles);
  records::Record exported{
      .game = record.game,
      .names = {players.black.name, players.white.name},
      .site = records::clean_text(site_url + "/g/" + record.code.text()),
      .result = record.result,
      .opening_plies = record.opening_plies,
  };
  if (const auto& score = stored.board_score; score && (!record.result || record.result->score != *score))
    exported.result = ruling_of(*score);
  records::set_time(exported, std::chrono::system_clock::to_time_t(record.created_at));
  if (const auto& changes = stored.rating_changes)
    exported.ratings = {changes->black.before, changes->white.before};
  // The formats have no clock that is reset with each move.
  if (const auto& clock = record.terms.clock; clock && !clock->is_per_move()) {
    exported.clock = {clock->initial, clock->gain()};
    for (int ply = 0; ply < record.game.ply(); ++ply)
      exported.time_left.emplace_back(record.clock.after_ply[ply]);
  }
  return exported;
}

}  // namespace othello::game
