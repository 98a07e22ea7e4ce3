#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clients/cli/commands/actions.hpp"

/// The subcommands of `othello club`. A `club` is a name, a code or a link.
namespace othello::cli {

inline bool is_club_link(const std::string& club) {
  return club.find("/c/") != std::string::npos;
}

protocol::ClubCode club_meant(Client& client, const std::string& club);
/// By its name or number; without either, the newest.
int season_meant(Client& client, protocol::ClubCode club, const std::string& season);
/// Throws if the user may not see it.
protocol::ClubPage page_of(Client& client, protocol::ClubCode club);
/// The club's, or else this computer's.
std::string time_zone_of(Client& client, std::optional<protocol::ClubCode> club);

void list_clubs(const Invocation& how, const std::string& search);
void found_club(const Invocation& how, protocol::CreateClub request);
void show_club(const Invocation& how, const std::string& club, bool has_all_events);
void change_club(const Invocation& how, const std::string& club, protocol::ChangeClub request);
void join_club(const Invocation& how, const std::string& club);
void leave_club(const Invocation& how, const std::string& club);
void delete_club(const Invocation& how, const std::string& club, bool is_agreed);
void end_series(const Invocation& how, const std::string& club, const std::string& event);

struct RoleChange {
  /// The roles that it applies to, so that a slip cannot do something else, such as demote by accepting.
  std::vector<protocol::ClubRole> from;
  protocol::ClubRole to = protocol::ClubRole::none;
  /// Follows their name.
  const char* outcome = "";
};
void set_roles(const Invocation& how, const std::string& club, const std::vector<std::string>& names,
               const RoleChange& change);

void show_season(const Invocation& how, const std::string& club, const std::string& season);
/// Without a `season`, it makes one.
void set_season(const Invocation& how, const std::string& club, const std::string& season,
                protocol::SetSeason request);
void delete_season(const Invocation& how, const std::string& club, const std::string& season);

}  // namespace othello::cli
