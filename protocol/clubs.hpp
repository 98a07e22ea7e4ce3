#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/tournaments.hpp"

/// The messages about clubs and their seasons.
namespace othello::protocol {

inline constexpr int most_club_members = 500;
inline constexpr int most_scoring_places = 50;
inline constexpr int most_season_events = 60;

/// How one joins. Only an open club shows its page to outsiders, and one by link is not even listed.
enum class ClubAccess : std::uint8_t { open, request, link };

constexpr auto words(ClubAccess /*tag*/) {
  return std::to_array<std::string_view>({"open", "request", "link"});
}

/// From `member` on, each may do all that the one before may.
enum class ClubRole : std::uint8_t { none, barred, applicant, member, organiser, owner };

constexpr auto words(ClubRole /*tag*/) {
  return std::to_array<std::string_view>({"none", "barred", "applicant", "member", "organiser", "owner"});
}

struct CreateClub {
  static constexpr std::string_view type = "create_club";
  std::string name;
  Omittable<ClubAccess> access;
  Omittable<std::string> time_zone;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("access", self.access);
    field("time_zone", self.time_zone);
  }
  void validate();
};

struct ListClubs {
  static constexpr std::string_view type = "list_clubs";
  Omittable<std::string> search;

  static void fields(auto& self, auto&& field) { field("search", self.search); }
  void validate();
};

struct AboutClub {
  ClubCode club;

  static void fields(auto& self, auto&& field) { field("club", self.club); }
};

struct AskClub : AboutClub {
  static constexpr std::string_view type = "club";
  Omittable<LinkKey> key;
  /// How many past events to leave out.
  Omittable<int> offset;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("key", self.key);
    field("offset", self.offset);
  }
};

struct ChangeClub : AboutClub {
  static constexpr std::string_view type = "change_club";
  Omittable<std::string> name;
  Omittable<ClubAccess> access;
  Omittable<std::string> time_zone;
  Omittable<std::string> notice;
  Omittable<bool> new_key;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("name", self.name);
    field("access", self.access);
    field("time_zone", self.time_zone);
    field("notice", self.notice);
    field("new_key", self.new_key);
  }
  void validate();
};

struct JoinClub : AboutClub {
  static constexpr std::string_view type = "join_club";
  Omittable<LinkKey> key;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("key", self.key);
  }
};

struct LeaveClub : AboutClub {
  static constexpr std::string_view type = "leave_club";
};

struct DeleteClub : AboutClub {
  static constexpr std::string_view type = "delete_club";
};

struct SetClubRole : AboutClub {
  static constexpr std::string_view type = "set_club_role";
  PlayerId player;
  ClubRole role = ClubRole::none;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("player", self.player);
    field("role", self.role);
  }
  void validate() const;
};

struct EndSeries : AboutClub {
  static constexpr std::string_view type = "end_series";
  TournamentCode series;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("series", self.series);
  }
};

struct AskSeason : AboutClub {
  static constexpr std::string_view type = "season";
  int season = 0;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("season", self.season);
  }
};

struct SetSeason : AboutClub {
  static constexpr std::string_view type = "set_season";
  /// Left out for a new one.
  Omittable<int> season;
  Omittable<std::string> name;
  Omittable<std::vector<int>> points;
  Omittable<int> best;
  Omittable<std::vector<TournamentCode>> add;
  Omittable<std::vector<TournamentCode>> drop;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("season", self.season);
    field("name", self.name);
    field("points", self.points);
    field("best", self.best);
    field("add", self.add);
    field("drop", self.drop);
  }
  void validate();
};

struct DeleteSeason : AboutClub {
  static constexpr std::string_view type = "delete_season";
  int season = 0;

  static void fields(auto& self, auto&& field) {
    AboutClub::fields(self, field);
    field("season", self.season);
  }
};

struct ClubSummary {
  ClubCode club;
  std::string name;
  ClubAccess access = ClubAccess::open;
  int member_count = 0;
  /// That of whoever asked.
  ClubRole role = ClubRole::none;
  /// For organisers: how many wait to be let in.
  Omittable<int> requests;

  static void fields(auto& self, auto&& field) {
    field("club", self.club);
    field("name", self.name);
    field("access", self.access);
    field("member_count", self.member_count);
    field("role", self.role);
    field("requests", self.requests);
  }
};

struct Clubs {
  static constexpr std::string_view type = "clubs";
  std::vector<ClubSummary> own;
  std::vector<ClubSummary> listed;

  static void fields(auto& self, auto&& field) {
    field("own", self.own);
    field("public", self.listed);
  }
};

struct ClubMember {
  Player player;
  ClubRole role = ClubRole::member;
  bool is_online = false;
  Tally tally;
  int deviation = 0;
  /// Null before their first rated game.
  std::optional<int> rank;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("role", self.role);
    field("online", self.is_online);
    field("tally", self.tally);
    field("deviation", self.deviation);
    field("rank", self.rank);
  }
};

struct ClubEvent {
  TournamentSummary event;
  std::vector<Player> winners;

  static void fields(auto& self, auto&& field) {
    field("event", self.event);
    field("winners", self.winners);
  }
};

struct SeriesNews {
  /// The code of its first event.
  TournamentCode series;
  std::string name;
  Millis next_at{};
  /// When the one before that would have been.
  Omittable<Millis> called_off_at;

  static void fields(auto& self, auto&& field) {
    field("series", self.series);
    field("name", self.name);
    field("next_at", self.next_at);
    field("called_off_at", self.called_off_at);
  }
};

struct SeasonSummary {
  int season = 0;
  std::string name;

  static void fields(auto& self, auto&& field) {
    field("season", self.season);
    field("name", self.name);
  }
};

struct ClubPage {
  std::string time_zone;
  std::string notice;
  std::vector<ClubMember> members;
  std::vector<TournamentSummary> coming;
  std::vector<ClubEvent> past;
  bool has_older = false;
  std::vector<SeriesNews> series;
  std::vector<SeasonSummary> seasons;
  /// These three are for organisers.
  Omittable<LinkKey> key;
  Omittable<std::vector<Player>> applicants;
  Omittable<std::vector<Player>> barred;

  static void fields(auto& self, auto&& field) {
    field("time_zone", self.time_zone);
    field("notice", self.notice);
    field("members", self.members);
    field("coming", self.coming);
    field("past", self.past);
    field("has_older", self.has_older);
    field("series", self.series);
    field("seasons", self.seasons);
    field("key", self.key);
    field("applicants", self.applicants);
    field("barred", self.barred);
  }
};

struct ClubNews : ClubSummary {
  static constexpr std::string_view type = "club";
  /// Left out for an outsider, unless the club is open.
  Omittable<ClubPage> page;

  static void fields(auto& self, auto&& field) {
    ClubSummary::fields(self, field);
    field("page", self.page);
  }
};

struct SeasonResult {
  TournamentCode tournament;
  int place = 0;
  double points = 0;
  /// It is among the best that are added up.
  bool counts = false;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("place", self.place);
    field("points", self.points);
    field("counts", self.counts);
  }
};

struct SeasonPlacing {
  int rank = 0;
  Player player;
  bool is_in_person = false;
  double points = 0;
  std::vector<SeasonResult> results;

  static void fields(auto& self, auto&& field) {
    field("rank", self.rank);
    field("player", self.player);
    field("in_person", self.is_in_person);
    field("points", self.points);
    field("results", self.results);
  }
};

struct SeasonNews {
  static constexpr std::string_view type = "season";
  ClubCode club;
  int season = 0;
  std::string name;
  std::vector<int> points;
  /// 0 for all.
  int best = 0;
  std::vector<TournamentSummary> events;
  std::vector<SeasonPlacing> standings;

  static void fields(auto& self, auto&& field) {
    field("club", self.club);
    field("season", self.season);
    field("name", self.name);
    field("points", self.points);
    field("best", self.best);
    field("events", self.events);
    field("standings", self.standings);
  }
};

}  // namespace othello::protocol
