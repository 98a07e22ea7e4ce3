#include "clients/cli/commands/clubs.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/commands/club_text.hpp"
#include "clients/cli/commands/directing.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"
#include "protocol/time_zone.hpp"

namespace othello::cli {
namespace {

using protocol::ClubCode;
using protocol::ClubNews;
using protocol::ClubRole;

bool is_same_name(const std::string& typed, const std::string& name) {
  return protocol::name_key(printable(typed)) == protocol::name_key(name);
}

std::optional<protocol::LinkKey> club_key_in(const std::string& club) {
  return is_club_link(club) ? key_in_link(club) : std::nullopt;
}

void report_club(const Invocation& how, const Client& client, const ClubNews& news) {
  how.report(news, club_text(news, site_url(how, client), how.style));
}

/// Everyone with a tie to the club whom the user may see.
std::vector<std::pair<protocol::Player, ClubRole>> people_on(const protocol::ClubPage& page) {
  std::vector<std::pair<protocol::Player, ClubRole>> people;
  people.reserve(page.members.size());
  for (const protocol::ClubMember& member : page.members) people.emplace_back(member.player, member.role);
  for (const protocol::Player& player : page.applicants.value_or(std::vector<protocol::Player>()))
    people.emplace_back(player, ClubRole::applicant);
  for (const protocol::Player& player : page.barred.value_or(std::vector<protocol::Player>()))
    people.emplace_back(player, ClubRole::barred);
  return people;
}

}  // namespace

/// A name comes first, since one of eight letters could pass for a code.
ClubCode club_meant(Client& client, const std::string& club) {
  if (is_club_link(club)) return ClubInvite::parse(club).code;
  const auto found = client.query<protocol::Clubs>(protocol::ListClubs{printable(club)});
  const auto code = ClubCode::parse(trimmed(club));
  const auto is_it = [&](const protocol::ClubSummary& each) { return each.club == code; };
  if (code && std::ranges::any_of(found.own, is_it)) return *code;
  for (const auto* list : {&found.own, &found.listed}) {
    const auto is_called = [&](const protocol::ClubSummary& each) { return is_same_name(club, each.name); };
    if (std::ranges::count_if(*list, is_called) > 1)
      throw std::runtime_error(fmt::format("several clubs are called {}: give the code", quote(club)));
    if (const auto named = std::ranges::find_if(*list, is_called); named != list->end()) return named->club;
  }
  if (!code)
    throw std::runtime_error(fmt::format(
        "no club that you can see is called {}: give its whole name, its code or its link", quote(club)));
  return *code;
}

protocol::ClubPage page_of(Client& client, ClubCode club) {
  const auto news = client.query<ClubNews>(protocol::AskClub{{club}});
  if (!news.page) throw std::runtime_error(why::club_members_only().message);
  return *news.page;
}

int season_meant(Client& client, ClubCode club, const std::string& season) {
  const std::vector<protocol::SeasonSummary> seasons = page_of(client, club).seasons;
  if (seasons.empty())
    throw std::runtime_error(
        "the club has no season yet: an organiser makes one with othello club new-season");
  for (const protocol::SeasonSummary& each : seasons) {
    if (season.empty() || is_same_name(season, each.name)) return each.season;
  }
  if (const auto number = number_in<int>(season); number && *number > 0) return *number;
  throw std::runtime_error("the club has no season called " + quote(season));
}

std::string time_zone_of(Client& client, std::optional<ClubCode> club) {
  return club ? page_of(client, *club).time_zone : protocol::own_time_zone();
}

void list_clubs(const Invocation& how, const std::string& search) {
  const auto found = signed_in(how.identity)->query<protocol::Clubs>(protocol::ListClubs{printable(search)});
  std::string text;
  for (const auto& [title, list] : {std::pair{"Yours", &found.own}, {"Listed", &found.listed}}) {
    text += fmt::format("{}: {}\n", title, list->size());
    for (const protocol::ClubSummary& club : *list) text += club_line(club, how.style);
  }
  if (found.own.empty())
    text +=
        "To join one: club join NAME. Its organisers can then enter you in its events.\nTo found one: club "
        "new NAME\n";
  how.report(found, text);
}

void found_club(const Invocation& how, protocol::CreateClub request) {
  if (!request.time_zone) request.time_zone = protocol::own_time_zone();
  const auto client = signed_in(how.identity);
  report_club(how, *client, client->query<ClubNews>(request));
}

void show_club(const Invocation& how, const std::string& club, bool has_all_events) {
  const auto client = signed_in(how.identity);
  auto news = client->query<ClubNews>(protocol::AskClub{{club_meant(*client, club)}, club_key_in(club)});
  while (has_all_events && news.page && news.page->has_older) {
    std::vector<protocol::ClubEvent>& past = news.page->past;
    const auto older =
        client->query<ClubNews>(protocol::AskClub{{news.club}, {}, static_cast<int>(past.size())})
            .page.value_or(protocol::ClubPage{});
    past.insert(past.end(), older.past.begin(), older.past.end());
    news.page->has_older = older.has_older;
  }
  report_club(how, *client, news);
}

void change_club(const Invocation& how, const std::string& club, protocol::ChangeClub request) {
  const auto client = signed_in(how.identity);
  request.club = club_meant(*client, club);
  report_club(how, *client, client->query<ClubNews>(request));
}

void join_club(const Invocation& how, const std::string& club) {
  const auto client = signed_in(how.identity);
  const auto news =
      client->query<ClubNews>(protocol::JoinClub{{club_meant(*client, club)}, club_key_in(club)});
  how.report(news, fmt::format("{}{}ts organisers can enter you in its events. To leave: {} club leave {}\n",
                               club_line(news, how.style),
                               news.role == ClubRole::applicant ? "Once you are let in, i" : "I",
                               how.command(), news.club.text()));
}

void leave_club(const Invocation& how, const std::string& club) {
  const auto client = signed_in(how.identity);
  client->ask(protocol::LeaveClub{{club_meant(*client, club)}});
  how.tell("You are not in the club any more.\n");
}

void delete_club(const Invocation& how, const std::string& club, bool is_agreed) {
  const auto client = signed_in(how.identity);
  const auto news = client->query<ClubNews>(protocol::AskClub{{club_meant(*client, club)}});
  if (!is_agreed &&
      (::isatty(STDIN_FILENO) != 1 ||
       next_line(club_line(news, how.style) + "Delete it, with its seasons? Type yes: ") != "yes"))
    throw std::runtime_error("nothing is deleted; --yes deletes it without asking");
  client->ask(protocol::DeleteClub{{news.club}});
  how.tell("The club is deleted. Its past events remain.\n");
}

void end_series(const Invocation& how, const std::string& club, const std::string& event) {
  const auto client = signed_in(how.identity);
  const ClubCode code = club_meant(*client, club);
  const std::vector<protocol::SeriesNews> all = page_of(*client, code).series;
  const auto is_called = [&](const protocol::SeriesNews& series) { return is_same_name(event, series.name); };
  const auto series = std::ranges::count_if(all, is_called) == 1
                          ? std::ranges::find_if(all, is_called)->series
                          : TournamentInvite::parse(event).code;
  const auto news = client->query<ClubNews>(protocol::EndSeries{{code}, series});
  if (news.page && news.page->series.size() == all.size())
    throw std::runtime_error(quote(event) + " is not one of the club's weekly events");
  how.report(news, "It will not be repeated. The coming one stays; tournament finish calls that off.\n");
}

void set_roles(const Invocation& how, const std::string& club, const std::vector<std::string>& names,
               const RoleChange& change) {
  const auto client = signed_in(how.identity);
  const ClubCode code = club_meant(*client, club);
  const auto people = people_on(page_of(*client, code));
  std::vector<protocol::Player> chosen;
  for (const std::string& name : names) {
    const auto found = std::ranges::find_if(people, [&](const auto& each) {
      return is_same_name(name.substr(name.starts_with('@') ? 1 : 0), each.first.name);
    });
    if (found == people.end())
      throw std::runtime_error(
          fmt::format("nobody called {} is in the club, or has asked to join", quote(name)));
    if (found->second != change.to && std::ranges::count(change.from, found->second) == 0)
      throw std::runtime_error(fmt::format("that is not for {}, whose role is: {}", quote(found->first.name),
                                           word(found->second)));
    chosen.push_back(found->first);
  }
  for (const protocol::Player& player : chosen)
    how.report(client->query<ClubNews>(protocol::SetClubRole{{code}, player.id, change.to}),
               fmt::format("@{} {}.\n", how.style.safe(player.name), change.outcome));
}

void show_season(const Invocation& how, const std::string& club, const std::string& season) {
  const auto client = signed_in(how.identity);
  const ClubCode code = club_meant(*client, club);
  const auto news =
      client->query<protocol::SeasonNews>(protocol::AskSeason{{code}, season_meant(*client, code, season)});
  how.report(news, season_text(news, how.style));
}

void set_season(const Invocation& how, const std::string& club, const std::string& season,
                protocol::SetSeason request) {
  const auto client = signed_in(how.identity);
  request.club = club_meant(*client, club);
  if (!season.empty()) request.season = season_meant(*client, request.club, season);
  const auto news = client->query<protocol::SeasonNews>(request);
  how.report(news, season_text(news, how.style));
}

void delete_season(const Invocation& how, const std::string& club, const std::string& season) {
  const auto client = signed_in(how.identity);
  const ClubCode code = club_meant(*client, club);
  const auto found =
      client->query<protocol::SeasonNews>(protocol::AskSeason{{code}, season_meant(*client, code, season)});
  how.report(client->query<ClubNews>(protocol::DeleteSeason{{code}, found.season}),
             fmt::format("The season {} is deleted. Its events remain.\n", how.style.safe(found.name)));
}

}  // namespace othello::cli
