#include "server/game/export.hpp"

#include "engine/records/fields.hpp"

namespace othello::game {

records::Record export_of(const NamedRecord& stored, const std::string& site_url) {
  const GameRecord& record = stored.record;
  records::Record exported{
      .game = record.game,
      .names = {stored.profiles.black.name, stored.profiles.white.name},
      .site = records::clean_text(site_url + "/g/" + record.code.text()),
      .result = record.result,
  };
  records::set_time(exported, std::chrono::system_clock::to_time_t(record.created_at));
  if (const auto& changes = stored.rating_changes)
    exported.ratings = {changes->black.before, changes->white.before};
  if (const auto& clock = record.clock) {
    exported.clock = {clock->initial, clock->increment};
    for (int ply = 0; ply < record.game.ply(); ++ply) exported.time_left.emplace_back(clock->after_ply[ply]);
  }
  return exported;
}

}  // namespace othello::game
