#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

/// The messages about profiles and the leaderboard.
namespace othello::protocol {

struct AskProfile {
  static constexpr std::string_view type = "profile";
  std::string name;
  Omittable<std::string> before;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("before", self.before);
  }
  void validate();
};

struct AskLeaderboard {
  static constexpr std::string_view type = "leaderboard";
  Omittable<bool> bots;
  Omittable<bool> slow;
  Omittable<bool> over_the_board;

  static void fields(auto& self, auto&& field) {
    field("bots", self.bots);
    field("slow", self.slow);
    field("over_the_board", self.over_the_board);
  }
  void validate() const;
};

/// Of rated games.
struct Tally {
  int wins = 0;
  int draws = 0;
  int losses = 0;

  static void fields(auto& self, auto&& field) {
    field("wins", self.wins);
    field("draws", self.draws);
    field("losses", self.losses);
  }
  int games() const { return wins + draws + losses; }
  bool operator==(const Tally&) const = default;
};

struct RatingPoint {
  Millis at{};
  int rating = 0;

  static void fields(auto& self, auto&& field) {
    field("at", self.at);
    field("rating", self.rating);
  }
};

/// What a profile has of rated slow games.
struct PoolRecord {
  int deviation = 0;
  Tally tally;
  std::vector<RatingPoint> history;

  static void fields(auto& self, auto&& field) {
    field("deviation", self.deviation);
    field("tally", self.tally);
    field("history", self.history);
  }
};

/// The same for real boards, with the rating itself, which no nameplate shows.
struct BoardRecord : PoolRecord {
  PoolRating rating;

  static void fields(auto& self, auto&& field) {
    PoolRating::fields(self.rating, field);
    PoolRecord::fields(self, field);
  }
};

struct Profile {
  static constexpr std::string_view type = "profile";
  Player player;
  Omittable<Player> owner;
  bool is_online = false;
  bool is_banned = false;
  Millis joined_at{};
  int deviation = 0;
  Tally tally;
  std::vector<RatingPoint> history;
  std::vector<Summary> games;
  std::optional<std::string> next;
  Omittable<PoolRecord> slow;
  Omittable<Millis> vacation_until;
  Omittable<BoardRecord> over_the_board;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("owner", self.owner);
    field("online", self.is_online);
    field("banned", self.is_banned);
    field("joined_at", self.joined_at);
    field("deviation", self.deviation);
    field("tally", self.tally);
    field("history", self.history);
    field("games", self.games);
    field("next", self.next);
    field("slow", self.slow);
    field("vacation_until", self.vacation_until);
    field("over_the_board", self.over_the_board);
  }
};

struct Leader {
  Player player;
  Tally tally;
  bool is_online = false;
  /// Only on the leaderboard of real boards.
  Omittable<PoolRating> over_the_board;
  int rank = 0;
  int deviation = 0;

  static void fields(auto& self, auto&& field) {
    field("rank", self.rank);
    field("deviation", self.deviation);
    field("player", self.player);
    field("tally", self.tally);
    field("online", self.is_online);
    field("over_the_board", self.over_the_board);
  }
};

struct Leaderboard {
  static constexpr std::string_view type = "leaderboard";
  bool of_bots = false;
  std::vector<Leader> leaders;
  Omittable<bool> slow;
  Omittable<bool> over_the_board;

  static void fields(auto& self, auto&& field) {
    field("bots", self.of_bots);
    field("leaders", self.leaders);
    field("slow", self.slow);
    field("over_the_board", self.over_the_board);
  }
};

}  // namespace othello::protocol
