#include "engine/text/decoder.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello {
namespace {

/// Null for an unknown name. ICU would also take a file's path, or options after a comma.
UConverter* open_converter(const std::string& encoding) {
  const auto is_plain = [](char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '-' || letter == '_' || letter == ':' ||
           letter == '.';
  };
  UErrorCode status = U_ZERO_ERROR;
  if (!std::ranges::all_of(encoding, is_plain) || ucnv_countAliases(encoding.c_str(), &status) == 0)
    return nullptr;
  return ucnv_open(encoding.c_str(), &status);
}

void mark_undecodable(const void* /*context*/, UConverterToUnicodeArgs* output, const char* /*bytes*/,
                      int /*size*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(output, u"\uFFFF", 1, 0, status);
}

}  // namespace

bool Decoder::knows(const std::string& encoding) {
  return icu::LocalUConverterPointer(open_converter(encoding)).isValid() != 0;
}

std::string Decoder::by_mark(std::string_view start, const std::string& otherwise) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string mark(start.substr(0, 4));
  const char* stated =
      ucnv_detectUnicodeSignature(mark.c_str(), static_cast<int>(mark.size()), nullptr, &status);
  return stated != nullptr ? stated : otherwise;
}

Decoder::Decoder(std::string encoding)
    : encoding_(std::move(encoding)), converter_(open_converter(encoding_), ucnv_close) {
  if (!converter_) throw std::invalid_argument("there is no encoding called " + quote(encoding_));
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(), mark_undecodable, nullptr, nullptr, nullptr, &status);
}

std::string Decoder::decode(std::string_view bytes, bool is_last) {
  // No encoding gives more than two UTF-16 units for a byte; the rest is for bytes kept from the last call.
  std::u16string units((2 * bytes.size()) + 64, u'\0');
  char16_t* output = units.data();
  const char* input = bytes.empty() ? "" : bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &output, output + units.size(), &input, input + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  std::string text;
  icu::UnicodeString(/*isTerminated=*/0, units.data(), static_cast<int>(output - units.data()))
      .toUTF8String(text);
  return U_FAILURE(status) != 0 ? text.append(undecodable) : text;
}

}  // namespace othello
