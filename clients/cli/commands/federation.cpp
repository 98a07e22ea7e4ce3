// The federation's files: its list of players, and rating files.

#include <algorithm>
#include <iostream>
#include <stdexcept>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/tournament_text.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {
namespace {

/// Sends the file, tells the notes about it, and gives the rest of the answer.
nlohmann::json upload(const Invocation& how, const std::string& route, const std::string& file,
                      const std::string& encoding) {
  constexpr std::size_t mebibytes = 4;
  const std::string bytes = bytes_in(file, mebibytes << 20U);
  if (bytes.size() > mebibytes << 20U)
    throw std::runtime_error(fmt::format("the file is larger than {} MiB", mebibytes));
  const std::string path = fmt::format("/api/v1/import/{}?encoding={}", route,
                                       boost::urls::encode(encoding, boost::urls::unreserved_chars));
  const std::string token = signed_in(how.identity)->welcome().token;
  Page page = post(how.identity.destination, path, token, bytes);
  // A club's history may be more files than the server takes in a minute.
  for (int tries = 0; page.status == 429 && tries < 30; ++tries) {
    ::sleep(2);
    page = post(how.identity.destination, path, token, bytes);
  }
  if (page.status != 200) throw_refusal(page);
  if (how.as_json) std::cout << page.body << '\n';
  nlohmann::json answer = nlohmann::json::parse(page.body);
  for (const nlohmann::json& note : answer.at("notes"))
    warn(printable(file + ": " + note.at("message").get<std::string>()));
  return answer;
}

std::string listed_text(const protocol::RosterLine& player, const Style& style) {
  return style.safe(player.name + details_text(player.registration)) +
         (player.rating ? fmt::format(" {}", *player.rating) : "");
}

void pick(const Invocation& how, protocol::TournamentCode code, const std::string& text) {
  const auto client = signed_in(how.identity);
  auto found = client->query<protocol::FoundEntrants>(protocol::FindEntrants{{code}, printable(text)});
  if (!found.list)
    throw std::runtime_error("load the federation's list first: tournament load-players joueurs.txt");
  if (found.entrants.empty())
    throw std::runtime_error(fmt::format(
        "nobody in the list matches {}; for a newcomer: tournament add CODE NAME --newcomer --country FRA",
        quote(text)));
  const protocol::RosterLine& best = found.entrants.front();
  if (found.total > 1 && number_in<std::int64_t>(text) != best.registration.id()) {
    for (const protocol::RosterLine& each : found.entrants)
      std::cerr << "  " << listed_text(each, how.style) << '\n';
    throw std::runtime_error(
        fmt::format("{} players match {}: type more letters, or the id", found.total, quote(text)));
  }
  protocol::TournamentNews news = news_of(*client, code);
  const auto known = std::ranges::find(news.standings, best.registration.id(),
                                       [](const protocol::Placing& each) { return each.registration.id(); });
  // Picking a player again leaves what a director has edited about them.
  if (const bool is_new = known == news.standings.end(); is_new || known->has_withdrawn) {
    const protocol::RosterLine bare{.name = best.name, .registration = {.wof_id = best.registration.wof_id}};
    news =
        client->query<protocol::TournamentNews>(protocol::AddEntrants{{code}, {is_new ? best : bare}, true});
  }
  how.report(news, fmt::format("{} is in; {} so far.\n", listed_text(best, how.style), news.entrant_count));
}

/// Gives the texts one by one.
auto each_of(const std::vector<std::string>& texts) {
  return [next = texts.begin(), end = texts.end()]() mutable {
    return next == end ? std::nullopt : std::optional(*next++);
  };
}

}  // namespace

void load_player_list(const Invocation& how, const std::string& file, const std::string& encoding) {
  how.tell(fmt::format("The list has {} players. To enter some: {} tournament pick CODE\n",
                       upload(how, "players", file, encoding).at("players").get<int>(), how.command()));
}

void pick_entrants(const Invocation& how, protocol::TournamentCode code,
                   const std::vector<std::string>& texts) {
  const auto take = [&](const std::string& text) { pick(how, code, text); };
  if (texts.size() == 1) return take(texts.front());
  if (!texts.empty()) return for_each_line(each_of(texts), take, /*can_retry=*/false);
  for_each_line([] { return next_line("A few letters of a name, or an id (Ctrl-D stops): "); }, take);
}

void import_rating_files(const Invocation& how, const std::vector<std::string>& files,
                         const std::string& encoding) {
  const auto take = [&](const std::string& file) {
    try {
      const std::string code = upload(how, "elo", file, encoding).at("tournament");
      how.tell(how.style.safe(fmt::format("{}  {}", code, file)) + "\n");
    } catch (const std::runtime_error& failure) {
      throw std::runtime_error(fmt::format("{}: {}", printable(file), failure.what()));
    }
  };
  if (files.size() == 1) return take(files.front());
  for_each_line(each_of(files), take, /*can_retry=*/false);
}

void export_rating_file(const Invocation& how, protocol::TournamentCode code, bool anyway) {
  const auto client = signed_in(how.identity);
  const auto file = client->query<protocol::RatingFileNews>(protocol::CheckRatingFile{{code}});
  for (const protocol::Error& gap : file.missing) warn("missing: " + how.style.safe(gap.message));
  if (!file.missing.empty() && !anyway)
    throw std::runtime_error(
        "the rating file is not complete: see tournament edit and tournament set, or give --anyway");
  download(how, fmt::format("/api/v1/tournaments/{}.elo", code.text()), client->welcome().token);
  if (::isatty(STDERR_FILENO) == 1) warn("the federation expects the name " + how.style.safe(file.name));
}

}  // namespace othello::cli
