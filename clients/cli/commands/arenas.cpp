#include "clients/cli/commands/arenas.hpp"

#include <set>
#include <stdexcept>

#include <fmt/format.h>
#include <poll.h>

#include "clients/cli/commands/arena_text.hpp"
#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/tournament_text.hpp"
#include "clients/cli/connection/patience.hpp"

namespace othello::cli {
namespace {

/// Stays with an arena through lost connections.
class ArenaVisit {
 public:
  ArenaVisit(const Invocation& how, std::unique_ptr<Client> client, protocol::TournamentCode code, bool plays)
      : how_(how), about_{code}, plays_(plays), client_(std::move(client)) {}

  void run() {
    keep_attending(how_, client_, [this] {
      const auto game = wait_for_game();
      if (!game) return false;
      client_->ask(protocol::LeaveTournament{about_});
      said_.clear();
      const bool has_ended =
          play(how_, *console_, std::move(client_), protocol::Join{{*game}}, /*until_the_end=*/true);
      played_.insert(*game);
      return has_ended;
    });
    if (!plays_ || has_ended(news_.status)) return;
    if (!is_paused()) signed_in(how_.identity)->ask(protocol::Withdraw{about_});
    how_.tell(fmt::format("You are paused, and keep your points. To go on: {} tournament play {}\n",
                          how_.command(), about_.tournament.text()));
  }

 private:
  bool is_paused() const { return own_ && own_->placing.has_withdrawn; }

  std::optional<protocol::GameCode> wait_for_game() {
    game_.reset();
    client_->ask(protocol::WatchTournament{about_}, [this](const Incoming& incoming) { take(incoming); });
    while (!was_interrupted() && !has_ended(news_.status)) {
      if (plays_ && game_) return game_;
      if (plays_ && is_paused()) break;
      pollfd socket{client_->descriptor(), POLLIN, 0};
      if (const auto incoming = client_->receive()) {
        take(*incoming);
      } else {
        ::poll(&socket, 1, 500);
      }
    }
    return std::nullopt;
  }

  void take(const Incoming& incoming) {
    throw_if_dismissed(incoming);
    const auto note_game = [this](std::optional<protocol::GameCode> game) {
      if (game && !played_.contains(*game)) game_ = game;
    };
    if (const auto* started = incoming.as<protocol::GameStarted>();
        started != nullptr && started->tournament == about_.tournament) {
      note_game(started->game);
    } else if (const auto* place = incoming.as<protocol::ArenaPlace>()) {
      if (how_.as_json) print_json(*place);
      own_ = *place;
      note_game(place->game);
    } else if (const auto* news = incoming.as<protocol::TournamentNews>()) {
      if (how_.as_json) print_json(*news);
      show(*news);
    }
  }

  /// All of it at each stage, and in between a line whenever that changes.
  void show(const protocol::TournamentNews& news) {
    const bool is_new_stage =
        news_.name.empty() || news.status != news_.status || news.is_paused != news_.is_paused;
    news_ = news;
    if (is_new_stage) how_.tell("\n" + tournament_text(news, how_.style));
    std::string line = fmt::format("{} entered so far.", news.entrant_count);
    if (news.status != protocol::Status::waiting) {
      line = plays_ && own_ ? place_text(news, own_->placing) : leaders_text(news);
      if (plays_ && !has_ended(news.status) && !game_ && !is_paused())
        line += " Waiting for an opponent; Ctrl-C pauses.";
    }
    if (std::exchange(said_, line) == line || line.empty() || (is_new_stage && !plays_)) return;
    const auto left = news.arena ? news.arena->ends_in : std::nullopt;
    how_.tell((left ? clock_text(*left) + " left. " : "") + line + "\n");
  }

  std::string leaders_text(const protocol::TournamentNews& news) const {
    std::string text;
    for (const protocol::Placing& placing :
         std::span(news.standings).first(std::min<std::size_t>(news.standings.size(), 3))) {
      const bool is_league = news.settings.system == protocol::System::league;
      if (placing.rank > 0)
        text += fmt::format("{}{}. {} {}", text.empty() ? "" : ", ", placing.rank,
                            how_.style.safe(placing.player.name),
                            is_league && placing.arena ? placing.arena->performance : placing.points);
    }
    return text;
  }

  const Invocation& how_;
  protocol::AboutTournament about_;
  bool plays_;
  std::unique_ptr<Client> client_;
  std::unique_ptr<Console> console_ = console_for(how_);
  protocol::TournamentNews news_;
  std::optional<protocol::ArenaPlace> own_;
  std::optional<protocol::GameCode> game_;
  /// The arena may not have heard of the last one's end yet.
  std::set<protocol::GameCode> played_;
  std::string said_;
};

}  // namespace

protocol::TournamentNews with_all_standings(Client& client, protocol::TournamentNews news) {
  if (!news.arena) return news;
  const Page page = client.get("/api/v1/tournaments/" + news.tournament.text());
  if (page.status != 200) throw_refusal(page);
  const auto message = protocol::read_server_message(page.body);
  const auto* whole = message ? std::get_if<protocol::TournamentNews>(&*message) : nullptr;
  return whole != nullptr ? *whole : news;
}

void show_scorecard(const Invocation& how, protocol::TournamentCode code, const std::string& name) {
  const auto client = signed_in(how.identity);
  const protocol::PlayerId player = entrant_called(with_all_standings(*client, news_of(*client, code)), name);
  const auto card = client->query<protocol::Scorecard>(protocol::AskScorecard{{code}, player});
  how.report(card, scorecard_text(card, how.style));
}

void show_league(const Invocation& how) {
  const auto client = signed_in(how.identity);
  const auto news = with_all_standings(*client, news_of(*client, protocol::league_code));
  how.report(
      news,
      tournament_text(news, how.style) + head_to_head_text(news.standings, how.style) +
          "\nTo take part: OTHELLO_TOKEN=TOKEN othello bot --league --engine COMMAND --protocol PROTOCOL\n");
}

void attend_arena(const Invocation& how, std::unique_ptr<Client> client, protocol::TournamentCode code,
                  bool plays) {
  ArenaVisit(how, std::move(client), code, plays).run();
}

}  // namespace othello::cli
