#include "server/model/tournament/player_list.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <unordered_set>

#include <fmt/format.h>

#include "engine/records/roster_rows.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::tournament {
namespace {

/// Empty if the row is no player.
std::string stored_line(const records::RosterRow& row) try {
  protocol::Registration player = split_name(row.cell(1));
  player.wof_id = number_in<std::int64_t>(row.cell(0));
  player.country = row.cell(3);
  player.validate();
  const std::string family = player.family_name.value_or("");
  const std::string given = player.given_name.value_or("");
  const std::string words = search_words(family + " " + given);
  // The lines of a rating file begin with an id too, and a rating without its brackets is no name.
  const std::string_view last_word = std::string_view(words).substr(words.rfind(' ') + 1);
  if (player.id() == 0 || family.empty() || words.empty() || is_digit(words[1]) ||
      (last_word.size() > 2 && std::ranges::all_of(last_word, is_digit)))
    return {};
  // Ratings can be negative, which seeds like none.
  const int rating = std::clamp(number_in<int>(row.cell(2)).value_or(0), 0, 9999);
  return fmt::format("{} {}\t{}\t{}\t{}\t{}\n", words, player.id(), player.country.value_or(""), rating,
                     family, given);
} catch (const protocol::Refusal&) {
  return {};
}

ListedPlayer player_on(std::string_view line) {
  ListedPlayer player{take_until(line, '\t')};
  player.id = number_in<std::int64_t>(player.words.substr(player.words.rfind(' ') + 1)).value_or(0);
  player.country = take_until(line, '\t');
  player.rating = number_in<int>(take_until(line, '\t')).value_or(0);
  player.family_name = take_until(line, '\t');
  player.given_name = line;
  return player;
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  for (text = after_any(text); !text.empty();) words.emplace_back(take_until(text, ' '));
  return words;
}

/// The list has Müller as MULLER or as MUELLER.
std::string with_umlauts_spelt_out(std::string_view name) {
  CodePoints points;
  for (const CodePoint point : code_points(nfkc(name))) {
    points.push_back(point);
    if (std::u32string_view(U"äöüÄÖÜ").find(static_cast<char32_t>(point)) != std::u32string_view::npos)
      points.push_back('e');
  }
  return utf8_of(points);
}

/// It may run on into the next word, as "oneill" does in O'NEILL.
bool has_beginning(std::string_view words, std::string_view beginning) {
  for (auto space = words.find(' '); space != std::string_view::npos; space = words.find(' ', space + 1)) {
    std::size_t matched = 0;
    for (const char letter : words.substr(space)) {
      if (letter == ' ') continue;
      if (letter != beginning[matched]) break;
      if (++matched == beginning.size()) return true;
    }
  }
  return false;
}

}  // namespace

Outcome<ReadList> read_player_list(std::string_view bytes, const std::string& encoding) try {
  constexpr int most_notes = 10;
  const records::RosterRows rows =
      records::federation_rows(records::decoded_text(bytes, encoding), most_listed_players + 1);
  if (std::ssize(rows) > most_listed_players + 1) return why::list_too_long(most_listed_players);
  ReadList list;
  int left_out = 0;
  std::unordered_set<std::string> ids;
  for (const records::RosterRow& row : std::span(rows).subspan(1)) {
    if (const std::string line = stored_line(row); !line.empty() && ids.insert(row.cell(0)).second) {
      list.text += line;
      ++list.outcome.players;
    } else if (++left_out <= most_notes) {
      list.outcome.notes.push_back(
          protocol::Error::of(why::list_line_left_out(row.line, trimmed(row.cell(0) + " " + row.cell(1)))));
    }
  }
  if (list.outcome.players <= left_out) return why::not_a_player_list();
  if (left_out > most_notes)
    list.outcome.notes.push_back(protocol::Error::of(why::list_more_left_out(left_out - most_notes)));
  return list;
} catch (const records::RosterProblem& problem) {
  return why::undecodable(problem.text);
}

protocol::RosterLine ListedPlayer::as_entrant() const {
  protocol::RosterLine line;
  line.registration.update({id, std::string(country), {}, std::string(family_name), std::string(given_name)});
  line.name = protocol::fitted_name(line.registration.full_name());
  if (rating > 0) line.rating = rating;
  return line;
}

std::vector<ListedPlayer> players_in(std::string_view list) {
  std::vector<ListedPlayer> players;
  while (!list.empty()) players.push_back(player_on(take_until(list, '\n')));
  return players;
}

std::vector<ListedPlayer> search_list(std::string_view list, std::string_view typed) {
  const std::vector<std::string> wanted = words_in(search_words(typed));
  const std::vector<std::string> in_german = words_in(search_words(with_umlauts_spelt_out(typed)));
  std::vector<ListedPlayer> found;
  while (!list.empty() && !wanted.empty()) {
    const std::string_view line = take_until(list, '\n');
    const auto is_there = [words = line.substr(0, line.find('\t'))](const std::string& beginning) {
      return has_beginning(words, beginning);
    };
    if (std::ranges::all_of(wanted, is_there) ||
        (in_german != wanted && std::ranges::all_of(in_german, is_there)))
      found.push_back(player_on(line));
  }
  const std::string first = " " + (wanted.empty() ? "" : wanted.front());
  const auto id = number_in<std::int64_t>(first.substr(1));
  std::ranges::sort(found, {}, [&, whole_word = first + " "](const ListedPlayer& player) {
    return std::tuple(player.id != id, !player.words.starts_with(whole_word),
                      !player.words.starts_with(first), -player.rating, player.words);
  });
  return found;
}

std::string search_words(std::string_view name) {
  std::string words;
  bool begins_word = true;
  for (const char letter : without_case_or_accents(protocol::in_plain_latin(nfkc(name)))) {
    const bool is_part = is_letter(letter) || is_digit(letter) || !is_ascii({&letter, 1});
    if (is_part && begins_word) words += ' ';
    if (is_part) words += letter;
    begins_word = !is_part;
  }
  return words;
}

protocol::Registration split_name(std::string_view name) {
  name = trimmed(name);
  const auto parts = [](std::string_view family, std::string_view given) {
    protocol::Registration names;
    names.update({.family_name = std::string(trimmed(family)), .given_name = std::string(trimmed(given))});
    return names;
  };
  if (const auto comma = name.find(','); comma != std::string_view::npos)
    return parts(name.substr(0, comma), name.substr(comma + 1));
  const auto space = is_east_asian(name) ? name.find(' ') : name.rfind(' ');
  if (space == std::string_view::npos) return parts(name, "");
  if (is_east_asian(name)) return parts(name.substr(0, space), name.substr(space));
  std::string capitals;
  std::string others;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string word(take_until(rest, ' '));
    const bool is_initial = word.size() < 2 || word.ends_with('.');
    (!is_initial && word == protocol::in_capitals(word) ? capitals : others) += word + " ";
  }
  if (!capitals.empty() && !others.empty()) return parts(capitals, others);
  return parts(name.substr(space), name.substr(0, space));
}

}  // namespace othello::tournament
