#include "server/model/library/index.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <tuple>

#include <boost/endian/arithmetic.hpp>
#include <sodium.h>

#include "engine/text/ascii.hpp"

namespace othello::library {
namespace {

constexpr std::size_t longest_prefix = 24;

enum class Hashed : std::uint8_t { position, all, fingerprint, first_term };

/// SipHash, with a key for each kind of thing.
Key hash_of(std::string_view bytes, Hashed kind, int variant = 0) {
  std::array<unsigned char, crypto_shorthash_KEYBYTES> secret{};
  secret[0] = static_cast<unsigned char>(static_cast<int>(kind) + variant);
  std::array<unsigned char, crypto_shorthash_BYTES> digest{};
  crypto_shorthash(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                   secret.data());
  Key key = 0;
  for (const unsigned char byte : digest) key = key << 8U | byte;
  return key;
}

Key hash_of(std::uint64_t first, std::uint64_t second, Hashed kind) {
  const std::array<boost::endian::little_uint64_t, 2> numbers{first, second};
  return hash_of({reinterpret_cast<const char*>(numbers.data()), sizeof numbers}, kind);
}

/// `line` is the start of `game`.
Hit hit_at(const FiledGame& game, int number, const Game& line, const Canonical& position) {
  Hit hit = hit_of(game, number, position.side());
  const std::string_view rest = std::string_view(game.moves).substr(2 * line.moves().size());
  if (const auto next = Square::parse(rest.substr(0, 2))) hit.move = position.to_form(*next).index() & 63;
  return hit;
}

void for_each_position(const FiledGame& game, const auto& visit) {
  Game line = game.replayed(0);
  visit(line);
  for (std::string_view rest = game.moves; !rest.empty(); rest.remove_prefix(2)) {
    if (!line.play(Square::parse(rest.substr(0, 2)).value_or(Square()))) return;
    visit(line);
  }
}

void post_words(std::vector<Posting>& postings, std::string_view words, Term::Field field, const Hit& hit) {
  const auto continues_a_letter = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80;
  };
  while (!words.empty()) {
    const std::string_view word = take_until(words, ' ');
    postings.push_back({key_of({field, word}), hit});
    for (std::size_t size = 1; size <= std::min(word.size(), longest_prefix); ++size) {
      if (size == word.size() || size == longest_prefix || !continues_a_letter(word[size]))
        postings.push_back({key_of({field, word.substr(0, size), true}), hit});
    }
  }
}

bool has_term(std::string_view words, const Term& term) {
  while (!words.empty()) {
    const std::string_view word = take_until(words, ' ');
    if (term.is_prefix ? word.starts_with(term.word.substr(0, longest_prefix)) : word == term.word)
      return true;
  }
  return false;
}

/// Files differ in whether the family name comes first.
std::string in_any_order(std::string_view words) {
  std::set<std::string_view> sorted;
  while (!words.empty()) sorted.insert(take_until(words, ' '));
  std::string text;
  for (const std::string_view word : sorted) text.append(word) += ' ';
  return text;
}

}  // namespace

Key key_of(const Canonical& position) {
  return hash_of(position.own(), position.other(), Hashed::position);
}

Key key_of(const Term& term) {
  return hash_of(term.is_prefix ? term.word.substr(0, longest_prefix) : term.word, Hashed::first_term,
                 (2 * static_cast<int>(term.field)) + static_cast<int>(term.is_prefix));
}

Key key_of_all() {
  return hash_of("", Hashed::all);
}

Hit hit_of(const FiledGame& game, int number, Color side) {
  Hit hit{.game = number, .year = static_cast<std::uint16_t>(game.year), .is_white = side == Color::white};
  if (!game.black_score) return hit;
  const int lead = ((2 * *game.black_score) - Square::count) * (side == Color::black ? 1 : -1);
  hit.ending = lead > 0 ? Ending::win : Ending::loss;
  if (lead == 0) hit.ending = Ending::draw;
  return hit;
}

std::optional<Hit> hit_in(const FiledGame& game, int number, const Canonical& position) {
  const Game line = game.replayed(Squares{position.own() | position.other()}.size());
  const Canonical reached(line.position());
  if (!reached.is_image_of(position)) return std::nullopt;
  return hit_at(game, number, line, reached);
}

void add_hits_in(std::vector<Hit>& hits, const FiledGame& game, int number, const Term& term) {
  if (term.field == Term::Field::event) {
    if (has_term(game.event_words, term)) hits.push_back(hit_of(game, number));
    return;
  }
  for (const Color color : both_colors) {
    if (has_term(game.player_words[color], term)) hits.push_back(hit_of(game, number, color));
  }
}

std::vector<Posting> postings_of(std::span<const FiledGame> games, int first) {
  std::vector<Posting> postings;
  for (int number = first; const FiledGame& game : games) {
    for_each_position(game, [&](const Game& line) {
      const Canonical position(line.position());
      postings.push_back({key_of(position), hit_at(game, number, line, position)});
    });
    for (const Color color : both_colors)
      post_words(postings, game.player_words[color], Term::Field::player, hit_of(game, number, color));
    post_words(postings, game.event_words, Term::Field::event, hit_of(game, number));
    postings.push_back({key_of_all(), hit_of(game, number++)});
  }
  const auto place = [](const Posting& posting) {
    return std::tuple(posting.key, posting.hit.game, posting.hit.side());
  };
  std::ranges::sort(postings, {}, place);
  const auto repeated = std::ranges::unique(postings, {}, place);
  postings.erase(repeated.begin(), repeated.end());
  return postings;
}

Fingerprint Fingerprint::of(const FiledGame& game) {
  std::uint64_t chain = 0;
  for_each_position(game, [&chain](const Game& line) {
    chain = hash_of(chain, key_of(Canonical(line.position())), Hashed::fingerprint);
  });
  if (game.player_words == ByColor<std::string>{}) return {chain, chain};
  const Color first = game.replayed(0).turn();
  const std::string facts = in_any_order(game.player_words[first]) + "/" +
                            in_any_order(game.player_words[opponent(first)]) + std::to_string(game.year);
  return {chain, hash_of(chain, hash_of(facts, Hashed::fingerprint), Hashed::fingerprint)};
}

}  // namespace othello::library
