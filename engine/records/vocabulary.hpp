#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/color.hpp"

/// The words that people put around their moves and over their columns, in English, French, German, Spanish
/// and Japanese.
namespace othello::records {

/// In NFKC, with dashes, commas, discs and table borders as their ASCII likes. Whatever is interpreted goes
/// through this once. Names never do.
std::string plain_text(std::string_view text);

enum class Term : std::uint8_t {
  // clang-format off
  black, white, pass, turn, moves, opening, result, margin, ending, wins, loses, resigns, time, draw,
  round, event, site, date, year, notes,
  name, given, family, player, account, rating, rank, total, unrated, heading, versus,
  // clang-format on
  /// What a column may well be about, and is of no use here.
  other,
  filler,
};

/// What the words of a text mean, whatever their case, accents and order.
struct Wording {
  std::uint64_t terms = 0;
  int unknown_words = 0;
  /// The one that is named first.
  std::optional<Color> color;

  bool has(Term term) const { return (terms >> static_cast<unsigned>(term) & 1U) != 0; }
  bool has_any(std::initializer_list<Term> wanted) const;
  bool has_one_color() const { return has(Term::black) != has(Term::white); }
  /// Whether the words that are known, fillers aside, are all among these.
  bool keeps_to(std::initializer_list<Term> allowed) const;
  /// The same, and no word is unknown.
  bool is_only(std::initializer_list<Term> allowed) const { return unknown_words == 0 && keeps_to(allowed); }
};

/// These take `plain_text`.
Wording wording_of(std::string_view text);
/// The letters that `text` begins with, up to a change between Latin and Japanese script.
std::string_view leading_word(std::string_view text);

}  // namespace othello::records
