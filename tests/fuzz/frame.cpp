#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "server/cluster/link.hpp"
#include "server/store/codec/bytes.hpp"
#include "tests/fuzz/fuzz.hpp"

void fuzz(std::string_view input) try {
  using namespace othello::cluster;
  const auto bytes_of = [](const std::vector<NodeMessage>& messages) {
    std::string bytes;
    for (const NodeMessage& message : messages) append_message(bytes, message);
    return bytes;
  };
  const std::string once = bytes_of(read_messages(input));
  require(bytes_of(read_messages(once)) == once);
  Link().receive(Frame::read(input), Instant(std::chrono::hours(1)));
} catch (const othello::store::Damaged&) {  // NOLINT(bugprone-empty-catch): the only way to fail
}
