#pragma once

#include <vector>

#include "server/store/sql/sql_accounts.hpp"

/// Games' chat. A line is stored with its speaker's id alone, so a name that is deleted is gone from it too.
namespace othello::store {

std::vector<game::StoredLine> chat_of(Sql& sql, const accounts::AccountTable& roll, game::GameCode game);

/// Does a commit's part that concerns chat.
void store_chat(Sql& sql, const runtime::Commit& commit);

}  // namespace othello::store
