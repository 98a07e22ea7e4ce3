#include "engine/text/decoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>

#include <iconv.h>

namespace othello {

Decoder::Decoder(void* converter, std::size_t unit) : converter_(converter, iconv_close), unit_(unit) {}

std::optional<Decoder> Decoder::from(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (std::bit_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  return Decoder(converter, encoding.starts_with("UTF-16") ? 2 : 1);
}

std::optional<Decoder> Decoder::if_utf16(std::string_view start) {
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return from("UTF-16");
  // Without a byte-order mark, ASCII shows by a zero in every other byte.
  const auto alternates = [start](std::size_t zero) {
    return start[zero] == 0 && start[zero + 2] == 0 && start[1 - zero] != 0 && start[3 - zero] != 0;
  };
  if (start.size() >= 4 && alternates(1)) return from("UTF-16LE");
  if (start.size() >= 4 && alternates(0)) return from("UTF-16BE");
  return std::nullopt;
}

std::string Decoder::decode(std::string_view bytes, bool is_last) {
  pending_ += bytes;
  char* input = pending_.data();
  std::size_t unread = pending_.size();
  std::string text;
  while (unread > 0) {
    std::array<char, 1024> piece{};
    char* output = piece.data();
    std::size_t room = piece.size();
    const bool has_stopped = iconv(converter_.get(), &input, &unread, &output, &room) == std::size_t(-1);
    const int cause = has_stopped ? errno : 0;
    text.append(piece.data(), output);
    if (cause == EINVAL && !is_last) break;
    if (cause == 0 || cause == E2BIG) continue;
    text += "\uFFFD";
    const std::size_t skipped = std::min(unit_, unread);
    input += skipped;
    unread -= skipped;
  }
  pending_.erase(0, pending_.size() - unread);
  return text;
}

}  // namespace othello
