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

/// Where the next GGF or SGF game or variation might begin.
std::size_t next_tree(std::string_view bytes, std::size_t from) {
  auto at = bytes.find('(', from);
  while (at != std::string_view::npos && !after_any(bytes.substr(at + 1, 8)).starts_with(';'))
    at = bytes.find('(', at + 1);
  return std::min(at, bytes.size());
}

/// A name that ICU does not know counts as none.
std::string encoding_stated_in(std::string_view game) {
  std::string_view root = game.substr(0, next_tree(game.substr(0, longest_root), 1));
  const auto at = root.find("CA[");
  if (at == std::string_view::npos) return "UTF-8";
  root.remove_prefix(at + 3);
  const std::string name(trimmed(take_until(root, ']')));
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
}

void Source::begin_game(bool is_sgf) {
  forget_passed_trees();
  if (!decoder_ || trees_.empty() || trees_.front().offset != offset_) return;
  const std::size_t first_byte = trees_.front().first_byte;
  const std::string stated = is_sgf ? encoding_stated_in(bytes_from(first_byte)) : "UTF-8";
  if (stated == decoder_->encoding()) return;

  // What was peeked beyond here is decoded again.
  decoder_.emplace(stated);
  next_byte_ = first_byte;
  buffer_.resize(start_);
  trees_.clear();
  follows_return_ = false;
  if (first_control_ >= offset_) first_control_ = std::string::npos;
  if (first_failure_ >= offset_) failed_encoding_.clear();
}

void Source::forget_passed_trees() {
  while (!trees_.empty() && trees_.front().offset < offset_) trees_.pop_front();
}

void Source::read_block(std::string& into) {
  std::string bytes(block, '\0');
  input_.read(bytes.data(), block);
  into.append(bytes, 0, input_.gcount());
}

/// A piece ends where a tree might begin, so that little is decoded in vain. Until `read_as_text`, bytes stay
/// as they are.
void Source::decode_piece() {
  if (!decoder_) return read_block(buffer_);
  while (input_ && bytes_from(next_byte_).size() < 2 * longest_root) {
    forget_passed_trees();
    const std::size_t first_kept = trees_.empty() ? next_byte_ : trees_.front().first_byte;
    bytes_.erase(0, first_kept - std::exchange(first_byte_, first_kept));
    read_block(bytes_);
  }
  const std::string_view rest = bytes_from(next_byte_);
  const std::size_t size = std::min(next_tree(rest, 1), rest.size() - (input_ ? longest_root : 0));
  if (heeds_sgf_ && rest.starts_with('(')) trees_.push_back({end_offset(), next_byte_});
  append_text(decoder_->decode(rest.substr(0, size), /*is_last=*/size == rest.size()));
  next_byte_ += size;
}

void Source::append_text(std::string_view text) {
  if (failed_encoding_.empty() && decoder_ && text.find(Decoder::undecodable) != std::string_view::npos) {
    failed_encoding_ = decoder_->encoding();
    first_failure_ = end_offset();
  }
  unsigned char before = 0;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte == 0x1B || (before == 0xC2 && byte < 0xA0))
      first_control_ = std::min(first_control_, end_offset());
    before = byte;
    const bool ends_crlf = std::exchange(follows_return_, letter == '\r') && letter == '\n';
    if (!ends_crlf) buffer_ += letter == '\r' ? '\n' : letter;
  }
}

std::string_view Source::peek(std::size_t size) {
  while (buffer_.size() - start_ < size && (input_ || !bytes_from(next_byte_).empty())) {
    buffer_.erase(0, std::exchange(start_, 0));
    decode_piece();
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
