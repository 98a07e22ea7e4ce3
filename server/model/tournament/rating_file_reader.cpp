#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include "engine/records/roster_rows.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/rating_file.hpp"
#include "server/model/tournament/rating_file_lines.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {
namespace {

using Lines = RatingFileLines;

/// Takes "14/03/2026" off `text`, and what parts it from the next.
std::optional<std::chrono::year_month_day> take_date(std::string_view& text) {
  std::array<unsigned, 3> parts{};
  for (unsigned& part : parts) {
    const std::string_view digits = leading(text, is_digit);
    part = digits.size() <= 4 ? number_in<unsigned>(digits).value_or(0) : 0;
    text = after_any(text.substr(digits.size()), " ./-");
  }
  if (parts[0] > 31) std::swap(parts[0], parts[2]);
  if (parts[0] > 31 || parts[1] > 12 || parts[2] < 1900) return std::nullopt;
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(parts[2])),
                                         std::chrono::month(parts[1]), std::chrono::day(parts[0])};
  return date.ok() ? std::optional(date) : std::nullopt;
}

std::string text_of(std::chrono::year_month_day date) {
  return fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

class RatingFileReader {
 public:
  explicit RatingFileReader(Lines lines) : lines_(std::move(lines)) {}

  ReadTournament read() {
    if (lines_.games.empty()) throw why::elo_without_games();
    read_heading();
    read_players();
    read_rounds();
    read_totals();
    if (lines_.players.empty()) order_by_results();
    find_bracket();
    return {std::move(event_), std::move(notes_)};
  }

 private:
  void note(const protocol::Refusal& remark) {
    constexpr std::size_t most_notes = 30;
    if (notes_.size() < most_notes) notes_.push_back(protocol::Error::of(remark));
  }

  /// Cut to the length of a tournament's name.
  protocol::Omittable<std::string> header(const std::string& name) {
    constexpr std::size_t longest = 60;
    std::string text = lines_.headers[name];
    std::ranges::replace(text, '\t', ' ');
    if (text.empty()) return std::nullopt;
    return protocol::clean_detail(printable(cut_to(text, longest)), name);
  }

  void read_heading() {
    event_.name = header("tournament").value_or("?");
    event_.status = Status::finished;
    event_.takes_entries = false;
    event_.is_imported = true;
    event_.settings = {.terms = {.first = Color::black}, .is_over_the_board = true};
    protocol::EventOptions& options = event_.settings.options;
    options.host_country = header("country");
    options.sender = header("sender");
    std::string_view days = lines_.headers["date"];
    if (days.empty()) return;
    const auto first = take_date(days);
    if (!first) return note(why::elo_bad_date(lines_.headers["date"]));
    options.date = text_of(*first);
    if (const auto last = take_date(days); last > first) options.last_date = text_of(last.value_or(*first));
    // At noon, so that it is that day in every time zone but the outermost.
    event_.created_at = std::max<game::WallTime>(std::chrono::sys_days(*first), {}) + std::chrono::hours(12);
  }

  void read_players() {
    for (const Lines::Player& player : lines_.players) {
      seeds_[player.details.id()] = static_cast<Seed>(event_.entrants.size());
      event_.entrants.push_back({.name = protocol::fitted_name(player.details.full_name()),
                                 .rating = player.rating,
                                 .registration = player.details,
                                 .has_new_id = player.is_new});
    }
    for (const Lines::Game& game : lines_.games) {
      for (const std::int64_t id : {game.ids.black, game.ids.white}) {
        if (seeds_.emplace(id, event_.entrants.size()).second)
          event_.entrants.push_back({.name = std::to_string(id), .registration = {id}});
      }
    }
    if (std::ssize(event_.entrants) > protocol::most_entrants) refuse_as_too_large();
    if (const auto unnamed = event_.entrants.size() - lines_.players.size(); unnamed > 0)
      note(why::elo_unnamed_players(unnamed));
  }

  [[noreturn]] static void refuse_as_too_large() {
    throw why::elo_too_large(protocol::most_entrants, Lines::most_rounds, Lines::most_games);
  }

  void read_rounds() {
    std::set<Seed> seated;
    bool is_guessed = false;
    bool is_added = false;
    for (Lines::Game& game : lines_.games) {
      const auto [black, white] = game.board.players = {seeds_.at(game.ids.black), seeds_.at(game.ids.white)};
      const bool is_marked = event_.rounds.empty() || game.follows_mark || game.is_added != is_added;
      is_added = game.is_added;
      if (is_marked || seated.contains(black) || seated.contains(white)) {
        if (std::ssize(event_.rounds) == Lines::most_rounds) refuse_as_too_large();
        is_guessed |= !is_marked && !is_added;
        event_.rounds.emplace_back();
        event_.settings.rounds += is_added ? 0 : 1;
        seated.clear();
      }
      seated.insert({black, white});
      event_.rounds.back().boards.push_back(game.board);
    }
    // PAPP's usual constant.
    event_.settings.brightwell = event_.settings.rounds < 8 ? 0 : 6;
    if (is_guessed) note(why::elo_rounds_guessed());
    const auto count =
        std::ranges::count_if(lines_.games, [](const Lines::Game& game) { return game.board.lacks_discs; });
    if (count > 0) note(why::elo_without_discs(count));
    lacks_discs_ = count > 0;
  }

  /// The rounds without a game of theirs, those next to their games first.
  std::vector<int> free_rounds(Seed seed) const {
    std::vector<int> free;
    std::vector<int> played;
    for (int index = 0; index < event_.settings.rounds; ++index) {
      const auto has_them = [seed](const Board& board) { return board.seat_of(seed).has_value(); };
      (std::ranges::any_of(event_.rounds[index].boards, has_them) ? played : free).push_back(index);
    }
    if (played.empty()) return free;
    std::ranges::sort(free, {}, [&](int index) {
      return std::pair(std::max({played.front() - index, index - played.back(), 0}), index);
    });
    return free;
  }

  /// What a player's totals have beyond their games.
  struct Surplus {
    int wins = 0;
    std::optional<int> discs;
  };

  /// The discs of a bye, by those who have one win to account for. With all 64, that was a forfeit.
  void find_bye_discs(const std::vector<Surplus>& surpluses) {
    std::map<int, int> votes;
    for (const auto& [wins, discs] : surpluses) {
      if (wins == 1 && discs && *discs >= 0 && *discs < Square::count) ++votes[*discs];
    }
    if (!votes.empty())
      event_.settings.options.bye_discs =
          std::ranges::max_element(votes, {}, &std::pair<const int, int>::second)->first;
  }

  /// As many as leave the rest to be forfeits, or else as the discs allow.
  int byes_in(const Surplus& surplus) const {
    const int each = event_.options().discs_for_a_bye();
    if (!surplus.discs) return surplus.wins;
    for (int byes = surplus.wins; byes >= 0; --byes) {
      if ((byes * each) + ((surplus.wins - byes) * Square::count) == *surplus.discs) return byes;
    }
    return each == 0 ? surplus.wins : std::min(surplus.wins, *surplus.discs / each);
  }

  /// A bye has no line, and shows only in a player's totals. A round has one at most.
  void give_byes(const std::vector<Total>& by_games) {
    std::vector<Surplus> surpluses;
    for (Seed seed = 0; seed < std::ssize(lines_.players); ++seed) {
      const Lines::Player& stated = lines_.players[seed];
      surpluses.push_back({(stated.half_points.value_or(0) - by_games[seed].half_points) / 2});
      if (stated.discs && !lacks_discs_) surpluses.back().discs = *stated.discs - by_games[seed].discs;
    }
    find_bye_discs(surpluses);
    std::multimap<std::size_t, Seed> by_choice;
    for (Seed seed = 0; seed < std::ssize(surpluses); ++seed) {
      if (byes_in(surpluses[seed]) > 0) by_choice.emplace(free_rounds(seed).size(), seed);
    }
    for (const auto& [choice, seed] : by_choice) {
      int left = byes_in(surpluses[seed]);
      for (const int index : free_rounds(seed)) {
        if (event_.rounds[index].byes.empty() && left-- > 0) event_.rounds[index].byes.push_back(seed);
      }
    }
  }

  void read_totals() {
    give_byes(totals_of(event_));
    const std::vector<Total> totals = totals_of(event_);
    for (Seed seed = 0; seed < std::ssize(lines_.players); ++seed) {
      const Lines::Player& stated = lines_.players[seed];
      const int half_points =
          stated.half_points.value_or(totals[seed].half_points) - totals[seed].half_points;
      const int discs = lacks_discs_ ? 0 : stated.discs.value_or(totals[seed].discs) - totals[seed].discs;
      Entrant& entrant = event_.entrants[seed];
      const std::string name = fmt::format("{} ({})", entrant.name, entrant.registration.id());
      if (half_points < 0 || discs < 0) {
        note(why::elo_totals_lower(name));
      } else if (half_points > 0 || discs > 0) {
        note(why::elo_totals_higher(name));
        entrant.extra_half_points = half_points;
        entrant.extra_discs = discs;
      }
    }
  }

  /// For a file that gives no ranking.
  void order_by_results() {
    event_.is_imported = false;
    const std::vector<Total> standings = standings_before_finals(event_);
    event_.is_imported = true;
    const std::vector<Entrant> unordered = std::exchange(event_.entrants, {});
    std::vector<Seed> places(unordered.size());
    for (const Total& total : standings) {
      places[total.seed] = static_cast<Seed>(event_.entrants.size());
      event_.entrants.push_back(unordered[total.seed]);
    }
    for (Round& round : event_.rounds) {
      for (Board& board : round.boards)
        board.players = {places[board.players.black], places[board.players.white]};
    }
  }

  /// Where nothing else fits, a drawn game that the file says no more of went to the lower seed.
  bool fits_with_some_draw() {
    if (fits_its_bracket(event_)) return true;
    for (const Match& match : bracket_of(event_)) {
      if (match.games.size() != 1 || !match.lower) continue;
      const protocol::MatchNews::Game& game = match.games.front();
      Board& board = event_.rounds[game.round - 1].boards[game.board - 1];
      if (game.higher != game.lower || board.draw_goes_to) continue;
      board.draw_goes_to = board.seat_of(*match.lower);
      if (fits_its_bracket(event_)) return true;
      board.draw_goes_to.reset();
    }
    return false;
  }

  void find_bracket() {
    if (!event_.is_in_finals()) return;
    std::set<Seed> finalists;
    for (const Round& round : std::span(event_.rounds).subspan(event_.settings.rounds)) {
      for (const Board& board : round.boards) finalists.insert({board.players.black, board.players.white});
    }
    event_.finalists.assign(finalists.begin(), finalists.end());
    protocol::EventOptions& options = event_.settings.options;
    // Four finalists fit as a final and a match for third place, or else as semifinals.
    for (const auto& [size, has_third_place] :
         {std::pair{2, false}, {2, true}, {4, false}, {4, true}, {8, false}, {8, true}}) {
      options.finals = size;
      options.third_place = has_third_place;
      if (!fits_with_some_draw()) continue;
      const auto is_series = [](const Match& match) { return match.games.size() > 1; };
      options.best_of = std::ranges::any_of(bracket_of(event_), is_series) ? 3 : 1;
      return;
    }
    options.finals.reset();
    options.third_place.reset();
    event_.finalists.clear();
    note(why::elo_no_bracket());
  }

  Lines lines_;
  Tournament event_;
  std::map<std::int64_t, Seed> seeds_;
  bool lacks_discs_ = false;
  std::vector<protocol::Error> notes_;
};

}  // namespace

Outcome<ReadTournament> read_rating_file(std::string_view bytes, const std::string& encoding) try {
  return RatingFileReader(Lines::of(records::decoded_text(bytes, encoding))).read();
} catch (const records::RosterProblem& problem) {
  return why::undecodable(problem.text);
} catch (const protocol::Refusal& refusal) {
  return refusal;
}

}  // namespace othello::tournament
