// Drafts, entrants, the staff and the log.

#include "clients/cli/commands/directing.hpp"

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/commands/tournament_text.hpp"
#include "clients/cli/terminal/console.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

using protocol::TournamentCode;
using protocol::TournamentNews;

protocol::StaffNews staff_of(Client& client, TournamentCode code) {
  return client.query<protocol::StaffNews>(protocol::AskStaff{{code}});
}

std::string ruling_text(const protocol::Ruling& ruling, const Style& style) {
  // In the order of `RulingKind`.
  constexpr auto sentences =
      std::to_array<std::string_view>({"started the tournament",
                                       "published round {round}",
                                       "published round {round}, with pairings set by hand",
                                       "undid round {round}",
                                       "undid the start",
                                       "paused it",
                                       "let it go on",
                                       "finished the tournament",
                                       "undid the finish",
                                       "{board}: {score}",
                                       "{board}: {score}, as both players report",
                                       "{board}: restarted{score}",
                                       "{board}: moves attached",
                                       "added {player}",
                                       "withdrew {player}",
                                       "withdrew {player}, who missed two rounds",
                                       "brought {player} back",
                                       "changed the details of {player}",
                                       "{player} sits out round {round}",
                                       "{player} plays round {round} after all",
                                       "set the colours of round {round} by the choice of {player}",
                                       "named {player} a co-director",
                                       "removed the co-director {player}",
                                       "named the scorer {text}",
                                       "removed the scorer {text}",
                                       "changed {text}",
                                       "read the tournament from a rating file",
                                       "{player} took the place that was listed for {text}",
                                       "disqualified {player}",
                                       "made a ruling that this version does not know"});
  static_assert(sentences.size() == words(protocol::RulingKind{}).size());
  const auto name = [&](std::size_t index) {
    return index < ruling.players.size() ? style.safe(ruling.players[index].name) : "";
  };
  std::string score = ruling.score ? fmt::format("{}-{}", ruling.score->black, ruling.score->white) : "";
  if (ruling.forfeit) score += " by forfeit";
  if (ruling.was) score += fmt::format(" (was {}-{})", ruling.was->black, ruling.was->white);
  const int round = ruling.round.value_or(0);
  const std::string board =
      fmt::format("round {}, board {}, {} v {}", round, ruling.board.value_or(0), name(0), name(1));
  return fmt::format(fmt::runtime(sentences.at(static_cast<std::size_t>(ruling.kind))),
                     fmt::arg("round", round), fmt::arg("board", board), fmt::arg("score", score),
                     fmt::arg("player", name(0)), fmt::arg("text", style.safe(ruling.text.value_or(""))));
}

std::string author_of(const protocol::Ruling& ruling, const Style& style) {
  if (ruling.by_scorer) return "scorer " + style.safe(*ruling.by_scorer);
  if (!ruling.by) return "automatic";
  return (ruling.by->member ? "@" : "") + style.safe(ruling.by->name);
}

}  // namespace

EventLink EventLink::parse(const std::string& text) {
  return {TournamentInvite::parse(text).code, key_in_link(text)};
}

std::optional<std::string> next_line(const std::string& prompt) {
  const bool is_typed = ::isatty(STDIN_FILENO) == 1;
  if (is_typed) std::cerr << prompt << std::flush;
  // One for all calls, since it may have read ahead.
  static const auto input = plain_console();
  if (const auto line = input->read_line(wait_for_input)) return std::string(trimmed(*line));
  if (is_typed) std::cerr << '\n';
  return std::nullopt;
}

void for_each_line(const std::function<std::optional<std::string>()>& next,
                   const std::function<void(const std::string&)>& take, bool can_retry) {
  int failures = 0;
  while (const auto line = next()) {
    try {
      if (!line->empty()) take(*line);
    } catch (const std::exception& failure) {
      warn(failure.what());
      ++failures;
    }
    std::cout.flush();
  }
  if (failures > 0 && (!can_retry || ::isatty(STDIN_FILENO) != 1))
    throw std::runtime_error(fmt::format("{} of those could not be taken", failures));
}

bool directs(Client& client, const TournamentNews& news) {
  const protocol::PlayerId self = client.welcome().player.id;
  if (self == news.director.id ||
      (news.co_directors && std::ranges::count(*news.co_directors, self, &protocol::Player::id) > 0))
    return true;
  return news.settings.club && std::ranges::any_of(client.query<protocol::Clubs>(protocol::ListClubs{}).own,
                                                   [&](const protocol::ClubSummary& club) {
                                                     return club.club == news.settings.club &&
                                                            club.role >= protocol::ClubRole::organiser;
                                                   });
}

std::string draft_text(const Invocation& how, Client& client, const TournamentNews& news) {
  const protocol::StaffNews staff = staff_of(client, news.tournament);
  if (!staff.draft)
    throw std::runtime_error(
        news.settings.options.has_drafts()
            ? "there is no draft just now: one comes with the start, and with each round's last result"
            : "there is no draft; to have one of each round: tournament set CODE --drafts");
  return fmt::format("{}To publish it: {} tournament publish {}\n",
                     pairings_text(news, staff.draft->round, staff.draft->pairings, how.style), how.command(),
                     news.tournament.text());
}

void edit_draft(const Invocation& how, TournamentCode code, std::optional<protocol::DraftAction> action,
                const std::vector<std::string>& names) {
  const auto client = signed_in(how.identity);
  TournamentNews news = news_of(*client, code);
  std::vector<protocol::PlayerId> players;
  players.reserve(names.size());
  for (const std::string& name : names) players.push_back(entrant_called(news, name));
  if (action) news = client->query<TournamentNews>(protocol::EditDraft{{code}, *action, players});
  if (action == protocol::DraftAction::publish)
    return how.report(news, pairings_text(news, news.round, news.pairings, how.style));
  how.report(staff_of(*client, code), draft_text(how, *client, news));
}

void edit_entrants(const Invocation& how, TournamentCode code, const std::vector<std::string>& names,
                   const std::function<protocol::EditEntrant(const TournamentNews&)>& request) {
  const auto client = signed_in(how.identity);
  TournamentNews news = news_of(*client, code);
  std::vector<protocol::PlayerId> players;
  players.reserve(names.size());
  try {
    for (const std::string& name : names) players.push_back(entrant_called(news, name));
  } catch (const std::runtime_error& failure) {
    throw std::runtime_error(fmt::format("nothing was changed: {}", failure.what()));
  }
  if (players.empty()) players.push_back(client->welcome().player.id);
  for (const protocol::PlayerId player : players) {
    protocol::EditEntrant wanted = request(news);
    wanted.player = player;
    news = client->query<TournamentNews>(wanted);
  }
  std::string text;
  for (const protocol::Placing& placing : news.standings) {
    if (std::ranges::count(players, placing.player.id) > 0) text += entrant_text(news, placing, how.style);
  }
  how.report(news, text);
  if (news.has_draft && directs(*client, news)) how.tell(draft_text(how, *client, news));
}

void set_staff(const Invocation& how, const protocol::SetStaff& request) {
  const auto client = signed_in(how.identity);
  const TournamentCode code = request.tournament;
  const TournamentNews news =
      request.name.empty() ? news_of(*client, code) : client->query<TournamentNews>(request);
  if (request.remove && !directs(*client, news)) return how.report(news, "Removed.\n");
  const protocol::StaffNews staff = staff_of(*client, code);
  std::string text = fmt::format("Director: {}\n", how.style.nameplate(news.director));
  for (const protocol::Player& player : news.co_directors.value_or(std::vector<protocol::Player>()))
    text += fmt::format("Co-director: {}\n", how.style.nameplate(player));
  for (const auto& [name, key, relays] : staff.scorers)
    text += fmt::format("Scorer {}{}: {}/score#{}\n", how.style.safe(name),
                        relays ? ", who may relay moves" : "", link_to(how, *client, code), key.text());
  how.report(staff, text);
}

void list_player_links(const Invocation& how, TournamentCode code) {
  const auto client = signed_in(how.identity);
  Names names = names_in(news_of(*client, code), how.style);
  const protocol::StaffNews staff = staff_of(*client, code);
  std::string text = staff.keys.empty() ? "Every player has an account, and reports with that.\n" : "";
  for (const auto& [player, key] : staff.keys)
    text += fmt::format("{}/report#{}  {}\n", link_to(how, *client, code), key.text(), names[player]);
  how.report(staff, text);
}

void show_log(const Invocation& how, TournamentCode code) {
  const auto client = signed_in(how.identity);
  auto log = client->query<protocol::LogNews>(protocol::AskLog{{code}});
  while (!log.rulings.empty() && log.rulings.back().number > 1) {
    const auto older =
        client->query<protocol::LogNews>(protocol::AskLog{{code}, log.rulings.back().number}).rulings;
    if (older.empty()) break;
    log.rulings.insert(log.rulings.end(), older.begin(), older.end());
  }
  std::string text = log.rulings.empty() ? "There has been no ruling yet.\n" : "";
  for (const protocol::Ruling& ruling : std::vector(log.rulings.rbegin(), log.rulings.rend()))
    text += fmt::format("{:%Y-%m-%d %H:%M}  {}: {}\n", local_time(ruling.at), author_of(ruling, how.style),
                        ruling_text(ruling, how.style));
  how.report(log, text);
}

}  // namespace othello::cli
