#include "server/store/codec/bytes.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <zlib.h>

namespace othello::store {

namespace {

std::uint64_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

std::string_view Input::take(std::string_view& bytes, std::size_t size) {
  if (bytes.size() < size) throw Damaged("a record is cut short");
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return taken;
}

void append_checked(std::string& bytes, const std::function<void(Output&)>& write) {
  const std::size_t start = bytes.size();
  Output out(bytes);
  write(out);
  append_little_endian<checksum_size>(bytes, checksum(std::string_view(bytes).substr(start)));
}

Input checked(std::string_view bytes) {
  const std::string_view body = Input::take(bytes, bytes.size() - checksum_size);
  if (little_endian_at<checksum_size>(bytes) != checksum(body)) throw Damaged("a record fails its checksum");
  return Input(body);
}

}  // namespace othello::store
