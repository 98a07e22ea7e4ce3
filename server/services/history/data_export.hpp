#pragma once

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Writes all that is stored about a player as one JSON object of arrays, a piece at a time.
class DataExport {
 public:
  DataExport(PlayerId player, std::string site_url, WallTime now)
      : player_(player), site_url_(std::move(site_url)), now_(now) {}

  /// Empty at the end.
  std::string next_piece(const Tables& tables);

 private:
  /// What directors have entered about the player, in the next few tournaments.
  std::vector<std::string> next_entries(const Tables& tables);
  std::vector<std::string> next_games(const Tables& tables, bool finished);

  PlayerId player_;
  std::string site_url_;
  WallTime now_;
  std::size_t section_ = 0;
  bool is_in_section_ = false;
  /// Items of that section.
  int written_ = 0;
  int tournaments_read_ = 0;
  bool has_read_invitations_ = false;
  std::optional<Bookmark> last_game_;
};

}  // namespace othello::services
