#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <unicode/normalizer2.h>
#include <unicode/uniset.h>

namespace othello::protocol {

/// ICU fails only for want of memory or of its data, so a temporary of this is passed, and throws.
class IcuStatus {
 public:
  IcuStatus() = default;
  IcuStatus(const IcuStatus&) = delete;
  IcuStatus& operator=(const IcuStatus&) = delete;
  ~IcuStatus() noexcept(false) {
    if (U_FAILURE(code_) != 0) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(code_));
  }

  operator UErrorCode&() { return code_; }
  operator UErrorCode*() { return &code_; }

 private:
  UErrorCode code_ = U_ZERO_ERROR;
};

inline icu::UnicodeString to_icu(std::string_view utf8) {
  return icu::UnicodeString::fromUTF8(utf8);
}

inline std::string from_icu(const icu::UnicodeString& text) {
  std::string utf8;
  return text.toUTF8String(utf8);
}

/// Frozen, so that any thread may use it.
inline icu::UnicodeSet set_of(const char16_t* pattern) {
  icu::UnicodeSet set(pattern, IcuStatus());
  set.freeze();
  return set;
}

/// Unicode never changes how a character is normalised or folded, but a later version gives meaning to more
/// of them. Login keys and passwords are stored, so they use only these, and leave the others as they are.
inline const icu::UnicodeSet& unicode_15() {
  static const icu::UnicodeSet characters = set_of(u"[:Age=15.0:]");
  return characters;
}

inline const icu::Normalizer2& stable_nfkc() {
  static const icu::FilteredNormalizer2 form(*icu::Normalizer2::getNFKCInstance(IcuStatus()), unicode_15());
  return form;
}

}  // namespace othello::protocol
