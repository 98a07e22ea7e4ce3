// The subcommands of `othello tournament`.

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/commands/arenas.hpp"
#include "clients/cli/commands/clubs.hpp"
#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/tournament_text.hpp"
#include "clients/cli/connection/patience.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::cli {

namespace {

using protocol::TournamentCode;
using protocol::TournamentNews;

/// Rated games are played out.
int boards_left_after_the_finish(const TournamentNews& news) {
  const auto is_open = [](const protocol::BoardNews& board) { return !board.score; };
  return has_ended(news.status) ? static_cast<int>(std::ranges::count_if(news.pairings.boards, is_open)) : 0;
}

/// Whether each word that is typed begins one of the name's.
bool begins_words_of(std::string_view typed, const std::string& name) {
  std::string words = " " + without_case_or_accents(name);
  std::string wanted = without_case_or_accents(printable(trimmed(typed)));
  for (std::string* text : {&words, &wanted})
    std::ranges::replace_if(*text, [](char letter) { return is_any_of("-(),@", letter); }, ' ');
  for (std::string_view rest = wanted; !rest.empty();) {
    if (words.find(" " + std::string(take_until(rest, ' '))) == std::string::npos) return false;
  }
  return !trimmed(wanted).empty();
}

/// Throws, with their names, if there are more than `most`.
std::vector<protocol::Player> shortened_to(const std::string& typed, std::vector<protocol::Player> players,
                                           std::size_t most) {
  std::erase_if(players,
                [&](const protocol::Player& player) { return !begins_words_of(typed, player.name); });
  if (players.size() <= most) return players;
  std::string names;
  for (const protocol::Player& player : players) names += (names.empty() ? "" : " or ") + quote(player.name);
  throw std::runtime_error(fmt::format("nobody called {} has entered: do you mean {}?", quote(typed), names));
}

/// Stays with a tournament through lost connections. It acts only on what the server last said.
class Attendance {
 public:
  Attendance(const Invocation& how, TournamentCode code, bool plays)
      : how_(how), about_{code}, plays_(plays), client_(signed_in(how.identity)) {}

  void run(std::optional<protocol::LinkKey> key) {
    const auto entered =
        plays_ ? client_->query<TournamentNews>(protocol::Enter{about_, key}) : TournamentNews{};
    if (entered.settings.terms.is_slow() && !entered.settings.is_over_the_board) {
      return how_.report(
          entered, fmt::format("{}You have entered, and need not stay. Your games will be in: {} waiting\n",
                               tournament_text(entered, how_.style), how_.command()));
    }
    if (entered.arena || (!plays_ && news_of(*client_, about_.tournament).arena))
      return attend_arena(how_, std::move(client_), about_.tournament, plays_);
    keep_attending(how_, client_, [this] {
      const auto game = wait_for_game();
      return game && play_at(*game);
    });
  }

 private:
  /// Nothing once the tournament is over, or the user has had enough.
  std::optional<protocol::GameCode> wait_for_game() {
    auto news = client_->query<TournamentNews>(protocol::WatchTournament{about_});
    for (bool is_fresh = true; !was_interrupted();) {
      if (is_fresh) show(news);
      for (const protocol::BoardNews& board : news.pairings.boards) {
        if (plays_ && board.is_live_for(client_->welcome().player.id) && board.game != played_)
          return board.game;
      }
      if (has_ended(news.status) && boards_left_after_the_finish(news) == 0) break;

      const auto incoming = client_->receive();
      pollfd socket{client_->descriptor(), POLLIN, 0};
      if (!incoming) ::poll(&socket, 1, 500);
      if (incoming) throw_if_dismissed(*incoming);
      const auto* newer = incoming ? incoming->as<TournamentNews>() : nullptr;
      is_fresh = newer != nullptr;
      if (is_fresh) news = *newer;
    }
    return std::nullopt;
  }

  bool play_at(protocol::GameCode game) {
    client_->ask(protocol::LeaveTournament{about_});
    const bool has_ended =
        play(how_, *console_, std::move(client_), protocol::Join{{game}}, /*until_the_end=*/true);
    played_ = game;
    how_.tell(has_ended ? "\nWaiting for the other boards. Ctrl-C leaves.\n"
                        : "You are still in the tournament; to leave it, use tournament withdraw.\n");
    return has_ended;
  }

  /// Not each result, which would be a screenful every few seconds.
  void show(const TournamentNews& news) {
    if (how_.as_json) print_json(news);
    const std::string stage =
        fmt::format("{} {} {} {}", progress_text(news), news.is_paused, news.next_round_in.has_value(),
                    news.round == 0 ? news.entrant_count : boards_left_after_the_finish(news));
    const std::string before = std::exchange(stage_, stage);
    if (before == stage) return;
    const bool is_new_entry = !before.empty() && news.status == protocol::Status::waiting;
    how_.tell(is_new_entry ? fmt::format("{} entered so far.\n", news.entrant_count)
                           : "\n" + tournament_text(news, how_.style));
  }

  const Invocation& how_;
  protocol::AboutTournament about_;
  bool plays_;
  std::unique_ptr<Client> client_;
  std::unique_ptr<Console> console_ = console_for(how_);
  /// The tournament may not have heard of its end yet.
  std::optional<protocol::GameCode> played_;
  std::string stage_;
};

}  // namespace

std::string site_url(const Invocation& how, const Client& client) {
  return how.style.safe(client.welcome().site.url.value_or(how.identity.destination.address.url()));
}

std::string link_to(const Invocation& how, const Client& client, TournamentCode code) {
  return site_url(how, client) + "/t/" + code.text();
}

void keep_attending(const Invocation& how, std::unique_ptr<Client>& client,
                    const std::function<bool()>& step) {
  catch_interrupts();
  for (bool goes_on = true; goes_on;) {
    try {
      if (!client) client = signed_in(how.identity);
      goes_on = step();
    } catch (const LinkError& loss) {
      client = signed_in_after(how, loss);
    } catch (const Refused& refusal) {
      if (!passes_with_time(refusal.code())) throw;
      client = signed_in_after(how, refusal);
    }
  }
}

void create_tournament(const Invocation& how, protocol::CreateTournament request, const Hosting& hosting) {
  const auto client = signed_in(how.identity);
  if (!hosting.club.empty()) request.club = club_meant(*client, hosting.club);
  if (!hosting.season.empty())
    request.season = season_meant(*client, request.club.value_or(protocol::ClubCode()), hosting.season);
  if (!hosting.start.empty())
    request.starts_at = parse_start(hosting.start, time_zone_of(*client, request.club));
  const auto news = client->query<TournamentNews>(request);
  const std::string link = link_to(how, *client, news.tournament);
  how.report(news, fmt::format("{}Players enter at {}\nor with: othello tournament play {}\n{}",
                               heading_text(news, how.style), link, link,
                               request.starts_at ? ""
                                                 : fmt::format("When all are in: {} tournament start {}\n",
                                                               how.command(), news.tournament.text())));
}

void list_tournaments(const Invocation& how, bool all) {
  const auto client = signed_in(how.identity);
  auto found = client->query<protocol::Tournaments>(protocol::ListTournaments{});
  for (bool has_more = all; has_more;) {
    const auto older =
        client->query<protocol::Tournaments>(protocol::ListTournaments{static_cast<int>(found.own.size())})
            .own;
    found.own.insert(found.own.end(), older.begin(), older.end());
    has_more = !older.empty();
  }
  std::string text;
  for (const auto& [title, list] : {std::pair{"You are invited to", &found.invited},
                                    {"Yours", &found.own},
                                    {"Open to all", &found.listed}}) {
    if (list == &found.invited && list->empty()) continue;
    text += fmt::format("{}: {}\n", title, list->size());
    for (const protocol::TournamentSummary& each : *list) text += summary_text(each, how.style);
  }
  if (!found.invited.empty())
    text += "To accept an invitation: tournament play CODE. To decline it: tournament withdraw CODE.\n";
  how.report(found, text);
}

void show_tournament(const Invocation& how, TournamentCode code, std::optional<int> round) {
  const auto client = signed_in(how.identity);
  const auto news = with_all_standings(*client, news_of(*client, code));
  if (!round) how.report(news, tournament_text(news, how.style));
  const int last = round.value_or(news.settings.all_at_once ? news.round : 0);
  for (int number = round.value_or(1); number <= last; ++number) {
    const auto found = client->query<protocol::RoundNews>(protocol::AskRound{{code}, number});
    how.report(found, (round ? "" : "\n") + pairings_text(news, number, found.pairings, how.style));
  }
}

void follow_tournament(const Invocation& how, TournamentCode code, bool plays,
                       std::optional<protocol::LinkKey> key) {
  Attendance(how, code, plays).run(key);
}

void direct_tournament(const Invocation& how, TournamentCode code,
                       const std::function<protocol::Request(const TournamentNews&)>& request) {
  const auto client = signed_in(how.identity);
  const auto look = [&] { return client->query<TournamentNews>(protocol::WatchTournament{{code}}); };
  const TournamentNews before = with_all_standings(*client, look());
  const protocol::Request wanted = request(before);
  auto news = client->query<TournamentNews>(wanted);
  // What is due at once is done before the next request is answered.
  if (news.next_round_in == protocol::Millis{} &&
      (news.round == 0 || news.settings.options.has_drafts() || news.has_draft))
    news = look();
  const bool ends_invitation =
      std::holds_alternative<protocol::Withdraw>(wanted) && news.invited.size() < before.invited.size();
  how.report(news,
             ends_invitation ? "The invitation is no longer open.\n" : tournament_text(news, how.style));
  if (news.has_draft && directs(*client, news)) how.tell(draft_text(how, *client, news));
}

void warn_of_repeats(const TournamentNews& news) {
  const auto most = news.rounds_without_repeats;
  if (!most) return;
  const std::string warning =
      fmt::format("with {} players, pairings repeat after round {}", count_to_pair(news), *most);
  if (::isatty(STDIN_FILENO) == 1)
    throw std::runtime_error(fmt::format("{}: start with --rounds {}, or with --rounds {} to play them all",
                                         warning, *most, news.settings.rounds));
  warn(warning);
}

protocol::PlayerId entrant_called(const TournamentNews& news, const std::string& name, bool may_be_short) {
  std::vector<protocol::Player> players;
  players.reserve(news.standings.size() + news.invited.size());
  for (const auto& list : {news.standings, news.absent.value_or(std::vector<protocol::Placing>())}) {
    for (const protocol::Placing& placing : list) {
      if (placing.registration.id() > 0 && number_in<std::int64_t>(name) == placing.registration.id())
        return placing.player.id;
      players.push_back(placing.player);
    }
  }
  for (const protocol::Player& player : news.invited) {
    if (std::ranges::count(players, player.id, &protocol::Player::id) == 0) players.push_back(player);
  }
  std::vector<protocol::Player> found;
  // Spaces count, unless nobody is found that way.
  for (const auto key_of : {protocol::person_key, protocol::name_key}) {
    if (!found.empty()) break;
    std::ranges::copy_if(players, std::back_inserter(found), [&](const protocol::Player& player) {
      return key_of(printable(name)) ==
                 (name.starts_with('@') && player.member ? "@" : "") + key_of(player.name) ||
             protocol::PlayerId::parse(name) == player.id;
    });
  }
  if (found.empty()) found = shortened_to(name, players, may_be_short ? 1 : 0);
  if (found.size() == 1) return found.front().id;
  std::string ids;
  for (const protocol::Player& player : found) ids += " " + player.id.text();
  throw std::runtime_error(
      found.empty() ? fmt::format("nobody called {} has entered", quote(name))
                    : "several have that name; in the order of the standings, their ids are" + ids);
}

void export_tournament(const Invocation& how, TournamentCode code, const std::string& extension) {
  if (extension != "csv") {
    const Page page = fetch(how.identity.destination, "/api/v1/tournaments/" + code.text(),
                            how.identity.keyring.current().token);
    const auto message = page.status == 200 ? protocol::read_server_message(page.body) : std::nullopt;
    const auto* news = message ? std::get_if<TournamentNews>(&*message) : nullptr;
    if (news != nullptr && news->recorded_games != news->real_games)
      warn(fmt::format("{} of the {} games on real boards have no moves, and are left out",
                       news->real_games.value_or(0) - news->recorded_games.value_or(0),
                       news->real_games.value_or(0)));
  }
  download(how, fmt::format("/api/v1/tournaments/{}.{}", code.text(), extension),
           how.identity.keyring.current().token);
}

}  // namespace othello::cli
