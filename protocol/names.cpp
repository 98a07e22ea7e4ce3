#include "protocol/names.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include <unicode/locid.h>
#include <unicode/translit.h>
#include <unicode/uspoof.h>
#include <unicode/uversion.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/icu.hpp"

namespace othello::protocol {
namespace {

using icu::UnicodeString;

/// Unicode may change which characters are ignorable or spaces, so the keys' are spelt out.
const icu::UnicodeSet& invisible() {
  static const icu::UnicodeSet set = set_of(
      uR"([\u00AD\u034F\u061C\u115F\u1160\u17B4\u17B5\u180B-\u180F\u200B-\u200F\u202A-\u202E\u2060-\u2064)"
      uR"(\u2066-\u206F\u3164\uFE00-\uFE0F\uFEFF\uFFA0\U0001BCA0-\U0001BCA3\U0001D173-\U0001D17A\U000E0001)"
      uR"(\U000E0020-\U000E007F\U000E0100-\U000E01EF])");
  return set;
}

/// Those that NFKC leaves.
const icu::UnicodeSet& blanks() {
  static const icu::UnicodeSet set = set_of(uR"([\u0020\u1680\u2800])");
  return set;
}

UnicodeString without(const icu::UnicodeSet& unwanted, const UnicodeString& text) {
  UnicodeString kept;
  for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    if (unwanted.contains(text.char32At(at)) == 0) kept.append(text.char32At(at));
  }
  return kept;
}

UnicodeString plain_form(const UnicodeString& text) {
  return stable_nfkc().normalize(without(invisible(), text), IcuStatus());
}

/// A letter at a time, so that a Greek iota subscript becomes an iota before accents are put in order.
UnicodeString folded(const UnicodeString& text) {
  UnicodeString small;
  for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    UnicodeString letter(text.char32At(at));
    if (unicode_15().contains(text.char32At(at)) != 0) letter.foldCase();
    // Normalising can uncover more to fold: the script capital H becomes an H.
    small +=
        letter[0] < 0x80 || unicode_15().containsAll(letter) == 0 ? letter : plain_form(letter).foldCase();
  }
  return plain_form(small);
}

UnicodeString skeleton(const UnicodeString& text) {
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(IcuStatus()));
  UnicodeString bones;
  uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, bones, IcuStatus());
  return bones;
}

}  // namespace

std::string name_key(std::string_view name) {
  return from_icu(without(blanks(), folded(to_icu(name))));
}

std::string person_key(std::string_view name) {
  if (is_east_asian(name)) return name_key(name);
  std::string key = from_icu(folded(to_icu(name)).trim());
  const auto extra = std::ranges::unique(key, [](char one, char next) { return one == ' ' && next == ' '; });
  key.erase(extra.begin(), extra.end());
  return key;
}

std::string in_plain_latin(std::string_view name) {
  if (is_ascii(name)) return std::string(name);
  static thread_local const std::unique_ptr<icu::Transliterator> plain(
      icu::Transliterator::createInstance("Latin-ASCII", UTRANS_FORWARD, IcuStatus()));
  UnicodeString text = to_icu(name);
  plain->transliterate(text);
  return from_icu(text);
}

std::string in_capitals(std::string_view name) {
  return from_icu(to_icu(name).toUpper(icu::Locale::getRoot()));
}

std::string country_name(const std::string& code) {
  UnicodeString name;
  return from_icu(icu::Locale("", code.c_str()).getDisplayCountry(icu::Locale::getEnglish(), name));
}

Skeletons skeletons_of(std::string_view name) {
  static const icu::UnicodeSet unseen = set_of(uR"([[:Default_Ignorable_Code_Point:][:Z:]\u2800])");
  // The table turns 0 into a capital O, so what it gives is folded again.
  const auto of_folded = [](const UnicodeString& text) {
    return from_icu(without(unseen, folded(skeleton(folded(text)))));
  };
  const UnicodeString text = to_icu(name);
  return {of_folded(skeleton(plain_form(text))), of_folded(text)};
}

std::string skeleton_version() {
  std::array<std::uint8_t, U_MAX_VERSION_LENGTH> parts{};
  u_getVersion(parts.data());
  return std::to_string(parts[0]);
}

}  // namespace othello::protocol
