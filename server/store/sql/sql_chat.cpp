#include "server/store/sql/sql_chat.hpp"

#include <unordered_map>

namespace othello::store {

std::vector<game::StoredLine> chat_of(Sql& sql, const accounts::AccountTable& roll, game::GameCode game) {
  std::vector<game::StoredLine> lines;
  std::unordered_map<protocol::PlayerId, protocol::Player> speakers;
  for (const Row& row :
       sql.run("SELECT number, channel, player, line FROM chat WHERE game = ?1 ORDER BY number", game)) {
    const auto [speaker, is_new] = speakers.try_emplace(protocol::PlayerId(row.number(2)));
    if (is_new) speaker->second = account_of(roll, {speaker->first}).profile();
    const auto channel = from_word<protocol::Channel>(row.bytes(1)).value_or(protocol::Channel::players);
    lines.push_back({row.number(0), {channel, speaker->second, row.bytes(3)}});
  }
  return lines;
}

void store_chat(Sql& sql, const runtime::Commit& commit) {
  if (const auto& chat = commit.chat) {
    const protocol::ChatLine& line = chat->added.line;
    sql.run(
        "INSERT INTO chat (game, number, channel, player, line, kept_from) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        chat->game, chat->added.number, word(line.channel), line.from.id, line.text, chat->kept_from);
    if (chat->dropped) sql.run("DELETE FROM chat WHERE game = ?1 AND number = ?2", chat->game, chat->dropped);
  }
  for (const game::GameRecord& record : commit.games) {
    if (record.has_ended())
      sql.run("UPDATE chat SET kept_from = ?2 WHERE game = ?1 AND kept_from IS NULL", record.code,
              record.updated_at);
  }
  if (commit.forgets_chat_before)
    sql.run("DELETE FROM chat WHERE kept_from < ?1", commit.forgets_chat_before);
}

}  // namespace othello::store
