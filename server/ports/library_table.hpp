#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/model/library/index.hpp"

namespace othello::ports {

/// The operator's library and the site's public games: two collections, each with its index.
class LibraryTable {
 public:
  using Source = protocol::GameSource;
  using Game = library::FiledGame;

  struct Addition {
    Game game;
    library::Fingerprint fingerprint;
  };

  struct Segment {
    int number = 0;
    std::vector<Game> games;

    std::vector<library::Posting> postings() const {
      return postings_of(games, number * library::segment_games);
    }
  };

  virtual ~LibraryTable() = default;

  virtual int size(Source source) const = 0;
  /// How many have an index.
  virtual int segments(Source source) const = 0;
  /// Up to `limit`, from that number on.
  virtual std::vector<Game> games(Source source, int first, int limit) const = 0;
  virtual std::vector<library::Fingerprint> fingerprints(Source source, int first, int limit) const = 0;
  /// In the first `segments`, ordered by game and side.
  virtual std::vector<library::Hit> hits(Source source, library::Key key, int segments) const = 0;

  virtual void append(Source source, std::span<const Addition> additions) = 0;
  /// Does nothing unless that is the next segment, and is full.
  virtual void add_index(Source source, int segment, std::span<const library::Posting> postings) = 0;
  /// Deletes the last segment, full or not, and returns how many games it had.
  virtual int delete_last(Source source) = 0;

  /// The first that is full and has no index.
  std::optional<Segment> unindexed(Source source) const {
    const int number = segments(source);
    if (size(source) < (number + 1) * library::segment_games) return std::nullopt;
    return Segment{number, games(source, number * library::segment_games, library::segment_games)};
  }
};

}  // namespace othello::ports
