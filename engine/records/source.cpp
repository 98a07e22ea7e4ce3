#include "engine/records/source.hpp"

#include <algorithm>
#include <utility>

#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr std::size_t block = 16384;
constexpr std::string_view byte_order_mark = "\uFEFF";

}  // namespace

void Source::read_as_text() {
  const std::string bytes(peek(block));
  buffer_.clear();
  start_ = 0;
  is_text_ = true;
  decoder_ = Decoder::if_utf16(bytes);
  append_text(bytes);
}

void Source::append_text(std::string_view bytes) {
  const std::string decoded = decoder_ ? decoder_->decode(bytes, /*is_last=*/!input_) : std::string();
  for (const char letter : decoder_ ? decoded : bytes) {
    const bool ends_crlf = std::exchange(follows_return_, letter == '\r') && letter == '\n';
    if (!ends_crlf) buffer_ += letter == '\r' ? '\n' : letter;
  }
}

std::string_view Source::peek(std::size_t size) {
  while (buffer_.size() - start_ < size && input_) {
    buffer_.erase(0, std::exchange(start_, 0));
    std::string bytes(block, '\0');
    input_.read(bytes.data(), block);
    bytes.resize(input_.gcount());
    is_text_ ? append_text(bytes) : void(buffer_ += bytes);
  }
  return std::string_view(buffer_).substr(start_);
}

std::string_view Source::peek_line() {
  for (std::size_t searched = 0;;) {
    const std::string_view text = peek(searched + 1);
    const std::size_t end = std::min(text.find('\n', searched), text.size());
    if (end > longest_record) {
      skip_line();
      throw Broken::too_long();
    }
    if (end < text.size() || text.size() == searched) return text.substr(0, end);
    searched = text.size();
  }
}

void Source::skip(std::size_t size) {
  const std::string_view skipped = std::string_view(buffer_).substr(start_, size);
  if (is_text_) line_ += static_cast<int>(std::ranges::count(skipped, '\n'));
  start_ += skipped.size();
  offset_ += skipped.size();
}

void Source::skip_line() {
  tabs_ = 0;
  for (const int line = line_; line == line_ && !is_at_end();) {
    const std::string_view text = peek(1);
    skip(std::min(text.find('\n'), text.size()) + 1);
  }
}

int Source::skip_blanks() {
  const int first = line_;
  for (;;) {
    const std::string_view text = peek(byte_order_mark.size());
    const std::size_t size =
        text.starts_with(byte_order_mark) ? byte_order_mark.size() : text.size() - after_any(text).size();
    if (size == 0) return line_ - first;
    constexpr std::size_t most_tabs = 1000;
    for (const char blank : text.substr(0, size)) {
      if (blank == '\n') tabs_ = 0;
      if (blank == '\t' && tabs_ < most_tabs) ++tabs_;
    }
    skip(size);
  }
}

}  // namespace othello::records
