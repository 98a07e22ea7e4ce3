#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "protocol/names.hpp"
#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/player_list.hpp"
#include "server/model/tournament/rating_file.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {
namespace {

/// Where each country's ids begin, as PAPP's settings have them.
std::int64_t first_id_of(const std::string& country) {
  static const std::map<std::string, std::int64_t> thousands{
      {"JPN", 10},  {"USA", 20},  {"KOR", 30},  {"ITA", 40},  {"FRA", 50},  {"CHN", 60},  {"DEU", 70},
      {"FIN", 80},  {"ESP", 90},  {"GBR", 100}, {"CAN", 110}, {"NLD", 120}, {"POL", 130}, {"NOR", 140},
      {"SWE", 150}, {"MYS", 160}, {"HKG", 170}, {"IDN", 180}, {"THA", 190}, {"ISR", 200}, {"CZE", 210},
      {"DNK", 220}, {"HRV", 230}, {"SRB", 235}, {"CHE", 240}, {"SGP", 250}, {"AUS", 260}, {"BEL", 270},
      {"ARG", 280}, {"BRA", 290}, {"GRC", 300}, {"AUT", 310}, {"RUS", 320}, {"ISL", 330}, {"MEX", 340},
      {"IND", 350}, {"BLR", 360}, {"ROU", 370}, {"PAK", 380}, {"IRN", 390}, {"BGR", 400}, {"CIV", 410}};
  constexpr std::int64_t elsewhere = 9;
  const auto block = thousands.find(country);
  return 1000 * (block == thousands.end() ? elsewhere : block->second);
}

/// A comma would begin the next field, and a percent sign a comment.
std::string as_field(std::string_view text) {
  std::string plain = protocol::in_plain_latin(text);
  std::erase_if(plain, [](char letter) { return is_any_of(",%<>", letter); });
  return plain;
}

std::string with_day_first(std::string_view date) {
  return fmt::format("{}/{}/{}", date.substr(8, 2), date.substr(5, 2), date.substr(0, 4));
}

std::string file_name_of(const Tournament& tournament) {
  std::string name = tournament.first_day();
  std::erase(name, '-');
  for (const char letter : "_" + protocol::in_plain_latin(tournament.name)) {
    if (is_letter(letter) || is_digit(letter)) {
      name += letter;
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return (is_any_of(name, '_') ? name : name + "_" + tournament.code.text()) + ".ELO";
}

class RatingFileWriter {
 public:
  RatingFileWriter(const Tournament& tournament, const Profiles& profiles,
                   const std::optional<std::string>& list)
      : tournament_(tournament),
        profiles_(profiles),
        has_list_(list.has_value()),
        ids_(tournament.entrants.size()) {
    if (list) listed_ = players_in(*list);
    for (const ListedPlayer& player : listed_) {
      by_id_.emplace(player.id, &player);
      by_name_.emplace(player.words.substr(0, player.words.rfind(' ')), &player);
    }
    for (const Entrant& entrant : tournament.entrants) taken_.insert(entrant.registration.id());
  }

  RatingFile write() {
    if (tournament_.status != Status::finished) lack(why::missing_finish());
    if (tournament_.settings.is_paired()) lack(why::missing_single_games());
    const auto is_open = [](const Match& match) { return !match.winner; };
    if (tournament_.status == Status::finished && std::ranges::any_of(bracket_of(tournament_), is_open))
      lack(why::missing_finals());
    const std::set<Seed> playing = check_results();
    std::string players = "%        ID, NAME, Firstname, COUNTRY, score, disc-count, rating\n";
    for (const Total& total : standings_before_finals(tournament_)) {
      // Nobody gets an id for a tournament in which they played no game.
      if (playing.contains(total.seed) || tournament_.entrants[total.seed].registration.id() > 0)
        players += player_line(total);
    }
    if (has_newcomers_ && !has_list_) lack(why::missing_list());
    std::string text = heading();
    for (const protocol::Error& gap : missing_) text += "% Missing: " + gap.message + "\n";
    text += (missing_.empty() ? "" : "\n") + players;
    for (int index = 0; index < std::ssize(tournament_.rounds); ++index) {
      if (index < tournament_.settings.rounds) text += fmt::format("\n%Round: {}\n\n", index + 1);
      if (index == tournament_.settings.rounds) text += "\n%%Added results\n";
      for (const Board& board : tournament_.rounds[index].boards) text += game_line(board);
    }
    return {file_name_of(tournament_), std::move(text), std::move(missing_)};
  }

 private:
  void lack(const protocol::Refusal& what) { missing_.push_back(protocol::Error::of(what)); }

  /// Gives those who have played.
  std::set<Seed> check_results() {
    std::set<Seed> playing;
    for (int index = 0; index < std::ssize(tournament_.rounds); ++index) {
      int open = 0;
      for (const Board& board : tournament_.rounds[index].boards) {
        open += !board.score || board.was_cut_short ? 1 : 0;
        if (board.was_played()) playing.insert({board.players.black, board.players.white});
      }
      if (open > 0) lack(why::missing_results(index + 1, open));
    }
    return playing;
  }

  /// Unless it is given, the one of most players, which is only sure if all have the same.
  std::string host_country() {
    if (const auto& given = tournament_.options().host_country) return *given;
    if (countries_.size() != 1) lack(why::missing_host_country());
    if (countries_.empty()) return {};
    return protocol::country_name(
        std::ranges::max_element(countries_, {}, &std::pair<const std::string, int>::second)->first);
  }

  std::string heading() {
    const protocol::EventOptions& options = tournament_.options();
    if (tournament_.is_imported && !options.date) lack(why::missing_date());
    std::string days = with_day_first(tournament_.first_day());
    if (options.last_date && options.last_date != options.date)
      days += " - " + with_day_first(*options.last_date);
    return protocol::in_plain_latin(
        fmt::format("%%Tournament: {}\n%%Country: {}\n%%Date: {}\n%%Sender: {}\n\n", tournament_.name,
                    host_country(), days, options.sender.value_or(profiles_.at(tournament_.director).name)));
  }

  /// The entrant's details, with the list's where they have none, and else with the likeliest from their
  /// name.
  protocol::Registration details_of(const Entrant& entrant) const {
    protocol::Registration details =
        split_name(entrant.is_in_person() ? entrant.name : profiles_.at(entrant.id).name);
    const auto listed = by_id_.find(entrant.registration.id());
    if (listed != by_id_.end()) details = listed->second->as_entrant().registration;
    if (entrant.registration.family_name) details.given_name.reset();
    details.update(entrant.registration);
    return details;
  }

  void check_id(const Entrant& entrant, const protocol::Registration& details, const std::string& name) {
    const std::string family = details.family_name.value_or("");
    if (const auto listed = by_id_.find(details.id()); listed != by_id_.end()) {
      const ListedPlayer& player = *listed->second;
      // An account's name, or one in another script, tells nothing.
      const std::string own = search_words(entrant.registration.family_name.value_or(entrant.name));
      if (is_ascii(own) && !own.empty() && own.find(search_words(player.family_name)) == std::string::npos)
        lack(why::missing_in_list(player.id, player.as_entrant().name, name));
    }
    if (details.id() > 0) {
      if (has_list_ && !by_id_.contains(details.id()) && !tournament_.is_imported)
        lack(why::missing_from_list(details.id(), name));
      return;
    }
    if (const auto id = listed_id_of(details)) {
      lack(why::missing_listed_id(name, *id));
    } else if (!details.wof_id) {
      lack(why::missing_id(name));
    }
    // A newcomer's id comes from their country's block.
    if (const auto& code = details.country;
        code && (code->size() != 3 || protocol::country_name(*code) == *code))
      lack(why::missing_known_country(*code, name));
    const bool are_guessed = !entrant.registration.family_name && !is_any_of(name, ',');
    if (are_guessed || !details.given_name || !is_ascii(as_field(family + *details.given_name)))
      lack(why::missing_names(name));
  }

  /// Of somebody in the list who could be this player, and has not entered.
  std::optional<std::int64_t> listed_id_of(const protocol::Registration& details) const {
    const std::string words =
        search_words(details.family_name.value_or("") + " " + details.given_name.value_or(""));
    for (auto [each, end] = by_name_.equal_range(words); each != end; ++each) {
      const ListedPlayer& player = *each->second;
      if (!taken_.contains(player.id) &&
          details.country.value_or(std::string(player.country)) == player.country)
        return player.id;
    }
    return std::nullopt;
  }

  std::int64_t new_id(const std::string& country) {
    has_newcomers_ = true;
    std::int64_t id = first_id_of(country);
    while (by_id_.contains(id) || !taken_.insert(id).second) ++id;
    return id;
  }

  /// An account's rating on this site is not the federation's.
  int rating_of(const Entrant& entrant) const {
    if (entrant.registration.id() == 0) return 0;
    if (entrant.is_in_person() && (entrant.rating > 0 || tournament_.is_imported)) return entrant.rating;
    const auto listed = by_id_.find(entrant.registration.id());
    return listed == by_id_.end() ? 0 : listed->second->rating;
  }

  std::string player_line(const Total& total) {
    const Entrant& entrant = tournament_.entrants[total.seed];
    const protocol::Registration details = details_of(entrant);
    const std::string name = profile_of(profiles_, entrant).name;
    check_id(entrant, details, name);
    if (details.country) {
      ++countries_[*details.country];
    } else {
      lack(why::missing_country(name));
    }
    const std::string country = details.country.value_or("?");
    const bool is_new = details.id() == 0;
    ids_[total.seed] = is_new ? new_id(country) : details.id();
    return fmt::format("%_% {}{:6}, {}, {}, {}, {:>2}, {:02}, {}\n", is_new || entrant.has_new_id ? '+' : ' ',
                       ids_[total.seed], protocol::in_capitals(as_field(details.family_name.value_or(""))),
                       as_field(details.given_name.value_or("")), country, total.half_points / 2.0,
                       total.discs, rating_of(entrant));
  }

  /// A game that was not played must not be rated. A forfeit is a comment, which tells a reader who won a
  /// match.
  std::string game_line(const Board& board) const {
    if (!board.score || board.is_unplayed() || ids_[board.players.black] == 0 ||
        ids_[board.players.white] == 0)
      return {};
    const auto [black, white] = *board.score;
    const char sign = std::string_view("<=>")[std::clamp(black - white, -1, 1) + 1];
    if (board.is_forfeit)
      return fmt::format("% Forfeit: {} {} {}\n", ids_[board.players.black], sign, ids_[board.players.white]);
    return fmt::format(
               "{:6} {} {:6}{}\n", ids_[board.players.black],
               board.lacks_discs ? std::string{sign} : fmt::format("({:02}){}({:02})", black, sign, white),
               ids_[board.players.white], board.lacks_colors ? "" : " B") +
           draw_line(board);
  }

  /// Without it, a reader takes a drawn final for the higher seed's.
  std::string draw_line(const Board& board) const {
    if (!board.draw_goes_to || !board.score || board.score->black != board.score->white) return {};
    const Color winner = *board.draw_goes_to;
    const auto place = [&](Color color) {
      return std::ranges::find(tournament_.finalists, board.players[color]);
    };
    if (place(winner) <= place(opponent(winner))) return {};
    return fmt::format("% The draw goes to: {}\n", ids_[board.players[winner]]);
  }

  const Tournament& tournament_;
  const Profiles& profiles_;
  bool has_list_;
  bool has_newcomers_ = false;
  std::vector<ListedPlayer> listed_;
  std::unordered_map<std::int64_t, const ListedPlayer*> by_id_;
  std::unordered_multimap<std::string_view, const ListedPlayer*> by_name_;
  std::set<std::int64_t> taken_;
  /// By seed.
  std::vector<std::int64_t> ids_;
  std::map<std::string, int> countries_;
  std::vector<protocol::Error> missing_;
};

}  // namespace

RatingFile write_rating_file(const Tournament& tournament, const Profiles& profiles,
                             const std::optional<std::string>& list) {
  return RatingFileWriter(tournament, profiles, list).write();
}

}  // namespace othello::tournament
