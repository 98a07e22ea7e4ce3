#pragma once

#include <optional>
#include <vector>

#include "server/ports/tables.hpp"

namespace othello::services {

/// One source of games, for the length of one read: what its index covers, and the games after that.
/// Hits come ordered by game and side.
class Collection {
 public:
  /// Of a player's own games, the last so many count.
  static constexpr int own_games = 1000;

  Collection(const ports::Tables& tables, protocol::GameSource source, protocol::PlayerId asker);

  int size() const { return first_unindexed() + static_cast<int>(unindexed_.size()); }
  /// Nothing if the library has just been cleared.
  std::optional<library::FiledGame> game(int number) const;

  std::vector<library::Hit> all() const;
  std::vector<library::Hit> reaching(const library::Canonical& position) const;
  /// Those with all of the `words_of` a name: as whole words if there are such, and else as beginnings.
  std::vector<library::Hit> naming(library::Term::Field field, std::string_view words) const;

 private:
  int first_unindexed() const { return segments_ * library::segment_games; }
  std::vector<library::Hit> with(const library::Term& term) const;

  const ports::LibraryTable& table_;
  protocol::GameSource source_;
  int segments_ = 0;
  std::vector<library::FiledGame> unindexed_;
};

}  // namespace othello::services
