#include "tests/sim/official.hpp"

#include <algorithm>
#include <chrono>
#include <ranges>
#include <set>
#include <variant>

#include <fmt/format.h>

#include "server/model/tournament/finals.hpp"

namespace othello::sim {

using namespace protocol;

namespace {

constexpr int officials = 2;

std::string gist_of(const Ruling& ruling) {
  return fmt::format("{} {} {} {} {}", word(ruling.kind), ruling.round.value_or(0), ruling.board.value_or(0),
                     ruling.score.value_or(ByColor<int>{}).black, ruling.at.count());
}

void check_seats(const tournament::Tournament& event) {
  for (const tournament::Round& round : event.rounds) {
    std::set<tournament::Seed> seated(round.byes.begin(), round.byes.end());
    for (const tournament::Board& board : round.boards)
      seated.insert({board.players.black, board.players.white});
    if (seated.size() != (2 * round.boards.size()) + round.byes.size())
      throw Violation("a player is twice in a round");
  }
  if (!fits_its_bracket(event)) throw Violation("a game of the finals is not in the bracket");
}

/// Gives the last score that the log has for each round and board.
std::map<std::pair<int, int>, ByColor<int>> replay(const std::vector<Ruling>& newest_first) {
  std::map<std::pair<int, int>, ByColor<int>> scores;
  for (const Ruling& ruling : std::views::reverse(newest_first)) {
    const std::pair place(ruling.round.value_or(0), ruling.board.value_or(0));
    if (const auto& score = ruling.score) scores[place] = *score;
    if (ruling.kind == RulingKind::restart) scores.erase(place);
  }
  return scores;
}

/// By docs/federation.md, for a board of two members.
bool counts(const tournament::Board& board) {
  const bool is_ruled = board.by_director.black || board.by_director.white;
  if (board.agreed || (is_ruled && board.reports.black && board.reports.black == board.reports.white))
    return true;
  return board.score && board.was_played() && std::ranges::all_of(both_colors, [&](Color color) {
           return (*board.score)[color] < 32 || !board.by_director[color] ||
                  board.reports[opponent(color)] == board.score->black;
         });
}

/// Gives how many of the games must be rated.
int check_results(const tournament::Tournament& event, const std::vector<Ruling>& log) {
  const auto scores = replay(log);
  const bool has_finished = event.finished_at.has_value();
  int rated = 0;
  for (int round = 1; round <= std::ssize(event.rounds); ++round) {
    int number = 0;
    for (const tournament::Board& board : event.rounds[round - 1].boards) {
      const auto logged = scores.find({round, ++number});
      const bool has_officials = !event.entrants[board.players.black].is_in_person() &&
                                 !event.entrants[board.players.white].is_in_person();
      rated += has_finished && has_officials && counts(board) ? 1 : 0;
      if (!board.was_played()) continue;
      if (logged == scores.end() || logged->second != board.score)
        throw Violation("a result is not the one in the log");
    }
  }
  return rated;
}

}  // namespace

Official::Official(Events& events, Site& site, const Club& club, Venue& venue, int number)
    : events_(events), site_(site), club_(club), venue_(venue), number_(number) {
  act_later();
}

void Official::act_later() {
  events_.after(events_.between(100, 700), [this] {
    act();
    if (!club_.is_closing) act_later();
  });
}

void Official::send(const Request& request) {
  line_->machine->send(line_, request);
  if (events_.one_in(10)) line_->machine->send(line_, request);
}

void Official::on_message(const ServerMessage& message) {
  if (const auto* welcome = std::get_if<Welcome>(&message)) {
    token_ = welcome->token;
    is_welcomed_ = true;
  } else if (const auto* news = std::get_if<TournamentNews>(&message)) {
    if (!venue_.tournament) venue_.tournament = news->tournament;
    if (news->tournament == venue_.tournament) news_ = *news;
  } else if (const auto* staff = std::get_if<StaffNews>(&message)) {
    staff_ = *staff;
  } else if (const auto* log = std::get_if<LogNews>(&message)) {
    for (const Ruling& ruling : log->rulings) {
      if (venue_.rulings_seen.try_emplace(ruling.number, gist_of(ruling)).first->second != gist_of(ruling))
        throw Violation("a ruling that was read differs from what is stored");
    }
  } else if (const auto* error = std::get_if<Error>(&message); error != nullptr && !is_welcomed_) {
    // An earlier try may have registered them, unheard.
    Hello login{.name = fmt::format("Official {}", number_), .password = "a password"};
    if (error->code == ErrorCode::name_taken) return line_->machine->send(line_, login);
    line_->machine->cut(line_);
  }
}

void Official::act() {
  if (!line_ || line_->is_broken) {
    line_ = site_.connect();
    is_welcomed_ = false;
    news_.reset();
    if (!line_) return;
    line_->on_message = [this](const ServerMessage& message) { on_message(message); };
    const Hello first{
        .name = fmt::format("Official {}", number_), .password = "a password", .registers = true};
    return line_->machine->send(line_, token_.empty() ? first : Hello{.token = token_});
  }
  if (!is_welcomed_) return;
  if (!venue_.tournament) {
    CreateTournament request{.name = "Open", .rounds = 2, .over_the_board = true, .rest = Millis(500)};
    request.rated = true;
    request.options = {.drafts = !events_.one_in(4),
                       .check_in = events_.one_in(3),
                       .finals = 2 << events_.below(2),
                       .best_of = events_.one_in(2) ? 1 : 3,
                       .third_place = events_.one_in(2)};
    if (number_ == 0) send(request);
    return;
  }
  if (!news_) return send(WatchTournament{{*venue_.tournament}});
  const TournamentNews news = *news_;
  send(AskStaff{{news.tournament}});
  if (news.status == Status::waiting) return prepare(news);
  if (events_.one_in(2)) return move_on(news);
  if (events_.one_in(2) && !news.pairings.boards.empty()) return meddle_at_a_board(news);
  meddle(news);
}

PlayerId Official::anyone_in(const TournamentNews& news) {
  const std::vector<Placing>& list = news.absent && events_.one_in(4) ? *news.absent : news.standings;
  return list.empty() ? PlayerId() : list[events_.below(list.size())].player.id;
}

void Official::prepare(const TournamentNews& news) {
  const AboutTournament about{news.tournament};
  send(Enter{about});
  send(SetStaff{about, fmt::format("@Official {}", officials - 1)});
  send(SetStaff{about, "Scorer", true});
  const auto id = static_cast<std::int64_t>(1 + events_.below(4));
  send(AddEntrants{about, {{"Namesake", {}, {id, "FRA"}}}});
  for (const Placing& placing : news.standings) {
    if (!placing.checked_in && !events_.one_in(4))
      send(EditEntrant{about, placing.player.id, {}, {}, {}, true});
  }
  if (news.entrant_count >= 4 && events_.one_in(3)) send(DirectTournament{about, DirectorAction::start});
}

void Official::move_on(const TournamentNews& news) {
  const AboutTournament about{news.tournament};
  if (news.is_paused) send(DirectTournament{about, DirectorAction::resume});
  if (staff_.draft) send(EditDraft{about, DraftAction::publish, {}, staff_.draft->revision});
  for (const BoardNews& board : news.pairings.boards) {
    if (board.score || events_.one_in(3)) continue;
    const auto has_key = [&](const PlayerKey& each) {
      return each.player == board.black || each.player == board.white;
    };
    if (std::ranges::none_of(staff_.keys, has_key) && !events_.one_in(4)) {
      send(ReportResult{about, news.round, board.board, {40, 24}});
      continue;
    }
    const int discs = 24 + (8 * static_cast<int>(events_.below(3)));
    SetResult result{about, news.round, board.board, {discs, Square::count - discs}, SeenBoard{}};
    if (!staff_.scorers.empty() && events_.one_in(2)) result.key = staff_.scorers.front().key;
    send(result);
  }
}

void Official::meddle_at_a_board(const TournamentNews& news) {
  const AboutTournament about{news.tournament};
  const BoardNews& board = news.pairings.boards[events_.below(news.pairings.boards.size())];
  const ByColor<int> score = board.score.value_or(ByColor<int>{40, 24});
  const Game played = game_of(board.moves.value_or(""), std::nullopt);
  switch (events_.below(6)) {
    case 0: return send(RestartBoard{about, news.round, board.board});
    case 1: return send(SetResult{about, 1 + static_cast<int>(events_.below(news.round)), 1, {20, 44}});
    case 2:
      if (played.is_over()) return;
      return send(SetMoves{about, news.round, board.board,
                           played.transcript() + (*played.legal_moves().begin()).text(),
                           played.transcript()});
    default:
      if (score.black + score.white == 0) return;
      send(ReportResult{about, news.round, board.board, score});
      for (const auto& [player, key] : staff_.keys) {
        if (player == board.black || player == board.white)
          send(ReportResult{about, news.round, board.board, score, key});
      }
  }
}

void Official::meddle(const TournamentNews& news) {
  const AboutTournament about{news.tournament};
  EditEntrant edit{about, anyone_in(news)};
  const PlayerId other = anyone_in(news);
  switch (events_.below(12)) {
    case 0: return send(DirectTournament{about, DirectorAction::undo_round, {}, news.round});
    case 1:
      return send(
          DirectTournament{about, events_.one_in(8) ? DirectorAction::finish : DirectorAction::reopen});
    case 2: return send(EditDraft{about, DraftAction::bye, std::vector{other}});
    case 3:
    case 4:
      return send(EditDraft{about, events_.one_in(2) ? DraftAction::swap : DraftAction::pair,
                            std::vector{anyone_in(news), other}});
    case 5:
      if (events_.one_in(3)) send(Withdraw{about, other});
      return;
    case 6: edit.reinstate = edit.checked_in = true; break;
    case 7: edit.sit_out = news.round + 1; break;
    case 8: edit.choice = FinalsChoice{both_colors[events_.below(2)], events_.one_in(2)}; break;
    case 9: return send(CheckRatingFile{about});
    default: return send(AskLog{about});
  }
  send(edit);
}

void check_venue(const Site& site, const Venue& venue, sim::Tally& tally) {
  if (!venue.tournament) return;
  site.games().read([&, code = *venue.tournament](const ports::Tables& tables) {
    const auto event = tables.tournaments->find(code);
    if (!event) throw Violation("a tournament that was seen is not stored");
    const std::vector<Ruling> log = tables.tournaments->log_of(code, INT64_MAX, INT32_MAX);
    if (std::ssize(log) != event->log_size)
      throw Violation("the log differs from what is stored of its size");
    for (const auto& [number, gist] : venue.rulings_seen) {
      if (number > event->log_size || gist_of(log[event->log_size - number]) != gist)
        throw Violation("a ruling that was read is not stored");
    }
    check_seats(*event);
    const int rated = check_results(*event, log);
    for (int number = 0; number < officials; ++number) {
      const auto account = tables.accounts->member_called(fmt::format("Official {}", number));
      if (account && account->member && account->member->real_boards.tally.games() != rated)
        throw Violation("a rating for real boards does not count the games that it should");
    }
    for (const Ruling& ruling : log) ++tally["ruling: " + std::string(word(ruling.kind))];
    if (event->is_in_finals()) ++tally["finals"];
    if (rated > 0) ++tally["rated at a real board"];
  });
}

}  // namespace othello::sim
