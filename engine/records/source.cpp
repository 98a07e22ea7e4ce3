#include "engine/records/source.hpp"

#include <algorithm>
#include <utility>

#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr std::size_t block = 16384;
constexpr std::string_view byte_order_mark = "\uFEFF";

/// How far into an SGF game its encoding is looked for.
constexpr std::size_t longest_root = 4096;

/// Where the next GGF or SGF game or variation begins. No encoding has these two bytes inside a character.
std::size_t next_tree(std::string_view bytes, std::size_t from) {
  auto at = bytes.find('(', from);
  while (at != std::string_view::npos && !after_any(bytes.substr(at + 1, 8)).starts_with(';'))
    at = bytes.find('(', at + 1);
  return std::min(at, bytes.size());
}

/// Empty unless `tree` begins a game. A name that ICU does not know counts as none.
std::string encoding_stated_in(std::string_view tree) {
  if (next_tree(tree.substr(0, 16), 0) != 0) return {};
  const auto at = tree.find("CA[");
  if (at == std::string_view::npos) return tree.find("GM[") == std::string_view::npos ? "" : "UTF-8";
  tree.remove_prefix(at + 3);
  const std::string name(trimmed(take_until(tree, ']')));
  // A file in which this could be read is not in UTF-16, whatever it says.
  return Decoder::knows(name) && Decoder(name).decode("CA[") == "CA[" ? name : "UTF-8";
}

}  // namespace

void Source::read_as_text(const std::string& named) {
  bytes_ = peek(block);
  buffer_.clear();
  start_ = 0;
  const std::string encoding = Decoder::by_mark(bytes_, named);
  heeds_sgf_ = encoding.empty();
  decoder_.emplace(heeds_sgf_ ? "UTF-8" : encoding);
  decode_bytes();
}

/// Each game of an SGF file may state an encoding of its own.
void Source::decode_bytes() {
  std::string_view rest = bytes_;
  const bool is_all = !input_;
  while (decoder_ && rest.size() > (is_all ? 0 : longest_root + 16)) {
    const std::size_t size = std::min(next_tree(rest, 1), rest.size() - (is_all ? 0 : longest_root));
    const std::string stated =
        heeds_sgf_ ? encoding_stated_in(rest.substr(0, std::min(next_tree(rest, 1), longest_root))) : "";
    if (!stated.empty() && stated != decoder_->encoding()) {
      append_text(decoder_->decode({}));
      decoder_.emplace(stated);
    }
    append_text(decoder_->decode(rest.substr(0, size), /*is_last=*/is_all && size == rest.size()));
    rest.remove_prefix(size);
  }
  bytes_.erase(0, bytes_.size() - rest.size());
}

void Source::append_text(std::string_view text) {
  if (failed_encoding_.empty() && decoder_ && text.find(Decoder::undecodable) != std::string_view::npos)
    failed_encoding_ = decoder_->encoding();
  unsigned char before = 0;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    has_controls_ |= byte == 0x1B || (before == 0xC2 && byte < 0xA0);
    before = byte;
    const bool ends_crlf = std::exchange(follows_return_, letter == '\r') && letter == '\n';
    if (!ends_crlf) buffer_ += letter == '\r' ? '\n' : letter;
  }
}

std::string_view Source::peek(std::size_t size) {
  while (buffer_.size() - start_ < size && input_) {
    buffer_.erase(0, std::exchange(start_, 0));
    std::string bytes(block, '\0');
    input_.read(bytes.data(), block);
    (decoder_ ? bytes_ : buffer_).append(bytes, 0, input_.gcount());
    decode_bytes();
  }
  return std::string_view(buffer_).substr(start_);
}

std::size_t Source::line_size() {
  for (std::size_t searched = 0;;) {
    const std::string_view text = peek(searched + 1);
    const std::size_t end = std::min(text.find('\n', searched), text.size());
    if (end > longest_record || end < text.size() || text.size() == searched) return end;
    searched = text.size();
  }
}

std::string_view Source::peek_line() {
  const std::size_t size = line_size();
  if (size <= longest_record) return peek(size).substr(0, size);
  skip_line();
  throw Broken::too_long();
}

bool Source::has_sound_line() {
  return line_size() <= longest_record &&
         (failed_encoding_.empty() || peek_line().find(Decoder::undecodable) == std::string_view::npos);
}

void Source::skip(std::size_t size) {
  const std::string_view skipped = std::string_view(buffer_).substr(start_, size);
  if (!failed_encoding_.empty() && undecodable_line_ == 0) {
    const std::string_view around = std::string_view(buffer_).substr(start_, size + 2);
    if (const auto at = around.find(Decoder::undecodable); at < size)
      undecodable_line_ = line_ + static_cast<int>(std::ranges::count(skipped.substr(0, at), '\n'));
  }
  if (decoder_) line_ += static_cast<int>(std::ranges::count(skipped, '\n'));
  start_ += skipped.size();
  offset_ += skipped.size();
}

void Source::skip_line() {
  indent_.clear();
  empty_rows_ = 0;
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
    constexpr std::size_t longest_indent = 1000;
    for (const char blank : text.substr(0, size)) {
      if (blank == '\n') empty_rows_ = is_any_of(std::exchange(indent_, {}), '\t') ? empty_rows_ + 1 : 0;
      if ((blank == '\t' || blank == ' ') && indent_.size() < longest_indent) indent_ += blank;
    }
    skip(size);
  }
}

}  // namespace othello::records
